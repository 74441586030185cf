# One server with JetStream and no login: enough for development.
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  name: nats
spec:
  version: 2.15.3
  replicas: 1
  jetstream:
    volumeClaimTemplate:
      spec:
        resources:
          requests: {storage: 1Gi}
