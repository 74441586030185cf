# Written by `./dev golden`. See tests/golden/README.md.
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsConsumer
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: bare
  namespace: apps
  uid: 052c6256-577e-58a4-959f-52190844ee31
spec:
  streamRef:
    name: orders
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsConsumer
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: courier
  namespace: apps
  uid: 8e07e7b9-f080-5507-b674-cfeb1078e1fb
spec:
  backOff:
  - 10s
  - 1m
  - 10m
  filterSubject: orders.packed
  maxDeliver: 5
  streamRef:
    name: orders
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsKeyValue
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: bare
  namespace: apps
  uid: 8e8dd216-9087-590b-b209-d251f1458b78
spec:
  connectionRef:
    name: shop
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsKeyValue
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: carts
  namespace: apps
  uid: 6e56f704-f057-52d2-b474-7fa9b48079ea
spec:
  connectionRef:
    name: shop
  history: 3
  replicas: 3
  ttl: 48h
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsObjectStore
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: bare
  namespace: apps
  uid: 6b820bf3-c5db-56e8-9df6-ea1b95e56c6a
spec:
  connectionRef:
    name: shop
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsObjectStore
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: labels
  namespace: apps
  uid: b1a8faa9-e6f3-5930-b0ae-855e7ff94d46
spec:
  compression: true
  connectionRef:
    name: shop
  maxBytes: 128Mi
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: adopted
  namespace: apps
  uid: 5ab2c4bc-bcac-500e-b2ef-50e119964afd
spec:
  adoptionPolicy: Adopt
  connectionRef:
    name: shop
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: bare
  namespace: apps
  uid: 3b3701d1-11fc-5c55-a780-91b0f577ef08
spec:
  connectionRef:
    name: shop
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: mirror
  namespace: apps
  uid: 4aec180c-8707-5ae5-9e64-bf9002c3f537
spec:
  connectionRef:
    name: shop
  mirror:
    name: ORDERS
    optStartSeq: 5
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: orders
  namespace: apps
  uid: 92d5eaec-289f-5b4b-be37-f311a2a02b51
spec:
  compression: S2
  connectionRef:
    name: shop
  description: What was ordered
  discard: New
  duplicates: 1.5s
  maxAge: 1h30m
  maxBytes: 64Mi
  maxMsgs: 1000
  metadata:
    team: shop
  name: ORDERS
  placement:
    cluster: east
    tags:
    - ssd
  replicas: 3
  republish:
    destination: again.>
    headersOnly: true
    source: orders.>
  retention: Interest
  subjects:
  - orders.>
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: sourced
  namespace: apps
  uid: fa517581-e34d-52f5-8b64-32fe452c1c46
spec:
  connectionRef:
    name: shop
  sources:
  - name: ORDERS
    subjectTransforms:
    - destination: o.{{wildcard(1)}}
      source: orders.*
---
apiVersion: nats
config:
  ack_policy: explicit
  durable_name: bare
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 052c6256-577e-58a4-959f-52190844ee31
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsConsumer/apps/bare
  name: bare
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsConsumer.bare
  namespace: apps
  uid: dbd2d0f2-eac6-5bfb-a543-ae5ca6911253
---
apiVersion: nats
config:
  ack_policy: explicit
  ack_wait: 10000000000
  backoff:
  - 10000000000
  - 60000000000
  - 600000000000
  durable_name: courier
  filter_subject: orders.packed
  max_deliver: 5
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 8e07e7b9-f080-5507-b674-cfeb1078e1fb
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsConsumer/apps/courier
  name: courier
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsConsumer.courier
  namespace: apps
  uid: e7db5ddc-aa13-55cf-a22b-bec96811ae34
---
apiVersion: nats
config:
  allow_direct: true
  allow_rollup_hdrs: true
  deny_delete: true
  discard: new
  duplicate_window: 120000000000
  max_msgs_per_subject: 1
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 8e8dd216-9087-590b-b209-d251f1458b78
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsKeyValue/apps/bare
  name: KV_bare
  subjects:
  - $KV.bare.>
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsKeyValue.bare
  namespace: apps
  uid: 2c4bd0bd-bde9-5e39-b075-095744c2819d
