# The root of trust of one NATS system, and the way to its servers.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsOperator
metadata: {name: main, namespace: nats}
spec:
  systemAccountRef: {name: system}
  systemConnections: [{name: system}]
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsSystemAccount
metadata: {name: system, namespace: nats}
spec:
  operatorRef: {name: main}
---
# The user as which Sutler sends accounts to the servers.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: sutler, namespace: nats}
spec:
  accountRef: {kind: NatsSystemAccount, name: system}
  preset: auth-controller
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata: {name: system, namespace: nats}
spec:
  servers: ["nats://nats.nats.svc:4222"]
  credentials:
    secretKeyRef: {name: sutler-creds}
---
# Its status has the two JWTs that servers start with.
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata: {name: main, namespace: nats}
spec:
  operatorRef: {name: main}
