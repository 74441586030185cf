# Written by `./dev golden`. See tests/golden/README.md.
---
apiVersion: sutler.dev/v1alpha1
kind: BucketAccess
metadata:
  annotations:
    sutler.dev/first-uid: a2877c30-3f45-5ff6-b497-b1369806bb89
    sutler.dev/overlap: 1h
    sutler.dev/rotate: first
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - sutler.dev/revoke
  generation: 1
  name: monthly
  namespace: reports
  uid: a2877c30-3f45-5ff6-b497-b1369806bb89
spec:
  grants:
  - claimRef:
      name: shared
      namespace: apps
    prefixes:
    - reports/monthly/
  - claimRef:
      name: shared
      namespace: apps
    mode: WriteOnly
    prefixes:
    - inbox/
status:
  accessKeyId: AKIAVAMDKDO46DLXRGHG
  conditions:
  - Ready=True Granted
  credential:
    issuedAt: '2026-01-01T00:01:00Z'
    previous:
    - id: AKIAKIGOPTVSX4DPDUSY
      replacedAt: '2026-01-01T00:01:00Z'
      until: '2026-01-01T01:01:00Z'
    revocable: true
    rotatedFor: first
    scope: apps-shared-19e84d7b (ReadOnly on reports/monthly/); apps-shared-19e84d7b (WriteOnly on inbox/)
    secret: monthly-s3
  grants:
  - bucket: apps-shared-19e84d7b
    claim: apps/shared
    mode: ReadOnly
    prefixes:
    - reports/monthly/
  - bucket: apps-shared-19e84d7b
    claim: apps/shared
    mode: WriteOnly
    prefixes:
    - inbox/
  observedGeneration: 1
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  annotations:
    sutler.dev/first-uid: f0d1d894-d73e-5226-b236-5cdc54094dde
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - broker.stowage.io/bucketclaim-protection
  generation: 1
  name: a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes
  namespace: apps
  uid: f0d1d894-d73e-5226-b236-5cdc54094dde
spec:
  backendRef:
    name: plain
  bucketName: short
status:
  accessKeyId: AKIAQOIALZLF4HV5TAO5
  boundSecretName: a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes-s3
  bucketName: short
  conditions:
  - BucketCreated=True CreatedOnBackend
  - CredentialsProvisioned=True SecretWritten
  - Ready=True Bound
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: bucket short on plain
    secret: a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes-s3
  observedGeneration: 1
  phase: Bound
  proxyEndpoint: http://sutler-s3-proxy.sutler-system.svc:8090
  rotatedAt: '2026-01-01T00:00:00Z'
  usage:
    bytes: 0
    objects: 0
    size: '0'
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  annotations:
    sutler.dev/first-uid: a92cdd9f-3a66-5221-a875-62630edda2ed
    sutler.dev/overlap: 1h
    sutler.dev/rotate: first
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - broker.stowage.io/bucketclaim-protection
  generation: 1
  name: rotated
  namespace: apps
  uid: a92cdd9f-3a66-5221-a875-62630edda2ed
spec:
  backendRef:
    name: teams
status:
  accessKeyId: AKIADH3U2F56OCXTSCCH
  boundSecretName: rotated-s3
  bucketName: apps-rotated-42a07f71
  conditions:
  - BucketCreated=True CreatedOnBackend
  - CredentialsProvisioned=True SecretWritten
  - Ready=True Bound
  credential:
    issuedAt: '2026-01-01T00:01:00Z'
    previous:
    - id: AKIAS54DWS7DE4SNQ7TQ
      replacedAt: '2026-01-01T00:01:00Z'
      until: '2026-01-01T01:01:00Z'
    revocable: true
    rotatedFor: first
    scope: bucket apps-rotated-42a07f71 on teams
    secret: rotated-s3
  observedGeneration: 1
  phase: Bound
  proxyEndpoint: http://sutler-s3-proxy.sutler-system.svc:8090
  rotatedAt: '2026-01-01T00:01:00Z'
  usage:
    bytes: 0
    objects: 0
    size: '0'
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  annotations:
    sutler.dev/first-uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - broker.stowage.io/bucketclaim-protection
  generation: 1
  name: shared
  namespace: apps
  uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
