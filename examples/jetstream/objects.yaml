# One of each JetStream kind, through the NatsConnection `shop` of examples/quickstart.yaml.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  name: shipments
spec:
  connectionRef: {name: shop}
  name: SHIPMENTS
  subjects: ["shipments.>"]
  maxAge: 168h
  maxBytes: 64Mi
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsConsumer
metadata:
  name: courier
spec:
  streamRef: {name: shipments}
  filterSubject: shipments.packed
  maxDeliver: 5
  backOff: [10s, 1m, 10m]
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsKeyValue
metadata:
  name: carts
spec:
  connectionRef: {name: shop}
  history: 3
  ttl: 48h
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsObjectStore
metadata:
  name: labels
spec:
  connectionRef: {name: shop}
  maxBytes: 128Mi
  compression: true
