# A server whose clients share the subjects of the account shop on the cluster of with-accounts.yaml.
# That cluster needs `leafnodes: {}` in its spec. The URL assumes the namespace nats-system.
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  name: edge
spec:
  version: 2.15.3
  replicas: 1
  leafRemotes:
    - connectionRef: {name: hub}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata:
  name: hub
spec:
  servers: ["nats://nats-leafnodes.nats-system.svc:7422"]
  credentials:
    secretKeyRef: {name: edge-creds}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: edge
spec:
  accountRef: {kind: NatsAccount, name: shop}
  preset: leafnode
