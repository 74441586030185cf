# Takes over a stream that something else made, without changing it. Sutler fills in the spec.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  name: returns
spec:
  connectionRef: {name: shop}
  name: RETURNS
  adoptionPolicy: Adopt
