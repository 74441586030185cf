apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: shop, namespace: shop}
spec:
  operatorRef: {name: main, namespace: platform}
  limits:
    jetstream: {diskStorage: 5Gi}
---
# The user as which Sutler manages the account's streams.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: streams, namespace: shop}
spec:
  accountRef: {kind: NatsAccount, name: shop}
  permissions:
    publish: {allow: ["$JS.API.>"]}
    subscribe: {allow: ["_INBOX.>"]}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata: {name: shop, namespace: shop}
spec:
  servers: ["nats://nats.platform.svc:4222"]
  credentials:
    secretKeyRef: {name: streams-creds}