spec:
  abortUploadsAfterDays: 2
  backendRef:
    name: teams
  cors:
  - allowedMethods:
    - GET
    - PUT
    allowedOrigins:
    - https://Shop.example.com:443
  expiry:
  - days: 7
    noncurrentDays: 30
    prefix: tmp/
  shareWith:
  - mode: ReadWrite
    namespace: reports
    prefixes:
    - reports/
    - inbox/
  versioning: true
status:
  accessKeyId: AKIASVXAN5V7LX3PY7W6
  boundSecretName: shared-s3
  bucketName: apps-shared-19e84d7b
  conditions:
  - BucketConfigured=True SettingsApplied
  - BucketCreated=True CreatedOnBackend
  - CredentialsProvisioned=True SecretWritten
  - Ready=True Bound
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: bucket apps-shared-19e84d7b on teams
    secret: shared-s3
  observedGeneration: 1
  phase: Bound
  proxyEndpoint: http://sutler-s3-proxy.sutler-system.svc:8090
  rotatedAt: '2026-01-01T00:00:00Z'
  usage:
    bytes: 0
    objects: 0
    size: '0'
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  annotations:
    sutler.dev/first-uid: 9d33acbd-28b3-5979-9d20-375db3333d97
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - broker.stowage.io/bucketclaim-protection
  generation: 1
  name: uploads
  namespace: apps
  uid: 9d33acbd-28b3-5979-9d20-375db3333d97
spec:
  backendRef:
    name: plain
status:
  accessKeyId: AKIALYPITTWIM53ZM4JG
  boundSecretName: uploads-s3
  bucketName: apps-uploads
  conditions:
  - BucketCreated=True CreatedOnBackend
  - CredentialsProvisioned=True SecretWritten
  - Ready=True Bound
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: bucket apps-uploads on plain
    secret: uploads-s3
  observedGeneration: 1
  phase: Bound
  proxyEndpoint: http://sutler-s3-proxy.sutler-system.svc:8090
  rotatedAt: '2026-01-01T00:00:00Z'
  usage:
    bytes: 0
    objects: 0
    size: '0'
---
apiVersion: broker.stowage.io/v1alpha1
kind: BucketClaim
metadata:
  annotations:
    broker.stowage.io/rotate: first
    sutler.dev/first-uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
    sutler.dev/overlap: 1h
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - broker.stowage.io/bucketclaim-protection
  generation: 1
  name: website
  namespace: apps
  uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
spec:
  anonymousAccess:
    mode: ReadOnly
    perSourceIPRPS: 50
  backendRef:
    name: plain
  deletionPolicy: Delete
  quota:
    hard: 500Mi
    soft: 400Mi
  rotationPolicy:
    intervalDays: 30
    mode: TimeBased
    overlapSeconds: 600
  writeConnectionSecretToRef:
    name: publisher
status:
  accessKeyId: AKIAB6J2FOLSMWZDHXB5
  boundSecretName: publisher
  bucketName: apps-website
  conditions:
  - BucketCreated=True CreatedOnBackend
  - CredentialsProvisioned=True SecretWritten
  - Ready=True Bound
  credential:
    issuedAt: '2026-01-01T00:01:00Z'
    nextRotation: '2026-01-31T00:01:00Z'
    previous:
    - id: AKIAHSQN3TSS7U22IAOT
      replacedAt: '2026-01-01T00:01:00Z'
      until: '2026-01-01T00:11:00Z'
    revocable: true
    scope: bucket apps-website on plain
    secret: publisher
  observedGeneration: 1
  phase: Bound
  proxyEndpoint: http://sutler-s3-proxy.sutler-system.svc:8090
  rotatedAt: '2026-01-01T00:01:00Z'
  usage:
    bytes: 0
    objects: 0
    size: '0'
---
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: plain
  uid: 280610df-7856-5c35-93d2-51344e66c091
spec:
  adminCredentialsSecretRef:
    name: admin
    namespace: sutler-system
  endpoint: https://s3.example.com
status:
  bucketCount: 6
  conditions:
  - Ready=True EndpointReachable
  observedGeneration: 1
---
apiVersion: broker.stowage.io/v1alpha1
kind: S3Backend
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: teams
  uid: 8eda800d-d68a-5412-b3ae-6fe9230a9771
