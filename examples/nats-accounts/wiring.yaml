# The ledger offers its entries to any account, and answers questions from reports alone.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: ledger, namespace: nats}
spec:
  operatorRef: {name: main}
  exports:
    - {name: entries, type: Stream, subject: "entries.>"}
    - name: balance
      type: Service
      subject: "balance.*"
      access: Private
      importers: [{kind: NatsAccount, name: reports}]
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: reports, namespace: nats}
spec:
  operatorRef: {name: main}
  imports:
    - accountRef: {kind: NatsAccount, name: ledger}
      export: entries
      localSubject: "ledger.entries.>"
    - accountRef: {kind: NatsAccount, name: ledger}
      export: balance
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: ledger, namespace: nats}
spec:
  accountRef: {kind: NatsAccount, name: ledger}
---
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata: {name: reports, namespace: nats}
spec:
  accountRef: {kind: NatsAccount, name: reports}
