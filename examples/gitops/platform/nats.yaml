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
