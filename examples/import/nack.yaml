# NACK's resources, as input for `sutler import nack -f examples/import/nack.yaml`.
apiVersion: jetstream.nats.io/v1beta2
kind: Stream
metadata:
  name: orders
spec:
  name: ORDERS
  subjects: ["orders.*"]
  maxAge: 1h
  maxBytes: 1048576
  preventDelete: true
---
apiVersion: jetstream.nats.io/v1beta2
kind: Consumer
metadata:
  name: billing
spec:
  streamName: ORDERS
  durableName: billing
  ackPolicy: explicit
  maxDeliver: 5
  backoff: [1s, 1m]
---
apiVersion: jetstream.nats.io/v1beta2
kind: Consumer
metadata:
  name: feed
spec:
  streamName: ORDERS
  durableName: feed
  deliverSubject: feed
  deliverPolicy: new
---
apiVersion: jetstream.nats.io/v1beta2
kind: KeyValue
metadata:
  name: carts
spec:
  bucket: carts
  history: 3
  ttl: 24h
---
apiVersion: jetstream.nats.io/v1beta2
kind: ObjectStore
metadata:
  name: files
spec:
  bucket: files
  compression: true
