# Two copies of the stream in objects.yaml: a whole one, and a filtered one under other subjects.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  name: shipments-archive
spec:
  connectionRef: {name: shop}
  mirror: {name: SHIPMENTS}
  compression: S2
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  name: claims
spec:
  connectionRef: {name: shop}
  sources:
    - name: SHIPMENTS
      subjectTransforms:
        - {source: "shipments.lost.*", destination: "claims.{{wildcard(1)}}"}
