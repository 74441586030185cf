apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: bare}
spec:
  connectionRef: {name: shop}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: orders}
spec:
  connectionRef: {name: shop}
  name: ORDERS
  description: What was ordered
  metadata: {team: shop}
  subjects: ["orders.>"]
  retention: Interest
  replicas: 3
  placement: {cluster: east, tags: [ssd]}
  maxAge: 1h30m
  maxBytes: 64Mi
  maxMsgs: 1000
  discard: New
  duplicates: 1.5s
  compression: S2
  republish: {source: "orders.>", destination: "again.>", headersOnly: true}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: mirror}
spec:
  connectionRef: {name: shop}
  mirror: {name: ORDERS, optStartSeq: 5}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: sourced}
spec:
  connectionRef: {name: shop}
  sources: [{name: ORDERS, subjectTransforms: [{source: "orders.*", destination: "o.{{wildcard(1)}}"}]}]
---
apiVersion: nats
kind: ServerConfig
metadata: {name: NatsStream.adopted}
config: {name: adopted, subjects: [old], metadata: {team: shop}}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata: {name: adopted}
spec:
  connectionRef: {name: shop}
  adoptionPolicy: Adopt
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsConsumer
metadata: {name: bare}
spec: {streamRef: {name: orders}}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsConsumer
metadata: {name: courier}
spec:
  streamRef: {name: orders}
  filterSubject: orders.packed
  maxDeliver: 5
  backOff: [10s, 1m, 10m]
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsKeyValue
metadata: {name: bare}
spec:
  connectionRef: {name: shop}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsKeyValue
metadata: {name: carts}
spec:
  connectionRef: {name: shop}
  history: 3
  ttl: 48h
  replicas: 3
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsObjectStore
metadata: {name: bare}
spec:
  connectionRef: {name: shop}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsObjectStore
metadata: {name: labels}
spec:
  connectionRef: {name: shop}
  maxBytes: 128Mi
  compression: true