spec:
  adminCredentialsSecretRef:
    name: admin
    namespace: sutler-system
  allowedNamespaces:
  - app*
  bucketNameTemplate: '{{ .Namespace }}-{{ .Name }}-{{ .Hash }}'
  endpoint: https://s3.example.com
  maxQuota: 50Gi
  region: eu-west-1
  tls:
    caBundleSecretRef:
      name: authority
      namespace: sutler-system
status:
  bucketCount: 6
  conditions:
  - Ready=True EndpointReachable
  observedGeneration: 1
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: AKIAQOIALZLF4HV5TAO5
  AWS_ENDPOINT_URL: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_ENDPOINT_URL_S3: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_REGION: us-east-1
  AWS_SECRET_ACCESS_KEY: ZfRgz4PH5xuDeBLD3nBH0DVlDxWzYpwUuT9zU0qI
  BUCKET_NAME: short
  S3_ADDRESSING_STYLE: path
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: BucketClaim/apps/a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes/f0d1d894-d73e-5226-b236-5cdc54094dde
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAQOIALZLF4HV5TAO5
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: short
    broker.stowage.io/claim-name: a-claim-whose-name-is-too-long-to-be-the-value-358b99ffe49e1ef9
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: f0d1d894-d73e-5226-b236-5cdc54094dde
    broker.stowage.io/role: consumer-secret
    broker.stowage.io/rotation-generation: '0'
  name: a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes-s3
  namespace: apps
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: BucketClaim
    name: a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes
    uid: f0d1d894-d73e-5226-b236-5cdc54094dde
  uid: 74dcd8e8-6c3a-5cb9-ba50-4b9faf827ad2
type: Opaque
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: AKIAB6J2FOLSMWZDHXB5
  AWS_ENDPOINT_URL: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_ENDPOINT_URL_S3: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_REGION: us-east-1
  AWS_SECRET_ACCESS_KEY: WvBQigWZaU5ys5TthTOGbNuBeWpqF7pkSIO9X2_t
  BUCKET_NAME: apps-website
  S3_ADDRESSING_STYLE: path
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:01:00Z","retired":[{"id":"AKIAHSQN3TSS7U22IAOT","replacedAt":"2026-01-01T00:01:00Z","until":"2026-01-01T00:11:00Z"}]}'
    sutler.dev/owner: BucketClaim/apps/website/e8b11eb2-a342-5a76-bfff-082110b9f0db
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAB6J2FOLSMWZDHXB5
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-website
    broker.stowage.io/claim-name: website
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
    broker.stowage.io/role: consumer-secret
    broker.stowage.io/rotation-generation: '1'
  name: publisher
  namespace: apps
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: BucketClaim
    name: website
    uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
  uid: 8d90ae69-7945-59e0-b907-61db56b38a4f
type: Opaque
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: AKIADH3U2F56OCXTSCCH
  AWS_ENDPOINT_URL: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_ENDPOINT_URL_S3: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_REGION: eu-west-1
  AWS_SECRET_ACCESS_KEY: K5HcIUqCZ4VzQf38aMDlmFQ0H1gljOMma6Cy-1rW
  BUCKET_NAME: apps-rotated-42a07f71
  S3_ADDRESSING_STYLE: path
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:01:00Z","rotatedFor":"first","retired":[{"id":"AKIAS54DWS7DE4SNQ7TQ","replacedAt":"2026-01-01T00:01:00Z","until":"2026-01-01T01:01:00Z"}]}'
    sutler.dev/owner: BucketClaim/apps/rotated/a92cdd9f-3a66-5221-a875-62630edda2ed
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIADH3U2F56OCXTSCCH
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-rotated-42a07f71
    broker.stowage.io/claim-name: rotated
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: a92cdd9f-3a66-5221-a875-62630edda2ed
    broker.stowage.io/role: consumer-secret
    broker.stowage.io/rotation-generation: '1'
  name: rotated-s3
  namespace: apps
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: BucketClaim
    name: rotated
    uid: a92cdd9f-3a66-5221-a875-62630edda2ed
  uid: d2c7a2d7-e031-574a-971e-d810d5c695f8
