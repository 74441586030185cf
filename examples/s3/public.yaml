# A bucket that anyone may read, with a quota and a new key each month. It goes when the claim does.
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  name: website
spec:
  backendRef:
    name: sandbox
  writeConnectionSecretToRef:
    name: website-publisher
  quota:
    soft: 400Mi
    hard: 500Mi
  anonymousAccess:
    mode: ReadOnly
    perSourceIPRPS: 50
  rotationPolicy:
    mode: TimeBased
    intervalDays: 30
    overlapSeconds: 600
  deletionPolicy: Delete
  forceDelete: true
