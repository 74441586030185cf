# A bucket on the backend `sandbox`, and its key in the Secret uploads-s3.
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  name: uploads
spec:
  backendRef:
    name: sandbox
