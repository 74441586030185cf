# Evens the leaders of one account, so that no server leads more than its share of the busy streams.
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsBalancer
metadata:
  name: shop
spec:
  connectionRef: {name: shop}
  interval: 30s
  pools:
    - name: busy
      selector:
        matchLabels: {load: high}
    - name: checkout
      selector:
        matchExpressions: [{key: team, operator: In, values: [cart, payments]}]