type: Opaque
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: AKIASVXAN5V7LX3PY7W6
  AWS_ENDPOINT_URL: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_ENDPOINT_URL_S3: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_REGION: eu-west-1
  AWS_SECRET_ACCESS_KEY: Pxa246tzlo-yUZUl2LenAh4fLeK1-sW5NrTqSbWg
  BUCKET_NAME: apps-shared-19e84d7b
  S3_ADDRESSING_STYLE: path
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: BucketClaim/apps/shared/bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIASVXAN5V7LX3PY7W6
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-shared-19e84d7b
    broker.stowage.io/claim-name: shared
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
    broker.stowage.io/role: consumer-secret
    broker.stowage.io/rotation-generation: '0'
  name: shared-s3
  namespace: apps
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: BucketClaim
    name: shared
    uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  uid: 5ce62d50-1c24-5ce3-96f4-d3e77d6660e7
type: Opaque
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: AKIALYPITTWIM53ZM4JG
  AWS_ENDPOINT_URL: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_ENDPOINT_URL_S3: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_REGION: us-east-1
  AWS_SECRET_ACCESS_KEY: Sa7GlNIXIwoR5D7LMm_O1bsepvDj3FHG68IIxv59
  BUCKET_NAME: apps-uploads
  S3_ADDRESSING_STYLE: path
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: BucketClaim/apps/uploads/9d33acbd-28b3-5979-9d20-375db3333d97
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIALYPITTWIM53ZM4JG
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-uploads
    broker.stowage.io/claim-name: uploads
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: 9d33acbd-28b3-5979-9d20-375db3333d97
    broker.stowage.io/role: consumer-secret
    broker.stowage.io/rotation-generation: '0'
  name: uploads-s3
  namespace: apps
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: BucketClaim
    name: uploads
    uid: 9d33acbd-28b3-5979-9d20-375db3333d97
  uid: c1c3659c-54ac-50e3-8186-571e4595ec00
type: Opaque
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: AKIAVAMDKDO46DLXRGHG
  AWS_ENDPOINT_URL: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_ENDPOINT_URL_S3: http://sutler-s3-proxy.sutler-system.svc:8090
  AWS_REGION: eu-west-1
  AWS_SECRET_ACCESS_KEY: RwH-VhiPxbzWi3OTeyib1IsqNSx6hSwB9jucCP18
  BUCKET_NAME: apps-shared-19e84d7b
  S3_ADDRESSING_STYLE: path
kind: Secret
metadata:
  annotations:
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:01:00Z","rotatedFor":"first","retired":[{"id":"AKIAKIGOPTVSX4DPDUSY","replacedAt":"2026-01-01T00:01:00Z","until":"2026-01-01T01:01:00Z"}]}'
    sutler.dev/owner: BucketAccess/reports/monthly/a2877c30-3f45-5ff6-b497-b1369806bb89
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAVAMDKDO46DLXRGHG
    broker.stowage.io/role: consumer-secret
    broker.stowage.io/rotation-generation: '1'
    sutler.dev/access-name: monthly
    sutler.dev/access-namespace: reports
  name: monthly-s3
  namespace: reports
  ownerReferences:
  - apiVersion: sutler.dev/v1alpha1
    controller: true
    kind: BucketAccess
    name: monthly
    uid: a2877c30-3f45-5ff6-b497-b1369806bb89
  uid: 9097397c-2df5-5c55-a42f-6a1fd6ddc1b1
type: Opaque
---
apiVersion: v1
data:
  anonymous_mode: ReadOnly
  anonymous_per_source_ip_rps: '50'
  backend: plain
  bucket_name: apps-website
  claim_uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/website/e8b11eb2-a342-5a76-bfff-082110b9f0db
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-website
    broker.stowage.io/claim-name: website
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
    broker.stowage.io/role: anonymous-binding
  name: anon-apps-website
  namespace: sutler-s3
  uid: 906a4566-93ac-5b9a-ad62-5f49310a3b6d
type: Opaque
---
apiVersion: v1
data:
  access_key_id: the-admin
  addressing_style: path
  backend: plain
  ca_bundle: ''
  endpoint: https://s3.example.com
  insecure_skip_verify: 'false'
  region: us-east-1
  secret_access_key: the-admins-secret
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: S3Backend/plain/280610df-7856-5c35-93d2-51344e66c091
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/role: backend
  name: backend-plain
  namespace: sutler-s3
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: S3Backend
    name: plain
    uid: 280610df-7856-5c35-93d2-51344e66c091
  uid: 9a4d2a52-869a-5df1-8d8f-a2417cd07dca
