# Three servers under a NATS operator, with an account, a user and a replicated stream.
# The URLs assume the namespace nats-system. The order does not matter.
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  name: nats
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
          requests: {storage: 20Gi}
  auth:
    trustRef: {name: main}
    systemCredentials:
      secretKeyRef: {name: main-cluster-creds}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata:
  name: main
spec:
  operatorRef: {name: main}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsOperator
metadata:
  name: main
spec:
  systemAccountRef: {name: main-system}
  systemConnections: [{name: main-auth}]
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsSystemAccount
metadata:
  name: main-system
spec:
  operatorRef: {name: main}
---
# The user as which Sutler reloads and removes servers.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: main-cluster
spec:
  accountRef: {kind: NatsSystemAccount, name: main-system}
  preset: cluster-controller
---
# The user as which Sutler sends accounts to the servers.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: main-auth
spec:
  accountRef: {kind: NatsSystemAccount, name: main-system}
  preset: auth-controller
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata:
  name: main-auth
spec:
  servers: ["nats://nats.nats-system.svc:4222"]
  credentials:
    secretKeyRef: {name: main-auth-creds}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata:
  name: shop
spec:
  operatorRef: {name: main}
  limits:
    jetstream: {diskStorage: 10Gi, memoryStorage: 256Mi}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: shop
spec:
  accountRef: {kind: NatsAccount, name: shop}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata:
  name: shop
spec:
  servers: ["nats://nats.nats-system.svc:4222"]
  credentials:
    secretKeyRef: {name: shop-creds}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  name: orders
spec:
  connectionRef: {name: shop}
  name: ORDERS
  subjects: ["orders.>"]
  replicas: 3
