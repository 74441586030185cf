# The account of self-service.yaml, on its way from the generated signing key to a new one.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsAccount
metadata: {name: payments, namespace: nats}
spec:
  operatorRef: {name: main}
  limits: {connections: 50, payload: 256Ki}
  keys:
    signing:
      - name: first
        secretKeyRef: {name: payments-account-signing-1, key: seed}
        retiring: true
      - name: second
        secretKeyRef: {name: payments-signing-2, key: seed}