type: Opaque
---
apiVersion: v1
data:
  access_key_id: the-admin
  addressing_style: path
  backend: teams
  ca_bundle: |-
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
  endpoint: https://s3.example.com
  insecure_skip_verify: 'false'
  region: eu-west-1
  secret_access_key: the-admins-secret
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: S3Backend/teams/8eda800d-d68a-5412-b3ae-6fe9230a9771
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: teams
    broker.stowage.io/role: backend
  name: backend-teams
  namespace: sutler-s3
  ownerReferences:
  - apiVersion: broker.stowage.io/v1alpha1
    controller: true
    kind: S3Backend
    name: teams
    uid: 8eda800d-d68a-5412-b3ae-6fe9230a9771
  uid: 72b588df-fc7e-51cb-93d7-586c4fb97717
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/origin: Created
    sutler.dev/owner: BucketClaim/apps/retained/c27fa1e8-2143-5213-9cd0-e9be57e5eda1
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-retained
    broker.stowage.io/claim-name: retained
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: c27fa1e8-2143-5213-9cd0-e9be57e5eda1
    broker.stowage.io/role: bucket-record
  name: bucket-apps-retained-2db1442e67d137d7
  namespace: sutler-s3
  uid: bfb8fd33-6f6d-5666-94bf-e405beb0fc13
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/origin: Created
    sutler.dev/owner: BucketClaim/apps/rotated/a92cdd9f-3a66-5221-a875-62630edda2ed
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-rotated-42a07f71
    broker.stowage.io/claim-name: rotated
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: a92cdd9f-3a66-5221-a875-62630edda2ed
    broker.stowage.io/role: bucket-record
  name: bucket-apps-rotated-42a07f71-a3a4229964e5e2ee
  namespace: sutler-s3
  uid: 17dd15ab-a98a-5e0c-9278-f188cf63211b
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/has-expiry: 'true'
    sutler.dev/origin: Created
    sutler.dev/owner: BucketClaim/apps/shared/bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-shared-19e84d7b
    broker.stowage.io/claim-name: shared
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
    broker.stowage.io/role: bucket-record
  name: bucket-apps-shared-19e84d7b-5f8275a63655d183
  namespace: sutler-s3
  uid: fa035062-1856-5ba5-8b15-51db4869e701
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/origin: Created
    sutler.dev/owner: BucketClaim/apps/uploads/9d33acbd-28b3-5979-9d20-375db3333d97
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-uploads
    broker.stowage.io/claim-name: uploads
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: 9d33acbd-28b3-5979-9d20-375db3333d97
    broker.stowage.io/role: bucket-record
  name: bucket-apps-uploads-754a3cb5fd7d8a79
  namespace: sutler-s3
  uid: 4edf72ec-930a-54a6-a100-6cf9f09bbe54
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/origin: Created
    sutler.dev/owner: BucketClaim/apps/website/e8b11eb2-a342-5a76-bfff-082110b9f0db
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-website
    broker.stowage.io/claim-name: website
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
    broker.stowage.io/role: bucket-record
  name: bucket-apps-website-321f4ed60e17ef08
  namespace: sutler-s3
  uid: 83be47fd-6de8-59a7-839b-efae28a58825
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/named-in-claim: 'true'
    sutler.dev/origin: Created
    sutler.dev/owner: BucketClaim/apps/a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes/f0d1d894-d73e-5226-b236-5cdc54094dde
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: short
    broker.stowage.io/claim-name: a-claim-whose-name-is-too-long-to-be-the-value-358b99ffe49e1ef9
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: f0d1d894-d73e-5226-b236-5cdc54094dde
    broker.stowage.io/role: bucket-record
  name: bucket-short-e039ac08bd444928
  namespace: sutler-s3
  uid: bcbf93bc-53c0-518d-9ee3-736325040a6d
type: Opaque
---
apiVersion: v1
data:
  access_key_id: the-admin
  addressing_style: path
  backend: plain
  ca_bundle: ''
  endpoint: https://s3.example.com
  insecure_skip_verify: 'false'
  region: us-east-1
  secret_access_key: the-admins-secret
  spec: '{"endpoint":"https://s3.example.com","region":"us-east-1","addressingStyle":"path","adminCredentialsSecretRef":{"name":"admin","namespace":"sutler-system","accessKeyField":"AWS_ACCESS_KEY_ID","secretKeyField":"AWS_SECRET_ACCESS_KEY"},"bucketNameTemplate":"{{ .Namespace }}-{{ .Name }}","allowAnonymous":true}'
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: S3Backend/plain/280610df-7856-5c35-93d2-51344e66c091
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: plain
    broker.stowage.io/role: backend-cleanup
  name: cleanup-plain
  namespace: sutler-s3
  uid: b5c22322-dc03-5110-afcb-8fa192987ba5
