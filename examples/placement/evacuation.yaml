# Empties the cluster `east` into the servers tagged `west`.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsClusterEvacuation
metadata:
  name: retire-east
spec:
  connectionRef: {name: mover}
  from: {cluster: east}
  to: {serverTags: [west]}
