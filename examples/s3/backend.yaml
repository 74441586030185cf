# A store for the teams' namespaces. Put in its address, and create the Secret with its admin key.
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata:
  name: teams
spec:
  endpoint: http://minio.storage.svc:9000
  adminCredentialsSecretRef:
    name: teams-admin
    namespace: sutler-system
  bucketNameTemplate: "{{ .Namespace }}-{{ .Name }}-{{ .Hash }}"
  allowedNamespaces: ["team-*"]
  maxQuota: 50Gi
  allowAnonymous: false
  adoptions:
    - namespace: team-finance
      bucket: invoices-*
