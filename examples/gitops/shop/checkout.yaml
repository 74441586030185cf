# One application. Its credentials appear in the Secrets checkout-creds and receipts-s3.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: checkout
  namespace: shop
  annotations: {sutler.dev/rotate-every: 30d}
spec:
  accountRef: {kind: NatsAccount, name: shop}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: orders, namespace: shop}
spec:
  connectionRef: {name: shop}
  name: ORDERS
  subjects: ["orders.>"]
  replicas: 3
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: receipts, namespace: shop}
spec:
  backendRef: {name: store}