---
apiVersion: nats
config:
  allow_direct: true
  allow_rollup_hdrs: true
  deny_delete: true
  discard: new
  duplicate_window: 120000000000
  max_age: 172800000000000
  max_msgs_per_subject: 3
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 6e56f704-f057-52d2-b474-7fa9b48079ea
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsKeyValue/apps/carts
  name: KV_carts
  num_replicas: 3
  subjects:
  - $KV.carts.>
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsKeyValue.carts
  namespace: apps
  uid: a4d53cea-6edb-57be-9c51-ff9af4a8b3cb
---
apiVersion: nats
config:
  allow_direct: true
  allow_rollup_hdrs: true
  discard: new
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 6b820bf3-c5db-56e8-9df6-ea1b95e56c6a
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsObjectStore/apps/bare
  name: OBJ_bare
  subjects:
  - $O.bare.C.>
  - $O.bare.M.>
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsObjectStore.bare
  namespace: apps
  uid: 70e9e20e-b80e-54c4-a305-74d5b6e039bf
---
apiVersion: nats
config:
  allow_direct: true
  allow_rollup_hdrs: true
  compression: s2
  discard: new
  max_bytes: 134217728
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: b1a8faa9-e6f3-5930-b0ae-855e7ff94d46
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsObjectStore/apps/labels
  name: OBJ_labels
  subjects:
  - $O.labels.C.>
  - $O.labels.M.>
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsObjectStore.labels
  namespace: apps
  uid: 8864b09b-46bb-5c0b-8567-5d1c8ae22a68
---
apiVersion: nats
config:
  metadata:
    jetstream.nats.mikluko.io/origin: Adopted
    jetstream.nats.mikluko.io/owner: 5ab2c4bc-bcac-500e-b2ef-50e119964afd
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsStream/apps/adopted
    team: shop
  name: adopted
  subjects:
  - old
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsStream.adopted
  namespace: apps
  uid: 45adcee4-66d9-5e4d-bc52-d0357d644e8e
---
apiVersion: nats
config:
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 3b3701d1-11fc-5c55-a780-91b0f577ef08
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsStream/apps/bare
  name: bare
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsStream.bare
  namespace: apps
  uid: e39c0c58-afbd-554f-9208-5f7c06359cb4
---
apiVersion: nats
config:
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 4aec180c-8707-5ae5-9e64-bf9002c3f537
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsStream/apps/mirror
  mirror:
    name: ORDERS
    opt_start_seq: 5
  name: mirror
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsStream.mirror
  namespace: apps
  uid: 10ab547d-ff19-54ca-b751-202d575cf9c1
---
apiVersion: nats
config:
  compression: s2
  description: What was ordered
  discard: new
  duplicate_window: 1500000000
  max_age: 5400000000000
  max_bytes: 67108864
  max_msgs: 1000
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: 92d5eaec-289f-5b4b-be37-f311a2a02b51
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsStream/apps/orders
    team: shop
  name: ORDERS
  num_replicas: 3
  placement:
    cluster: east
    tags:
    - ssd
  republish:
    dest: again.>
    headers_only: true
    src: orders.>
  retention: interest
  subjects:
  - orders.>
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsStream.orders
  namespace: apps
  uid: d05e65ce-bccb-575d-bd7b-083b94537713
---
apiVersion: nats
config:
  metadata:
    jetstream.nats.mikluko.io/origin: Created
    jetstream.nats.mikluko.io/owner: fa517581-e34d-52f5-8b64-32fe452c1c46
    sutler.dev/cluster: golden-cluster
    sutler.dev/resource: NatsStream/apps/sourced
  name: sourced
  sources:
  - name: ORDERS
    subject_transforms:
    - dest: o.{{wildcard(1)}}
      src: orders.*
kind: ServerConfig
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: NatsStream.sourced
  namespace: apps
  uid: 1a4464a4-e53b-55d0-9a24-da85cfd7ab8c
