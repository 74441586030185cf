# A user with every right in the account of examples/quickstart.yaml. Its creds appear in the Secret shop-admin-creds.
apiVersion: auth.nats.mikluko.io/v1beta1
kind: NatsUser
metadata:
  name: shop-admin
spec:
  accountRef: {kind: NatsAccount, name: shop}
