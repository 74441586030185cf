# An account, two users, a connection and a stream. In a sandbox, apply this as it is.
# Elsewhere, name your own NatsOperator and servers: docs/nats-accounts.md sets them up.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata:
  name: shop
spec:
  operatorRef: {name: sandbox, namespace: sutler-system}
  limits:
    connections: 100
    jetstream: {diskStorage: 1Gi, memoryStorage: 64Mi}
---
# The application. Its creds appear in the Secret checkout-creds.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: checkout
spec:
  accountRef: {kind: NatsAccount, name: shop}
  permissions:
    publish:
      allow: ["orders.>", "$JS.API.>", "$JS.ACK.>"]
    subscribe:
      allow: ["orders.>", "_INBOX.>"]
---
# The user as which Sutler manages the account's streams.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: shop-streams
spec:
  accountRef: {kind: NatsAccount, name: shop}
  permissions:
    publish:
      allow: ["$JS.API.>"]
    subscribe:
      allow: ["_INBOX.>"]
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata:
  name: shop
spec:
  servers: ["nats://sandbox.sutler-system.svc:4222"]
  credentials:
    secretKeyRef: {name: shop-streams-creds}
---
apiVersion: jetstream.nats.mikluko.io/v1beta1
kind: NatsStream
metadata:
  name: orders
spec:
  connectionRef: {name: shop}
  name: ORDERS
  subjects: ["orders.>"]
  maxAge: 24h
