# Evens the leaders and copies of every account over the cluster that the NatsConnection `mover` reaches.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsSystemBalancer
metadata:
  name: whole-cluster
spec:
  connectionRef: {name: mover}
  moves: {leader: true, placement: true}
  interval: 30s
