apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsOperator
metadata: {name: main}
spec: {systemAccountRef: {name: system}}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsSystemAccount
metadata: {name: system}
spec:
  operatorRef: {name: main}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata: {name: main}
spec:
  operatorRef: {name: main}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsAccountTrust
metadata: {name: shop}
spec: {accountRef: {name: shop}}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: shop}
spec:
  operatorRef: {name: main}
  limits:
    connections: 50
    payload: 256Ki
    jetstream: {diskStorage: 10Gi, memoryStorage: 256Mi}
  exports:
    - {name: entries, type: Stream, subject: "entries.>"}
    - {name: balance, type: Service, subject: "balance.*", access: Private, importers: [{kind: NatsAccount, name: reports}]}
---
apiVersion: v1
kind: Secret
metadata: {name: reports-keys}
stringData:
  identity: SAAOMPCIIR4DGARIQETR2MC5L5DB75NJSE6MXSUSTWT2PLFIAEEYDJFJIE
  signing: SAAO7X2XXLNFAWSWITYAQTRVG7TE6WQYSQTOXBYXQRJNRGXK2VMXUXRKAE
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: reports}
spec:
  operatorRef: {name: main}
  keys:
    identity: {secretKeyRef: {name: reports-keys, key: identity}}
    signing: [{name: first, secretKeyRef: {name: reports-keys, key: signing}}]
  imports:
    - {accountRef: {kind: NatsAccount, name: shop}, export: entries, localSubject: "shop.entries.>"}
    - {accountRef: {kind: NatsAccount, name: shop}, export: balance}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: closed}
spec:
  operatorRef: {name: main}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsReferenceGrant
metadata: {name: guests}
spec:
  from: [{group: auth.nats.mikluko.io, kind: NatsUser, namespace: guests}]
  to: [{group: auth.nats.mikluko.io, kind: NatsAccount, name: shop}]
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: guest, namespace: guests}
spec:
  accountRef: {kind: NatsAccount, name: shop, namespace: apps}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: app}
spec:
  accountRef: {kind: NatsAccount, name: shop}
  permissions:
    publish: {allow: ["orders.>"], deny: [orders.secret]}
    subscribe: {allow: ["_INBOX.>"]}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: rotated}
spec:
  accountRef: {kind: NatsAccount, name: shop}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: revoked}
spec:
  accountRef: {kind: NatsAccount, name: shop}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: own-key}
spec:
  accountRef: {kind: NatsAccount, name: reports}
  publicKey: UA54COEGX3FY2SLGRIUHNDZ2IZHGM6GLPID64SFT3CQPEH3ZW26CO6EU
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: leafnode}
spec:
  accountRef: {kind: NatsAccount, name: shop}
  preset: leafnode
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: readonly}
spec:
  accountRef: {kind: NatsAccount, name: shop}
  preset: readonly
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: auth-controller}
spec:
  accountRef: {kind: NatsSystemAccount, name: system}
  preset: auth-controller
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: cluster-controller}
spec:
  accountRef: {kind: NatsSystemAccount, name: system}
  preset: cluster-controller
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: jetstream-controller}
spec:
  accountRef: {kind: NatsSystemAccount, name: system}
  preset: jetstream-controller