type: Opaque
---
apiVersion: v1
data:
  access_key_id: the-admin
  addressing_style: path
  backend: teams
  ca_bundle: |-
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
  endpoint: https://s3.example.com
  insecure_skip_verify: 'false'
  region: eu-west-1
  secret_access_key: the-admins-secret
  spec: '{"endpoint":"https://s3.example.com","region":"eu-west-1","addressingStyle":"path","adminCredentialsSecretRef":{"name":"admin","namespace":"sutler-system","accessKeyField":"AWS_ACCESS_KEY_ID","secretKeyField":"AWS_SECRET_ACCESS_KEY"},"tls":{"insecureSkipVerify":false,"caBundleSecretRef":{"name":"authority","namespace":"sutler-system","key":"ca.crt"}},"bucketNameTemplate":"{{ .Namespace }}-{{ .Name }}-{{ .Hash }}","allowedNamespaces":["app*"],"maxQuota":"50Gi","allowAnonymous":true}'
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: S3Backend/teams/8eda800d-d68a-5412-b3ae-6fe9230a9771
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: teams
    broker.stowage.io/role: backend-cleanup
  name: cleanup-teams
  namespace: sutler-s3
  uid: 98c358f7-be55-5ec8-94cb-22b1e0192cd2
type: Opaque
---
apiVersion: v1
data:
  backend: teams
  bucket_name: apps-shared-19e84d7b
  rules: '[{"origins":["https://shop.example.com"],"methods":["GET","PUT"],"headers":["*"],"exposed":["ETag","x-amz-version-id","x-amz-request-id"],"max_age":600}]'
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/shared/bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-shared-19e84d7b
    broker.stowage.io/claim-name: shared
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
    broker.stowage.io/role: cors-rules
  name: cors-apps-shared-19e84d7b-19e84d7b17d461fc
  namespace: sutler-s3
  uid: 11154ac2-d62f-5967-b34d-57c75ece63fe
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIA3IG5ZMPXBL3BTHNT
  backend: plain
  bucket_name: apps-retained
  bucket_scopes: '[{"bucket":"apps-retained","backend":"plain"}]'
  claim_uid: c27fa1e8-2143-5213-9cd0-e9be57e5eda1
  secret_access_key: RydF6lnm6u4swZ8wbSsD44FVuhxWGZay0TyB_Oyb
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/retained/c27fa1e8-2143-5213-9cd0-e9be57e5eda1
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIA3IG5ZMPXBL3BTHNT
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-retained
    broker.stowage.io/claim-name: retained
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: c27fa1e8-2143-5213-9cd0-e9be57e5eda1
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '0'
  name: vc-akia3ig5zmpxbl3bthnt
  namespace: sutler-s3
  uid: 35b6f715-a481-5da8-9b21-cb5a67ebc6a5
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIAB6J2FOLSMWZDHXB5
  backend: plain
  bucket_name: apps-website
  bucket_scopes: '[{"bucket":"apps-website","backend":"plain"}]'
  claim_uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
  quota_hard_bytes: '524288000'
  quota_soft_bytes: '419430400'
  secret_access_key: WvBQigWZaU5ys5TthTOGbNuBeWpqF7pkSIO9X2_t
