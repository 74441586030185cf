apiVersion: v1
kind: Secret
metadata: {name: admin, namespace: sutler-system}
stringData: {AWS_ACCESS_KEY_ID: the-admin, AWS_SECRET_ACCESS_KEY: the-admins-secret}
---
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata: {name: plain}
spec:
  adminCredentialsSecretRef: {name: admin, namespace: sutler-system}
  endpoint: https://s3.example.com
---
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata: {name: teams}
spec:
  adminCredentialsSecretRef: {name: admin, namespace: sutler-system}
  endpoint: https://s3.example.com
  region: eu-west-1
  bucketNameTemplate: "{{ .Namespace }}-{{ .Name }}-{{ .Hash }}"
  allowedNamespaces: ["app*"]
  maxQuota: 50Gi
  tls: {caBundleSecretRef: {name: authority, namespace: sutler-system}}
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: uploads}
spec: {backendRef: {name: plain}}
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: rotated}
spec: {backendRef: {name: teams}}
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: retained}
spec: {backendRef: {name: plain}}
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes}
spec: {backendRef: {name: plain}, bucketName: short}
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: website}
spec:
  backendRef: {name: plain}
  writeConnectionSecretToRef: {name: publisher}
  quota: {soft: 400Mi, hard: 500Mi}
  anonymousAccess: {mode: ReadOnly, perSourceIPRPS: 50}
  rotationPolicy: {mode: TimeBased, intervalDays: 30, overlapSeconds: 600}
  deletionPolicy: Delete
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata: {name: shared}
spec:
  backendRef: {name: teams}
  shareWith: [{namespace: reports, mode: ReadWrite, prefixes: [reports/, inbox/]}]
  versioning: true
  expiry: [{prefix: tmp/, days: 7, noncurrentDays: 30}]
  abortUploadsAfterDays: 2
  cors: [{allowedOrigins: ["https://Shop.example.com:443"], allowedMethods: [GET, PUT]}]
---
apiVersion: sutler.dev/v1alpha1
kind: BucketAccess
metadata: {name: monthly, namespace: reports}
spec:
  grants:
    - {claimRef: {name: shared, namespace: apps}, prefixes: [reports/monthly/]}
    - {claimRef: {name: shared, namespace: apps}, mode: WriteOnly, prefixes: [inbox/]}
---
apiVersion: v1
kind: Secret
metadata: {name: authority, namespace: sutler-system}
stringData:
  ca.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBajCCAQ+gAwIBAgIUDYrt/j4vjPVwR7NvkYJY5sO420EwCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowETEPMA0GA1UEAwwGZ29sZGVuMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE
    DZDbAa0JmYLQXpkI3jLsp/+hRn1cMW4ZeqeJLAiKJdlgXxdmExVS5T0QHkVCbN/M
    iuPAwM5EAENcyYI5UhQQ46NFMEMwHQYDVR0OBBYEFMZ8etc8f2ZTk2scb0v3gY9T
    hlnjMBIGA1UdEwEB/wQIMAYBAf8CAQAwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49
    BAMCA0kAMEYCIQCWAJ6wjRi2zDw5ahk5hn+RPFzLEuFk+fk6T9TZp9VrdwIhAPzi
    hV4IOEOsyPbXqihJyejZWIBV7Qlgr+OWgpxg+0ZO
    -----END CERTIFICATE-----
