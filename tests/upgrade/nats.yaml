# Beside the release's examples/nats-cluster/with-accounts.yaml, and its JetStream examples.

# It has the safe settings already, so nothing may restart it.
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata: {name: safe}
spec:
  version: 2.15.3
  replicas: 1
  jetstream:
    syncInterval: always
    volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsAccountTrust
metadata: {name: shop}
spec: {accountRef: {name: shop}}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: rotated}
spec: {accountRef: {kind: NatsAccount, name: shop}}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: revoked}
spec: {accountRef: {kind: NatsAccount, name: shop}}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: mover}
spec:
  accountRef: {kind: NatsSystemAccount, name: main-system}
  preset: jetstream-controller
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata: {name: mover}
spec:
  servers: ["nats://nats.nats-system.svc:4222"]
  credentials: {secretKeyRef: {name: mover-creds}}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsBalancer
metadata: {name: shop}
spec: {connectionRef: {name: shop}}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsSystemBalancer
metadata: {name: whole-cluster}
spec: {connectionRef: {name: mover}}
---
# There is no second cluster, so this one never gets further than UnknownCluster.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsClusterEvacuation
metadata: {name: retire-old}
spec:
  connectionRef: {name: mover}
  from: {cluster: old}
  to: {serverTags: ["pool:main"]}
---
# An application that restarts whenever its creds change. Any program that keeps running will do.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  annotations: {sutler.dev/restart-on-rotation: "true"}
spec:
  selector: {matchLabels: {app: app}}
  template:
    metadata: {labels: {app: app}}
    spec:
      containers: [{name: app, image: "nats:2.15.3"}]
      volumes: [{name: creds, secret: {secretName: shop-creds}}]
