# Three NATS servers, an account, a replicated stream and a bucket, in the namespace platform.
# The application's credentials appear in the Secrets shop-creds and uploads-s3.
#
# The bucket lies in an object store that you have. Put its address in the S3Backend at the end of this file,
# and its admin key in the Secret sutler-system/store-admin, as docs/install.md shows.
apiVersion: v1
kind: Namespace
metadata:
  name: platform
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
# The root of trust, and the account through which the servers are managed.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsOperator
metadata: {name: main, namespace: platform}
spec:
  systemAccountRef: {name: system}
  systemConnections: [{name: system}]
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsSystemAccount
metadata: {name: system, namespace: platform}
spec:
  operatorRef: {name: main}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata: {name: main, namespace: platform}
spec:
  operatorRef: {name: main}
---
# The user as which Sutler sends accounts to the servers.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: system-auth, namespace: platform}
spec:
  accountRef: {kind: NatsSystemAccount, name: system}
  preset: auth-controller
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata: {name: system, namespace: platform}
spec:
  servers: ["nats://nats.platform.svc:4222"]
  credentials:
    secretKeyRef: {name: system-auth-creds}
---
# The user as which Sutler reloads and removes servers.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: system-cluster, namespace: platform}
spec:
  accountRef: {kind: NatsSystemAccount, name: system}
  preset: cluster-controller
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata: {name: nats, namespace: platform}
spec:
  version: 2.15.3
  replicas: 3
  resources:
    requests: {memory: 256Mi}
    limits: {memory: 1Gi}
  jetstream:
    volumeClaimTemplate:
      spec:
        resources:
          requests: {storage: 10Gi}
  auth:
    trustRef: {name: main}
    systemCredentials:
      secretKeyRef: {name: system-cluster-creds}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: shop, namespace: platform}
spec:
  operatorRef: {name: main}
  limits:
    jetstream: {diskStorage: 5Gi, memoryStorage: 64Mi}
---
# The application.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: shop, namespace: platform}
spec:
  accountRef: {kind: NatsAccount, name: shop}
---
# The user as which Sutler manages the account's streams.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: shop-streams, namespace: platform}
spec:
  accountRef: {kind: NatsAccount, name: shop}
  permissions:
    publish:
      allow: ["$JS.API.>"]
    subscribe:
      allow: ["_INBOX.>"]
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata: {name: shop, namespace: platform}
spec:
  servers: ["nats://nats.platform.svc:4222"]
  credentials:
    secretKeyRef: {name: shop-streams-creds}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: orders, namespace: platform}
spec:
  connectionRef: {name: shop}
  name: ORDERS
  subjects: ["orders.>"]
  replicas: 3
  maxAge: 168h
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: uploads, namespace: platform}
spec:
  backendRef: {name: store}
  quota: {hard: 1Gi}
---
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata: {name: store}
spec:
  endpoint: http://minio.storage.svc:9000
  adminCredentialsSecretRef: {name: store-admin, namespace: sutler-system}
  allowedNamespaces: [platform]
