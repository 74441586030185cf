# What version 0.1.0 stored. Never edit this file.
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: CreatedOnBackend
    status: 'True'
    type: BucketCreated
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: SecretWritten
    status: 'True'
    type: CredentialsProvisioned
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Secret a-claim-whose-name-is-too-long-to-be-the-value-of-a-label-in-kubernetes-s3 opens the bucket short
    observedGeneration: 1
    reason: Bound
    status: 'True'
    type: Ready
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: CreatedOnBackend
    status: 'True'
    type: BucketCreated
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: SecretWritten
    status: 'True'
    type: CredentialsProvisioned
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Secret rotated-s3 opens the bucket apps-rotated-42a07f71
    observedGeneration: 1
    reason: Bound
    status: 'True'
    type: Ready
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: CreatedOnBackend
    status: 'True'
    type: BucketCreated
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: SecretWritten
    status: 'True'
    type: CredentialsProvisioned
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Secret uploads-s3 opens the bucket apps-uploads
    observedGeneration: 1
    reason: Bound
    status: 'True'
    type: Ready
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: CreatedOnBackend
    status: 'True'
    type: BucketCreated
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: SecretWritten
    status: 'True'
    type: CredentialsProvisioned
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Secret publisher opens the bucket apps-website
    observedGeneration: 1
    reason: Bound
    status: 'True'
    type: Ready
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
  bucketCount: 5
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: https://s3.example.com accepts the admin key
    observedGeneration: 1
    reason: EndpointReachable
    status: 'True'
    type: Ready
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
  bucketCount: 5
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: https://s3.example.com accepts the admin key
    observedGeneration: 1
    reason: EndpointReachable
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: v1
data:
  AWS_ACCESS_KEY_ID: QUtJQVFPSUFMWkxGNEhWNVRBTzU=
  AWS_ENDPOINT_URL: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_ENDPOINT_URL_S3: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_REGION: dXMtZWFzdC0x
  AWS_SECRET_ACCESS_KEY: WmZSZ3o0UEg1eHVEZUJMRDNuQkgwRFZsRHhXellwd1V1VDl6VTBxSQ==
  BUCKET_NAME: c2hvcnQ=
  S3_ADDRESSING_STYLE: cGF0aA==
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
  AWS_ACCESS_KEY_ID: QUtJQUI2SjJGT0xTTVdaREhYQjU=
  AWS_ENDPOINT_URL: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_ENDPOINT_URL_S3: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_REGION: dXMtZWFzdC0x
  AWS_SECRET_ACCESS_KEY: V3ZCUWlnV1phVTV5czVUdGhUT0diTnVCZVdwcUY3cGtTSU85WDJfdA==
  BUCKET_NAME: YXBwcy13ZWJzaXRl
  S3_ADDRESSING_STYLE: cGF0aA==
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
  AWS_ACCESS_KEY_ID: QUtJQURIM1UyRjU2T0NYVFNDQ0g=
  AWS_ENDPOINT_URL: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_ENDPOINT_URL_S3: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_REGION: ZXUtd2VzdC0x
  AWS_SECRET_ACCESS_KEY: SzVIY0lVcUNaNFZ6UWYzOGFNRGxtRlEwSDFnbGpPTW1hNkN5LTFyVw==
  BUCKET_NAME: YXBwcy1yb3RhdGVkLTQyYTA3Zjcx
  S3_ADDRESSING_STYLE: cGF0aA==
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
  AWS_ACCESS_KEY_ID: QUtJQUxZUElUVFdJTTUzWk00Skc=
  AWS_ENDPOINT_URL: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_ENDPOINT_URL_S3: aHR0cDovL3N1dGxlci1zMy1wcm94eS5zdXRsZXItc3lzdGVtLnN2Yzo4MDkw
  AWS_REGION: dXMtZWFzdC0x
  AWS_SECRET_ACCESS_KEY: U2E3R2xOSVhJd29SNUQ3TE1tX08xYnNlcHZEajNGSEc2OElJeHY1OQ==
  BUCKET_NAME: YXBwcy11cGxvYWRz
  S3_ADDRESSING_STYLE: cGF0aA==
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
  anonymous_mode: UmVhZE9ubHk=
  anonymous_per_source_ip_rps: NTA=
  backend: cGxhaW4=
  bucket_name: YXBwcy13ZWJzaXRl
  claim_uid: ZThiMTFlYjItYTM0Mi01YTc2LWJmZmYtMDgyMTEwYjlmMGRi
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
  access_key_id: dGhlLWFkbWlu
  addressing_style: cGF0aA==
  backend: cGxhaW4=
  ca_bundle: ''
  endpoint: aHR0cHM6Ly9zMy5leGFtcGxlLmNvbQ==
  insecure_skip_verify: ZmFsc2U=
  region: dXMtZWFzdC0x
  secret_access_key: dGhlLWFkbWlucy1zZWNyZXQ=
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
  access_key_id: dGhlLWFkbWlu
  addressing_style: cGF0aA==
  backend: dGVhbXM=
  ca_bundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0t
  endpoint: aHR0cHM6Ly9zMy5leGFtcGxlLmNvbQ==
  insecure_skip_verify: ZmFsc2U=
  region: ZXUtd2VzdC0x
  secret_access_key: dGhlLWFkbWlucy1zZWNyZXQ=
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
  access_key_id: QUtJQTNJRzVaTVBYQkwzQlRITlQ=
  backend: cGxhaW4=
  bucket_name: YXBwcy1yZXRhaW5lZA==
  bucket_scopes: W3siYnVja2V0IjoiYXBwcy1yZXRhaW5lZCIsImJhY2tlbmQiOiJwbGFpbiJ9XQ==
  claim_uid: YzI3ZmExZTgtMjE0My01MjEzLTljZDAtZTliZTU3ZTVlZGEx
  secret_access_key: UnlkRjZsbm02dTRzd1o4d2JTc0Q0NEZWdWh4V0daYXkwVHlCX095Yg==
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
  access_key_id: QUtJQUI2SjJGT0xTTVdaREhYQjU=
  backend: cGxhaW4=
  bucket_name: YXBwcy13ZWJzaXRl
  bucket_scopes: W3siYnVja2V0IjoiYXBwcy13ZWJzaXRlIiwiYmFja2VuZCI6InBsYWluIn1d
  claim_uid: ZThiMTFlYjItYTM0Mi01YTc2LWJmZmYtMDgyMTEwYjlmMGRi
  quota_hard_bytes: NTI0Mjg4MDAw
  quota_soft_bytes: NDE5NDMwNDAw
  secret_access_key: V3ZCUWlnV1phVTV5czVUdGhUT0diTnVCZVdwcUY3cGtTSU85WDJfdA==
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
  access_key_id: QUtJQURIM1UyRjU2T0NYVFNDQ0g=
  backend: dGVhbXM=
  bucket_name: YXBwcy1yb3RhdGVkLTQyYTA3Zjcx
  bucket_scopes: W3siYnVja2V0IjoiYXBwcy1yb3RhdGVkLTQyYTA3ZjcxIiwiYmFja2VuZCI6InRlYW1zIn1d
  claim_uid: YTkyY2RkOWYtM2E2Ni01MjIxLWE4NzUtNjI2MzBlZGRhMmVk
  quota_hard_bytes: NTM2ODcwOTEyMDA=
  secret_access_key: SzVIY0lVcUNaNFZ6UWYzOGFNRGxtRlEwSDFnbGpPTW1hNkN5LTFyVw==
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
  access_key_id: QUtJQUhTUU4zVFNTN1UyMklBT1Q=
  backend: cGxhaW4=
  bucket_name: YXBwcy13ZWJzaXRl
  bucket_scopes: W3siYnVja2V0IjoiYXBwcy13ZWJzaXRlIiwiYmFja2VuZCI6InBsYWluIn1d
  claim_uid: ZThiMTFlYjItYTM0Mi01YTc2LWJmZmYtMDgyMTEwYjlmMGRi
  quota_hard_bytes: NTI0Mjg4MDAw
  quota_soft_bytes: NDE5NDMwNDAw
  secret_access_key: RUZvYkdHNHJvR3ZVNXVfVTN0ZHhMcjBYM3E2UEY4UlN2OGFnQS1Ccw==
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
  access_key_id: QUtJQUxZUElUVFdJTTUzWk00Skc=
  backend: cGxhaW4=
  bucket_name: YXBwcy11cGxvYWRz
  bucket_scopes: W3siYnVja2V0IjoiYXBwcy11cGxvYWRzIiwiYmFja2VuZCI6InBsYWluIn1d
  claim_uid: OWQzM2FjYmQtMjhiMy01OTc5LTlkMjAtMzc1ZGIzMzMzZDk3
  secret_access_key: U2E3R2xOSVhJd29SNUQ3TE1tX08xYnNlcHZEajNGSEc2OElJeHY1OQ==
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
  access_key_id: QUtJQVFPSUFMWkxGNEhWNVRBTzU=
  backend: cGxhaW4=
  bucket_name: c2hvcnQ=
  bucket_scopes: W3siYnVja2V0Ijoic2hvcnQiLCJiYWNrZW5kIjoicGxhaW4ifV0=
  claim_uid: ZjBkMWQ4OTQtZDczZS01MjI2LWIyMzYtNWNkYzU0MDk0ZGRl
  secret_access_key: WmZSZ3o0UEg1eHVEZUJMRDNuQkgwRFZsRHhXellwd1V1VDl6VTBxSQ==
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
  access_key_id: QUtJQVM1NERXUzdERTRTTlE3VFE=
  backend: dGVhbXM=
  bucket_name: YXBwcy1yb3RhdGVkLTQyYTA3Zjcx
  bucket_scopes: W3siYnVja2V0IjoiYXBwcy1yb3RhdGVkLTQyYTA3ZjcxIiwiYmFja2VuZCI6InRlYW1zIn1d
  claim_uid: YTkyY2RkOWYtM2E2Ni01MjIxLWE4NzUtNjI2MzBlZGRhMmVk
  quota_hard_bytes: NTM2ODcwOTEyMDA=
  secret_access_key: YnFsZG54enhRaHh3ZDNQbWhUdXUzSGtfU3NlX3V5RU9hdDEwb2IwUQ==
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
  AWS_ACCESS_KEY_ID: dGhlLWFkbWlu
  AWS_SECRET_ACCESS_KEY: dGhlLWFkbWlucy1zZWNyZXQ=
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
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: authority
  namespace: sutler-system
  uid: 6573016d-03ef-5884-bb57-7b87b339a288
