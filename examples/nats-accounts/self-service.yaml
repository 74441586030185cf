# The platform team keeps the account and its limits.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: payments, namespace: nats}
spec:
  operatorRef: {name: main}
  limits: {connections: 50, payload: 256Ki}
---
# It lets the namespace payments have users in that account, and in no other.
apiVersion: nats.mikluko.io/v1beta1
kind: NatsReferenceGrant
metadata: {name: payments, namespace: nats}
spec:
  from: [{group: auth.nats.mikluko.io, kind: NatsUser, namespace: payments}]
  to: [{group: auth.nats.mikluko.io, kind: NatsAccount, name: payments}]
---
# The team applies this one itself, and gets the Secret api-creds.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: api
  namespace: payments
  annotations: {sutler.dev/rotate-every: 720h}
spec:
  accountRef: {kind: NatsAccount, name: payments, namespace: nats}
  permissions:
    publish: {allow: ["charges.>"]}
    subscribe: {allow: ["_INBOX.>"]}
