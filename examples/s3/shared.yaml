# A shop's bucket with old versions, expiry and uploads from its pages, and a reader in another namespace.
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  name: orders
  namespace: default
spec:
  backendRef:
    name: sandbox
  versioning: true
  expiry:
    - prefix: tmp/
      days: 7
    - noncurrentDays: 30
  cors:
    - allowedOrigins: [https://shop.example.com]
      allowedMethods: [GET, PUT]
  shareWith:
    - namespace: analytics
      mode: ReadOnly
      prefixes: [reports/]
---
apiVersion: v1
kind: Namespace
metadata:
  name: analytics
---
apiVersion: sutler.dev/v1alpha1
kind: BucketAccess
metadata:
  name: reports
  namespace: analytics
spec:
  grants:
    - claimRef: {name: orders, namespace: default}
      mode: ReadOnly
      prefixes: [reports/]