kind: Secret
metadata:
  annotations:
    broker.stowage.io/rotate: first
    sutler.dev/owner: BucketClaim/apps/website/e8b11eb2-a342-5a76-bfff-082110b9f0db
  creationTimestamp: '2026-01-01T00:01:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAB6J2FOLSMWZDHXB5
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-website
    broker.stowage.io/claim-name: website
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '1'
  name: vc-akiab6j2folsmwzdhxb5
  namespace: sutler-s3
  uid: cfecffc7-4438-5997-92db-a5d2af3862c2
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIADH3U2F56OCXTSCCH
  backend: teams
  bucket_name: apps-rotated-42a07f71
  bucket_scopes: '[{"bucket":"apps-rotated-42a07f71","backend":"teams"}]'
  claim_uid: a92cdd9f-3a66-5221-a875-62630edda2ed
  quota_hard_bytes: '53687091200'
  secret_access_key: K5HcIUqCZ4VzQf38aMDlmFQ0H1gljOMma6Cy-1rW
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/rotated/a92cdd9f-3a66-5221-a875-62630edda2ed
  creationTimestamp: '2026-01-01T00:01:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIADH3U2F56OCXTSCCH
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-rotated-42a07f71
    broker.stowage.io/claim-name: rotated
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: a92cdd9f-3a66-5221-a875-62630edda2ed
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '1'
  name: vc-akiadh3u2f56ocxtscch
  namespace: sutler-s3
  uid: f6101629-f6e7-5f08-9a8d-e9afdc06ac8e
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIAHSQN3TSS7U22IAOT
  backend: plain
  bucket_name: apps-website
  bucket_scopes: '[{"bucket":"apps-website","backend":"plain"}]'
  claim_uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
  quota_hard_bytes: '524288000'
  quota_soft_bytes: '419430400'
  secret_access_key: EFobGG4roGvU5u_U3tdxLr0X3q6PF8RSv8agA-Bs
kind: Secret
metadata:
  annotations:
    broker.stowage.io/expires-at: '2026-01-01T00:11:00Z'
    sutler.dev/owner: BucketClaim/apps/website/e8b11eb2-a342-5a76-bfff-082110b9f0db
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAHSQN3TSS7U22IAOT
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-website
    broker.stowage.io/claim-name: website
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: e8b11eb2-a342-5a76-bfff-082110b9f0db
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '0'
  name: vc-akiahsqn3tss7u22iaot
  namespace: sutler-s3
  uid: 112c6ae1-398b-5b9f-b657-bb3d76760a6e
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIAKIGOPTVSX4DPDUSY
  grants: '[{"claim":"apps/shared","backend":"teams","bucket":"apps-shared-19e84d7b","mode":"ReadOnly","prefixes":["reports/monthly/"],"hard_quota":53687091200},{"claim":"apps/shared","backend":"teams","bucket":"apps-shared-19e84d7b","mode":"WriteOnly","prefixes":["inbox/"],"hard_quota":53687091200}]'
  secret_access_key: fGCxawBvAmvpls69txTgD75wz1TnAmeAn7K9yWZb
kind: Secret
metadata:
  annotations:
    broker.stowage.io/expires-at: '2026-01-01T01:01:00Z'
    sutler.dev/owner: BucketAccess/reports/monthly/a2877c30-3f45-5ff6-b497-b1369806bb89
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAKIGOPTVSX4DPDUSY
    broker.stowage.io/role: restricted-credential
    broker.stowage.io/rotation-generation: '0'
    sutler.dev/access-name: monthly
    sutler.dev/access-namespace: reports
  name: vc-akiakigoptvsx4dpdusy
  namespace: sutler-s3
  uid: ee280693-c755-5712-a1b2-496d5211dd21
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIALYPITTWIM53ZM4JG
  backend: plain
  bucket_name: apps-uploads
  bucket_scopes: '[{"bucket":"apps-uploads","backend":"plain"}]'
  claim_uid: 9d33acbd-28b3-5979-9d20-375db3333d97
  secret_access_key: Sa7GlNIXIwoR5D7LMm_O1bsepvDj3FHG68IIxv59
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/uploads/9d33acbd-28b3-5979-9d20-375db3333d97
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIALYPITTWIM53ZM4JG
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: apps-uploads
    broker.stowage.io/claim-name: uploads
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: 9d33acbd-28b3-5979-9d20-375db3333d97
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '0'
  name: vc-akialypittwim53zm4jg
  namespace: sutler-s3
  uid: 16f6b8c1-8566-5232-89e8-ea3528e758a1
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIAQOIALZLF4HV5TAO5
  backend: plain
  bucket_name: short
  bucket_scopes: '[{"bucket":"short","backend":"plain"}]'
  claim_uid: f0d1d894-d73e-5226-b236-5cdc54094dde
  secret_access_key: ZfRgz4PH5xuDeBLD3nBH0DVlDxWzYpwUuT9zU0qI
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes/f0d1d894-d73e-5226-b236-5cdc54094dde
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAQOIALZLF4HV5TAO5
    broker.stowage.io/backend: plain
    broker.stowage.io/bucket: short
    broker.stowage.io/claim-name: a-claim-whose-name-is-too-long-to-be-the-value-358b99ffe49e1ef9
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: f0d1d894-d73e-5226-b236-5cdc54094dde
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '0'
  name: vc-akiaqoialzlf4hv5tao5
  namespace: sutler-s3
  uid: ce308c9a-3064-5a90-b21f-9c2561fa8976
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIAS54DWS7DE4SNQ7TQ
  backend: teams
  bucket_name: apps-rotated-42a07f71
  bucket_scopes: '[{"bucket":"apps-rotated-42a07f71","backend":"teams"}]'
  claim_uid: a92cdd9f-3a66-5221-a875-62630edda2ed
  quota_hard_bytes: '53687091200'
  secret_access_key: bqldnxzxQhxwd3PmhTuu3Hk_Sse_uyEOat10ob0Q
