# What each team may use.
apiVersion: nats.mikluko.io/v1beta1
kind: NatsReferenceGrant
metadata: {name: teams, namespace: platform}
spec:
  from: [{group: auth.nats.mikluko.io, kind: NatsAccount, namespace: shop}]
  to: [{group: auth.nats.mikluko.io, kind: NatsOperator, name: main}]
---
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata: {name: store}
spec:
  endpoint: http://minio.storage.svc:9000
  adminCredentialsSecretRef: {name: store-admin, namespace: sutler-system}
  allowedNamespaces: [shop]