kind: Secret
metadata:
  annotations:
    broker.stowage.io/expires-at: '2026-01-01T01:01:00Z'
    sutler.dev/owner: BucketClaim/apps/rotated/a92cdd9f-3a66-5221-a875-62630edda2ed
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAS54DWS7DE4SNQ7TQ
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-rotated-42a07f71
    broker.stowage.io/claim-name: rotated
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: a92cdd9f-3a66-5221-a875-62630edda2ed
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '0'
  name: vc-akias54dws7de4snq7tq
  namespace: sutler-s3
  uid: 2cc280b8-46f0-5f95-94e1-aacbcc1aabbd
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIASVXAN5V7LX3PY7W6
  backend: teams
  bucket_name: apps-shared-19e84d7b
  bucket_scopes: '[{"bucket":"apps-shared-19e84d7b","backend":"teams"}]'
  claim_uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  quota_hard_bytes: '53687091200'
  secret_access_key: Pxa246tzlo-yUZUl2LenAh4fLeK1-sW5NrTqSbWg
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketClaim/apps/shared/bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIASVXAN5V7LX3PY7W6
    broker.stowage.io/backend: teams
    broker.stowage.io/bucket: apps-shared-19e84d7b
    broker.stowage.io/claim-name: shared
    broker.stowage.io/claim-namespace: apps
    broker.stowage.io/claim-uid: bf9c0d0f-a557-5a0d-b576-1d8e4c6501b9
    broker.stowage.io/role: virtual-credential
    broker.stowage.io/rotation-generation: '0'
  name: vc-akiasvxan5v7lx3py7w6
  namespace: sutler-s3
  uid: fb3676ad-95df-53bc-baf9-8e201f90b202
type: Opaque
---
apiVersion: v1
data:
  access_key_id: AKIAVAMDKDO46DLXRGHG
  grants: '[{"claim":"apps/shared","backend":"teams","bucket":"apps-shared-19e84d7b","mode":"ReadOnly","prefixes":["reports/monthly/"],"hard_quota":53687091200},{"claim":"apps/shared","backend":"teams","bucket":"apps-shared-19e84d7b","mode":"WriteOnly","prefixes":["inbox/"],"hard_quota":53687091200}]'
  secret_access_key: RwH-VhiPxbzWi3OTeyib1IsqNSx6hSwB9jucCP18
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BucketAccess/reports/monthly/a2877c30-3f45-5ff6-b497-b1369806bb89
  creationTimestamp: '2026-01-01T00:01:00Z'
  generation: 1
  labels:
    broker.stowage.io/access-key-id: AKIAVAMDKDO46DLXRGHG
    broker.stowage.io/role: restricted-credential
    broker.stowage.io/rotation-generation: '1'
    sutler.dev/access-name: monthly
    sutler.dev/access-namespace: reports
  name: vc-akiavamdkdo46dlxrghg
  namespace: sutler-s3
  uid: 0120e3be-dc24-5a15-927b-a33338f8eb92
type: Opaque
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: the-admin
  AWS_SECRET_ACCESS_KEY: the-admins-secret
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: admin
  namespace: sutler-system
  uid: a3b956be-ab54-5ab5-8dc4-f49a1a6ddc9c
---
apiVersion: v1
data:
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
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: authority
  namespace: sutler-system
  uid: 6573016d-03ef-5884-bb57-7b87b339a288
