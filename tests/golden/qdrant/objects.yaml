# Written by `./dev golden`. See tests/golden/README.md.
---
apiVersion: v1
data:
  initialize.sh: |
    #!/bin/sh
    ulimit -n "$(ulimit -H -n)"
    case "$POD_IP" in *:*) export QDRANT__SERVICE__HOST=:: ;; esac
    n="${HOSTNAME##*-}" via=0
    read -r members <cluster/members
    for member in $members; do [ "$member" = "$n" ] || { via="$member"; break; }; done
    [ "$n" = "$via" ] || set -- --bootstrap "http://qdrant-bare-$via.qdrant-bare-headless:6335"
    exec ./entrypoint.sh "$@" --uri "http://qdrant-bare-$n.qdrant-bare-headless:6335"
  members: |2+

  production.yaml: |
    {
      "cluster": {
        "consensus": {
          "tick_period_ms": 100
        },
        "enabled": true,
        "p2p": {
          "enable_tls": false,
          "port": 6335
        }
      },
      "service": {
        "enable_tls": false
      },
      "telemetry_disabled": true
    }
kind: ConfigMap
metadata:
  annotations:
    sutler.dev/applied: 057e38b30209972a
    sutler.dev/owner: QdrantCluster/apps/bare/612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  name: qdrant-bare
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: bare
    uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  uid: 9ba80250-6fbe-5dc6-8f12-c7cc39875029
---
apiVersion: v1
data:
  initialize.sh: |
    #!/bin/sh
    ulimit -n "$(ulimit -H -n)"
    case "$POD_IP" in *:*) export QDRANT__SERVICE__HOST=:: ;; esac
    n="${HOSTNAME##*-}" via=0
    read -r members <cluster/members
    for member in $members; do [ "$member" = "$n" ] || { via="$member"; break; }; done
    [ "$n" = "$via" ] || set -- --bootstrap "https://qdrant-full-$via.qdrant-full-headless:7000"
    exec ./entrypoint.sh "$@" --uri "https://qdrant-full-$n.qdrant-full-headless:7000"
  members: |2+

  production.yaml: |
    {
      "cluster": {
        "consensus": {
          "tick_period_ms": 100
        },
        "enabled": true,
        "p2p": {
          "enable_tls": true,
          "port": 7000
        }
      },
      "log_level": "WARN",
      "service": {
        "enable_tls": true,
        "enforce_internal_auth": true,
        "jwt_rbac": true
      },
      "telemetry_disabled": true,
      "tls": {
        "ca_cert": "/qdrant/tls/ca.crt",
        "cert": "/qdrant/tls/tls.crt",
        "key": "/qdrant/tls/tls.key"
      }
    }
kind: ConfigMap
metadata:
  annotations:
    sutler.dev/applied: 2e79762b617c3d6a
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: c5a175c7-2a04-5035-9b5d-f23cdeeb2266
---
apiVersion: v1
data:
  initialize.sh: |
    #!/bin/sh
    ulimit -n "$(ulimit -H -n)"
    case "$POD_IP" in *:*) export QDRANT__SERVICE__HOST=:: ;; esac
    exec ./entrypoint.sh
  members: |2+

  production.yaml: |
    {
      "cluster": {
        "consensus": {
          "tick_period_ms": 100
        },
        "enabled": false,
        "p2p": {
          "enable_tls": false,
          "port": 6335
        }
      },
      "service": {
        "enable_tls": false
      },
      "telemetry_disabled": true
    }
kind: ConfigMap
metadata:
  annotations:
    sutler.dev/applied: 7d4af3d3163e0f70
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: 9fd248fa-9e71-55ef-9085-acc27e461469
---
apiVersion: v1
data:
  initialize.sh: |
    #!/bin/sh
    ulimit -n "$(ulimit -H -n)"
    case "$POD_IP" in *:*) export QDRANT__SERVICE__HOST=:: ;; esac
    n="${HOSTNAME##*-}" via=0
    read -r members <cluster/members
    for member in $members; do [ "$member" = "$n" ] || { via="$member"; break; }; done
    [ "$n" = "$via" ] || set -- --bootstrap "http://qdrant-vectors-$via.qdrant-vectors-headless:6335"
    exec ./entrypoint.sh "$@" --uri "http://qdrant-vectors-$n.qdrant-vectors-headless:6335"
  members: |2+

  production.yaml: |
    {
      "cluster": {
        "consensus": {
          "tick_period_ms": 100
        },
        "enabled": true,
        "p2p": {
          "enable_tls": false,
          "port": 6335
        }
      },
      "service": {
        "enable_tls": false,
        "enforce_internal_auth": true,
        "jwt_rbac": true
      },
      "telemetry_disabled": true
    }
kind: ConfigMap
metadata:
  annotations:
    sutler.dev/applied: 51743f29a7931fa6
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: d59dc3d6-600e-57d4-906f-cf18b11fca2e
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: a17b12795dae06c5
    sutler.dev/owner: QdrantCluster/apps/bare/612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  name: qdrant-bare-peers
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: bare
    uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  uid: 88aa6ad5-0aca-5507-b689-886d84249102
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app: qdrant
          app.kubernetes.io/instance: qdrant-bare
          app.kubernetes.io/name: qdrant
    ports:
    - port: 6335
      protocol: TCP
    - port: 6333
      protocol: TCP
  - ports:
    - port: 6333
      protocol: TCP
    - port: 6334
      protocol: TCP
  podSelector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-bare
      app.kubernetes.io/name: qdrant
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: b587cf2a160e15d7
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full-peers
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: dcbae9e1-3309-5ca0-b28c-14a973a704bd
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app: qdrant
          app.kubernetes.io/instance: qdrant-full
          app.kubernetes.io/name: qdrant
    ports:
    - port: 7000
      protocol: TCP
    - port: 6333
      protocol: TCP
  - ports:
    - port: 6333
      protocol: TCP
    - port: 6334
      protocol: TCP
  podSelector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-full
      app.kubernetes.io/name: qdrant
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: a32dc7154643dba8
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old-peers
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: 64448121-c544-5adc-b721-4eff76cb0f01
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app: qdrant
          app.kubernetes.io/instance: qdrant-old
          app.kubernetes.io/name: qdrant
    ports:
    - port: 6335
      protocol: TCP
    - port: 6333
      protocol: TCP
  - ports:
    - port: 6333
      protocol: TCP
    - port: 6334
      protocol: TCP
  podSelector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-old
      app.kubernetes.io/name: qdrant
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: a3b9aeeb6cf913e3
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors-peers
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: ab528cea-296c-54d4-8f2c-63ea3caa6065
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app: qdrant
          app.kubernetes.io/instance: qdrant-vectors
          app.kubernetes.io/name: qdrant
    ports:
    - port: 6335
      protocol: TCP
    - port: 6333
      protocol: TCP
  - ports:
    - port: 6333
      protocol: TCP
    - port: 6334
      protocol: TCP
  podSelector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-vectors
      app.kubernetes.io/name: qdrant
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 45bb00918bacb6ea
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: 2b402d00-9065-5877-bbfe-aa8b918a9d11
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-full
      app.kubernetes.io/name: qdrant
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 16a9dc71712ad65e
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: 3c2aa197-d53f-5f22-bc09-52a93c6a0f8b
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-vectors
      app.kubernetes.io/name: qdrant
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata:
  annotations:
    sutler.dev/first-uid: da768ed8-571b-50cb-a081-8db738d41200
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - sutler.dev/revoke
  generation: 1
  name: full
  namespace: apps
  uid: da768ed8-571b-50cb-a081-8db738d41200
spec:
  clusterRef:
    name: full
    namespace: apps
  collections:
  - access: r
    name: products
  - access: rw
    name: clicks
  renewBefore: 24h
  secretName: recommender
  subject: recommender
  ttl: 168h
  valueExists:
    collection: grants
    matches:
    - key: holder
      value: analyst
    - key: level
      value: 2
status:
  conditions:
  - Ready=True TokenIssued
  credential:
    expiresAt: '2026-01-08T00:00:00Z'
    issuedAt: '2026-01-01T00:00:00Z'
    nextRotation: '2026-01-07T00:00:00Z'
    previous: []
    revocable: false
    scope: products:r, clicks:rw in full
    secret: recommender
  expiresAt: '2026-01-08T00:00:00Z'
  issuedAt: '2026-01-01T00:00:00Z'
  keyFingerprint: d94045efdc59ea81
  observedGeneration: 1
  phase: Ready
  renewAt: '2026-01-07T00:00:00Z'
  secretRef:
    key: token
    name: recommender
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata:
  annotations:
    sutler.dev/first-uid: fcdecbb6-84fd-5e1a-8f1c-03684752827d
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - sutler.dev/revoke
  generation: 1
  name: reader
  namespace: apps
  uid: fcdecbb6-84fd-5e1a-8f1c-03684752827d
spec:
  access: r
  clusterRef:
    name: vectors
status:
  conditions:
  - Ready=True TokenIssued
  credential:
    issuedAt: '2026-01-01T00:00:00Z'
    previous: []
    revocable: true
    scope: read all of vectors
    secret: reader
  issuedAt: '2026-01-01T00:00:00Z'
  keyFingerprint: a9077be996e9bcf1
  observedGeneration: 1
  phase: Ready
  secretRef:
    key: token
    name: reader
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata:
  annotations:
    sutler.dev/first-uid: 0014c588-55b4-5827-a6e6-fd133a5751f1
    sutler.dev/overlap: 1h
    sutler.dev/rotate: first
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - sutler.dev/revoke
  generation: 1
  name: rotated
  namespace: apps
  uid: 0014c588-55b4-5827-a6e6-fd133a5751f1
spec:
  access: m
  clusterRef:
    name: vectors
  ttl: 24h
status:
  conditions:
  - Ready=True TokenIssued
  credential:
    expiresAt: '2026-01-02T00:01:00Z'
    issuedAt: '2026-01-01T00:01:00Z'
    nextRotation: '2026-01-01T16:01:00Z'
    previous:
    - id: 5cd65c6a-b2ab-4bf0-8d65-1e8da90ac5ea
      replacedAt: '2026-01-01T00:01:00Z'
      until: '2026-01-01T01:01:00Z'
    revocable: true
    rotatedFor: first
    scope: manage all of vectors
    secret: rotated
  expiresAt: '2026-01-02T00:01:00Z'
  issuedAt: '2026-01-01T00:01:00Z'
  keyFingerprint: a9077be996e9bcf1
  observedGeneration: 1
  phase: Ready
  renewAt: '2026-01-01T16:01:00Z'
  secretRef:
    key: token
    name: rotated
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata:
  annotations:
    sutler.dev/first-uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - qdrant.io/finalizer
  generation: 1
  name: bare
  namespace: apps
  uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
spec:
  version: v1.18.3
status:
  appliedHash: 480797d644fe3d4e
  conditions:
  - Progressing=True HelmReleaseApplied
  - Ready=False ReplicasNotReady
  - Reconciling=True ReplicasNotReady
  endpoint: http://qdrant-bare.apps.svc.cluster.local:6333
  helmRelease: qdrant-bare
  observedGeneration: 1
  phase: Pending
  readyReplicas: 0
  replicas: 1
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata:
  annotations:
    sutler.dev/first-uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - qdrant.io/finalizer
  generation: 1
  name: full
  namespace: apps
  uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
spec:
  apiKey:
    jwtRbac: true
    secretRef:
      key: admin
      name: keys
  cluster:
    p2p:
      enableTls: true
      port: 7000
  config:
    log_level: WARN
    service:
      enforce_internal_auth: true
    telemetry_disabled: true
  image:
    pullPolicy: Always
    repository: registry.example.com/qdrant
  metrics:
    enabled: true
    serviceMonitor:
      enabled: true
      labels:
        release: prometheus
  minReadySeconds: 10
  nodeSelector:
    pool: data
  persistence:
    reclaimPolicy: Delete
    size: 20Gi
    storageClassName: fast
  podAnnotations:
    note: kept
  podDisruptionBudget:
    minAvailable: 1
  podLabels:
    team: search
  readOnlyApiKey:
    autoGenerate: true
  replicas: 2
  resources:
    limits:
      memory: 1Gi
    requests:
      cpu: 500m
  service:
    annotations:
      note: kept
    type: LoadBalancer
  snapshotPersistence:
    enabled: true
  tls:
    enabled: true
    secretRef:
      name: full-tls
  tolerations:
  - key: data
    operator: Exists
  topologySpread:
    zone:
      enabled: true
  version: v1.19.0
status:
  appliedHash: 40fa0b4e585b04e5
  certificate:
    expiresAt: '2035-12-30T00:00:00Z'
    issuedAt: '2025-12-31T23:55:00Z'
    secret: full-tls
  conditions:
  - CertificateIncomplete=True HostMissing
  - Progressing=True HelmReleaseApplied
  - Ready=False ReplicasNotReady
  - Reconciling=True ReplicasNotReady
  endpoint: https://qdrant-full.apps.svc.cluster.local:6333
  helmRelease: qdrant-full
  observedGeneration: 1
  phase: Pending
  readyReplicas: 0
  replicas: 2
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata:
  annotations:
    sutler.dev/first-uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - qdrant.io/finalizer
  generation: 1
  name: old
  namespace: apps
  uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
spec:
  apiKey:
    secretRef:
      key: admin
      name: keys
  cluster:
    enabled: false
  version: v1.13.6
status:
  appliedHash: b77b5e65916a4fd3
  conditions:
  - Progressing=True HelmReleaseApplied
  - Ready=False ReplicasNotReady
  - Reconciling=True ReplicasNotReady
  endpoint: http://qdrant-old.apps.svc.cluster.local:6333
  helmRelease: qdrant-old
  observedGeneration: 1
  phase: Pending
  readyReplicas: 0
  replicas: 1
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata:
  annotations:
    sutler.dev/first-uid: 320bc2ef-516c-5a16-82b6-09726e288f15
    sutler.dev/overlap: 1h
    sutler.dev/rotate: first
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - qdrant.io/finalizer
  generation: 1
  name: vectors
  namespace: apps
  uid: 320bc2ef-516c-5a16-82b6-09726e288f15
spec:
  apiKey:
    autoGenerate: true
    jwtRbac: true
  replicas: 3
  version: v1.18.3
status:
  appliedHash: 579d439a1cd1354a
  conditions:
  - Progressing=True HelmReleaseApplied
  - Ready=False ReplicasNotReady
  - Reconciling=True ReplicasNotReady
  endpoint: http://qdrant-vectors.apps.svc.cluster.local:6333
  helmRelease: qdrant-vectors
  observedGeneration: 1
  phase: Pending
  readyReplicas: 0
  replicas: 3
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
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    MIIB7DCCAZKgAwIBAgIUHAH1kWrl+ShuKgBe7LwrBrkMaZ4wCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowHzEdMBsGA1UEAwwUcWRyYW50LWZ1bGwuYXBwcy5zdmMwWTATBgcqhkjOPQIB
    BggqhkjOPQMBBwNCAAQ7JtM4LMQioLA/aTSoHaTBIBdTNALoZO/ft1DLDecSVY3T
    hCAm+anN2beSIb+HzPv4Ba84sf5f+niabKoVae9qo4G5MIG2MB0GA1UdDgQWBBQ4
    nrpW+5MkQ8DZoa2G3cUj86xEwDAMBgNVHRMBAf8EAjAAMA4GA1UdDwEB/wQEAwIH
    gDAdBgNVHSUEFjAUBggrBgEFBQcDAQYIKwYBBQUHAwIwNwYDVR0RBDAwLoIUcWRy
    YW50LWZ1bGwuYXBwcy5zdmOCFioucWRyYW50LWZ1bGwtaGVhZGxlc3MwHwYDVR0j
    BBgwFoAUxnx61zx/ZlOTaxxvS/eBj1OGWeMwCgYIKoZIzj0EAwIDSAAwRQIgVxY/
    Xr+ZYn2zuExGPU5FPuQVXKxwn/2iK2hMGcxm3yACIQDDuLNTP48+PfRo8a9v2GZZ
    N/e0DB6nU7Z9fOSQjnzzsg==
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg/ikVH3ycCiOc2vSW
    klmQnEZN836RnxEikAoa6/aT8lmhRANCAAQ7JtM4LMQioLA/aTSoHaTBIBdTNALo
    ZO/ft1DLDecSVY3ThCAm+anN2beSIb+HzPv4Ba84sf5f+niabKoVae9q
    -----END PRIVATE KEY-----
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: full-tls
  namespace: apps
  uid: 2607f479-4da3-5e5e-9221-878b6b030cfc
type: kubernetes.io/tls
---
apiVersion: v1
data:
  admin: the-api-key-of-the-golden-files-0123456789
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: keys
  namespace: apps
  uid: 4b4c3772-eac3-5282-b3c1-e0fb1ca2b815
---
apiVersion: v1
data:
  api-key: the-api-key-of-the-golden-files-0123456789
  local.yaml: '{"service": {"api_key": "the-api-key-of-the-golden-files-0123456789", "read_only_api_key": "bA5HAVgX2s7BOZz674FzSc8j3QQaNVEF"}}'
  read-only-api-key: bA5HAVgX2s7BOZz674FzSc8j3QQaNVEF
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full-apikey
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: e9de2d16-8392-51f2-8816-8e899c0c5737
type: Opaque
---
apiVersion: v1
data:
  read-only-api-key: bA5HAVgX2s7BOZz674FzSc8j3QQaNVEF
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full-generated-keys
  namespace: apps
  uid: addd7293-8116-5bc3-9745-b20633ac963f
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/irrevocable-tokens: '{"tokens":[{"signedBy":"d94045efdc59ea81","expiresAt":"2026-01-08T00:00:00Z","issuedFor":"d16a51148f0d7d07"}]}'
    sutler.dev/owner: QdrantAccessKey/apps/full/da768ed8-571b-50cb-a081-8db738d41200
    sutler.dev/qdrant-cluster: full
    sutler.dev/record-uid: aafa0060-6db6-57dd-abcf-87c6afa4b453
    sutler.dev/token-ids: ''
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: qdrant-full-token-ae3577eb3813ce29
  namespace: apps
  uid: aafa0060-6db6-57dd-abcf-87c6afa4b453
type: Opaque
---
apiVersion: v1
data:
  api-key: the-api-key-of-the-golden-files-0123456789
  local.yaml: '{"service": {"api_key": "the-api-key-of-the-golden-files-0123456789"}}'
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old-apikey
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: dec4b406-7e69-5471-9ff5-7774f758d5df
type: Opaque
---
apiVersion: v1
data:
  api-key: rYPXsciFfrcfepiRCNeIUWKmbuthbjR0
  local.yaml: '{"service": {"api_key": "rYPXsciFfrcfepiRCNeIUWKmbuthbjR0"}}'
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors-apikey
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: d1e065c7-a69e-55fc-9848-32b947fcbf83
type: Opaque
---
apiVersion: v1
data:
  api-key: rYPXsciFfrcfepiRCNeIUWKmbuthbjR0
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors-generated-keys
  namespace: apps
  uid: ce718c85-fc67-5a5e-9da9-422cb5916259
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantAccessKey/apps/rotated/0014c588-55b4-5827-a6e6-fd133a5751f1
    sutler.dev/qdrant-cluster: vectors
    sutler.dev/record-uid: a2f261b6-de03-5a76-8d0c-6be8fef83d8e
    sutler.dev/token-ids: 5cd65c6a-b2ab-4bf0-8d65-1e8da90ac5ea,efd77b86-1cdb-4ed9-bf5c-37015a36e602
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: qdrant-vectors-token-0c31fd3439b49b8a
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantAccessKey
    name: rotated
    uid: 0014c588-55b4-5827-a6e6-fd133a5751f1
  uid: a2f261b6-de03-5a76-8d0c-6be8fef83d8e
type: Opaque
---
apiVersion: v1
data: {}
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: QdrantAccessKey/apps/reader/fcdecbb6-84fd-5e1a-8f1c-03684752827d
    sutler.dev/qdrant-cluster: vectors
    sutler.dev/record-uid: 08965bee-86c9-548d-9fce-1605424557d4
    sutler.dev/token-ids: 54b4fa5b-27a4-4720-aa5f-afbda2dbf86f
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: qdrant-vectors-token-d93c7b87795fea35
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantAccessKey
    name: reader
    uid: fcdecbb6-84fd-5e1a-8f1c-03684752827d
  uid: 08965bee-86c9-548d-9fce-1605424557d4
type: Opaque
---
apiVersion: v1
data:
  token: jwt:{"access":"r","value_exists":{"collection":"sutler-tokens","matches":[{"key":"id","value":"54b4fa5b-27a4-4720-aa5f-afbda2dbf86f"}]}}.n7yjl5Ur
  url: http://qdrant-vectors.apps.svc.cluster.local:6333
kind: Secret
metadata:
  annotations:
    sutler.dev/issued-for: 62740f163bfb8141
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: QdrantAccessKey/apps/reader/fcdecbb6-84fd-5e1a-8f1c-03684752827d
    sutler.dev/token-id: 54b4fa5b-27a4-4720-aa5f-afbda2dbf86f
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: reader
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantAccessKey
    name: reader
    uid: fcdecbb6-84fd-5e1a-8f1c-03684752827d
  uid: 4f5dd698-091c-5608-8883-6e188e8874b6
type: Opaque
---
apiVersion: v1
data:
  token: jwt:{"access":[{"access":"r","collection":"products"},{"access":"rw","collection":"clicks"}],"exp":1767830400,"sub":"recommender","value_exists":{"collection":"grants","matches":[{"key":"holder","value":"analyst"},{"key":"level","value":2}]}}.7KG2P2_e
  url: https://qdrant-full.apps.svc.cluster.local:6333
kind: Secret
metadata:
  annotations:
    sutler.dev/issued-for: d16a51148f0d7d07
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:00:00Z"}'
    sutler.dev/owner: QdrantAccessKey/apps/full/da768ed8-571b-50cb-a081-8db738d41200
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: recommender
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantAccessKey
    name: full
    uid: da768ed8-571b-50cb-a081-8db738d41200
  uid: 8c81faa9-a191-564e-a161-d3433963e2e4
type: Opaque
---
apiVersion: v1
data:
  token: jwt:{"access":"m","exp":1767312060,"value_exists":{"collection":"sutler-tokens","matches":[{"key":"id","value":"efd77b86-1cdb-4ed9-bf5c-37015a36e602"}]}}.vTfjon90
  url: http://qdrant-vectors.apps.svc.cluster.local:6333
kind: Secret
metadata:
  annotations:
    sutler.dev/issued-for: cc226b62aece68fd
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:01:00Z","rotatedFor":"first","retired":[{"id":"5cd65c6a-b2ab-4bf0-8d65-1e8da90ac5ea","replacedAt":"2026-01-01T00:01:00Z","until":"2026-01-01T01:01:00Z"}]}'
    sutler.dev/owner: QdrantAccessKey/apps/rotated/0014c588-55b4-5827-a6e6-fd133a5751f1
    sutler.dev/token-id: efd77b86-1cdb-4ed9-bf5c-37015a36e602
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: rotated
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantAccessKey
    name: rotated
    uid: 0014c588-55b4-5827-a6e6-fd133a5751f1
  uid: 73187603-b019-57dc-a1b7-276c82571ad1
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 0a4b9dc76d9707cc
    sutler.dev/owner: QdrantCluster/apps/bare/612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  name: qdrant-bare
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: bare
    uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  uid: fc585cf1-2165-5ed6-8c94-d66bc8883c50
spec:
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 6335
    targetPort: 6335
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 29284d8cf043b973
    sutler.dev/owner: QdrantCluster/apps/bare/612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/component: cluster-discovery
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  name: qdrant-bare-headless
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: bare
    uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  uid: 8db41232-e3b0-574d-a0e8-c60dc8f063cb
spec:
  clusterIP: None
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 6335
    targetPort: 6335
  publishNotReadyAddresses: true
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    note: kept
    sutler.dev/applied: bd3c10b0dc1d0e45
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: 86364b3a-4358-5122-9319-2fa257bbd2c2
spec:
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  type: LoadBalancer
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: dbbcc3b94164dd31
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/component: cluster-discovery
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full-headless
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: 1f2b0241-e0fc-5bb9-b4c1-4a2a8094295b
spec:
  clusterIP: None
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 7000
    targetPort: 7000
  publishNotReadyAddresses: true
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 328da2ba5c2df906
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: f9eb9474-c7ec-54e8-9721-e9530bc1854d
spec:
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 6335
    targetPort: 6335
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: bde6247d0960b057
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/component: cluster-discovery
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old-headless
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: d0d2b424-ae94-5786-acfb-515ea18ba8b4
spec:
  clusterIP: None
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 6335
    targetPort: 6335
  publishNotReadyAddresses: true
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 287256ee660e89e1
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: 2ae26b16-faf0-531d-bb5a-6f0f0499acfd
spec:
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 6335
    targetPort: 6335
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: f598e02b21cca65c
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/component: cluster-discovery
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors-headless
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: 73b11503-6549-5e4a-9af3-9dec6074fc05
spec:
  clusterIP: None
  ports:
  - name: http
    port: 6333
    targetPort: 6333
  - name: grpc
    port: 6334
    targetPort: 6334
  - name: p2p
    port: 6335
    targetPort: 6335
  publishNotReadyAddresses: true
  selector:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    sutler.dev/applied: 32b4954af7954f3c
    sutler.dev/owner: QdrantCluster/apps/bare/612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  name: qdrant-bare
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: bare
    uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  uid: a33fd1ef-9374-5d6d-8540-aaee60199f02
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    sutler.dev/applied: 79f33ee1a2df30b9
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: 77954258-f9dc-53e4-9070-7f0964eadb8d
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    sutler.dev/applied: 6f138f4fac19ef25
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: 331e46b0-9d59-5b26-bd1a-00ca77c1ec96
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    sutler.dev/applied: 36713fa6251126ee
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: 29272491-2905-5881-a2ff-c0fc6b817f87
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    sutler.dev/applied: 46693c060e503443
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
    release: prometheus
  name: qdrant-full
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: 9f50b2dd-47b7-5e39-883d-c881cb8e0aef
spec:
  endpoints:
  - authorization:
      credentials:
        key: read-only-api-key
        name: qdrant-full-apikey
      type: Bearer
    interval: 30s
    path: /metrics
    port: http
    scheme: https
    tlsConfig:
      ca:
        secret:
          key: ca.crt
          name: full-tls
      serverName: qdrant-full.apps.svc.cluster.local
  selector:
    matchExpressions:
    - key: app.kubernetes.io/component
      operator: DoesNotExist
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-full
      app.kubernetes.io/name: qdrant
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    sutler.dev/applied: 480797d644fe3d4e
    sutler.dev/owner: QdrantCluster/apps/bare/612c10ce-57a4-5075-a23d-fbf2527314fa
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-bare
    app.kubernetes.io/name: qdrant
  name: qdrant-bare
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: bare
    uid: 612c10ce-57a4-5075-a23d-fbf2527314fa
  uid: fba48815-6692-5bc0-98dd-6e97eb006b34
spec:
  minReadySeconds: 0
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-bare
      app.kubernetes.io/name: qdrant
  serviceName: qdrant-bare-headless
  template:
    metadata:
      annotations:
        checksum/config: aac1a8b55a8592909e8483dd4b48af6146e5e8092153e5b215c4027cdc89b6f0
        sutler.dev/peer-auth: open
        sutler.dev/wire: tls=false peer-tls=false peer-port=6335
      labels:
        app: qdrant
        app.kubernetes.io/instance: qdrant-bare
        app.kubernetes.io/name: qdrant
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - /qdrant/config/initialize.sh
        env:
        - name: QDRANT_INIT_FILE_PATH
          value: /qdrant/init/.qdrant-initialized
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        image: docker.io/qdrant/qdrant:v1.18.3
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - '3'
        name: qdrant
        ports:
        - containerPort: 6333
          name: http
        - containerPort: 6334
          name: grpc
        - containerPort: 6335
          name: p2p
        readinessProbe:
          failureThreshold: 15
          httpGet:
            path: /readyz
            port: 6333
            scheme: HTTP
          periodSeconds: 2
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsGroup: 2000
          runAsNonRoot: true
          runAsUser: 1000
        volumeMounts:
        - mountPath: /qdrant/storage
          name: qdrant-storage
        - mountPath: /qdrant/snapshots
          name: qdrant-snapshots
        - mountPath: /qdrant/init
          name: qdrant-init
        - mountPath: /qdrant/config/initialize.sh
          name: qdrant-config
          subPath: initialize.sh
        - mountPath: /qdrant/config/production.yaml
          name: qdrant-config
          subPath: production.yaml
        - mountPath: /qdrant/cluster
          name: qdrant-config
      enableServiceLinks: false
      securityContext:
        fsGroup: 3000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: qdrant-bare
      volumes:
      - configMap:
          name: qdrant-bare
        name: qdrant-config
      - emptyDir: {}
        name: qdrant-init
      - emptyDir: {}
        name: qdrant-snapshots
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - metadata:
      name: qdrant-storage
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    sutler.dev/applied: 40fa0b4e585b04e5
    sutler.dev/owner: QdrantCluster/apps/full/d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-full
    app.kubernetes.io/name: qdrant
  name: qdrant-full
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: full
    uid: d1bcf5e7-e3bd-5c75-a9d5-cbb9323dccb2
  uid: 129f8bbf-9f74-581e-a25e-a9bea24e9fa9
spec:
  minReadySeconds: 10
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-full
      app.kubernetes.io/name: qdrant
  serviceName: qdrant-full-headless
  template:
    metadata:
      annotations:
        checksum/config: 3c7e7fce549ea74c4d60edd573975abaf70e71828b0880be5c58b0a9b10ec4ca
        checksum/secret: 6c79069fed5f7536c1a689a28d122a2611f4193649eaa69fd27bc35dc415a70b
        checksum/tls: a4ef2c3a2c49732ce931babcdeee9b09985112b4b81741e59d8f2363f4ed8a61
        note: kept
        sutler.dev/peer-auth: requires-key
        sutler.dev/wire: tls=true peer-tls=true peer-port=7000
      labels:
        app: qdrant
        app.kubernetes.io/instance: qdrant-full
        app.kubernetes.io/name: qdrant
        team: search
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - /qdrant/config/initialize.sh
        env:
        - name: QDRANT_INIT_FILE_PATH
          value: /qdrant/init/.qdrant-initialized
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        image: registry.example.com/qdrant:v1.19.0
        imagePullPolicy: Always
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - '3'
        name: qdrant
        ports:
        - containerPort: 6333
          name: http
        - containerPort: 6334
          name: grpc
        - containerPort: 7000
          name: p2p
        readinessProbe:
          failureThreshold: 15
          httpGet:
            path: /readyz
            port: 6333
            scheme: HTTPS
          periodSeconds: 2
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 500m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsGroup: 2000
          runAsNonRoot: true
          runAsUser: 1000
        volumeMounts:
        - mountPath: /qdrant/storage
          name: qdrant-storage
        - mountPath: /qdrant/snapshots
          name: qdrant-snapshots
        - mountPath: /qdrant/init
          name: qdrant-init
        - mountPath: /qdrant/config/initialize.sh
          name: qdrant-config
          subPath: initialize.sh
        - mountPath: /qdrant/config/production.yaml
          name: qdrant-config
          subPath: production.yaml
        - mountPath: /qdrant/cluster
          name: qdrant-config
        - mountPath: /qdrant/config/local.yaml
          name: qdrant-secret
          subPath: local.yaml
        - mountPath: /qdrant/tls
          name: qdrant-tls
      enableServiceLinks: false
      nodeSelector:
        pool: data
      securityContext:
        fsGroup: 3000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: qdrant-full
      tolerations:
      - key: data
        operator: Exists
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app: qdrant
            app.kubernetes.io/instance: qdrant-full
            app.kubernetes.io/name: qdrant
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app: qdrant
            app.kubernetes.io/instance: qdrant-full
            app.kubernetes.io/name: qdrant
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - configMap:
          name: qdrant-full
        name: qdrant-config
      - emptyDir: {}
        name: qdrant-init
      - name: qdrant-secret
        secret:
          secretName: qdrant-full-apikey
      - name: qdrant-tls
        secret:
          secretName: full-tls
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - metadata:
      name: qdrant-storage
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
      storageClassName: fast
  - metadata:
      name: qdrant-snapshots
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    sutler.dev/applied: b77b5e65916a4fd3
    sutler.dev/owner: QdrantCluster/apps/old/8f61125e-60b2-5de7-84c0-7959cafbc9f5
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-old
    app.kubernetes.io/name: qdrant
  name: qdrant-old
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: old
    uid: 8f61125e-60b2-5de7-84c0-7959cafbc9f5
  uid: cdf4c294-62fb-50d0-ad65-14a815a44afb
spec:
  minReadySeconds: 0
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-old
      app.kubernetes.io/name: qdrant
  serviceName: qdrant-old-headless
  template:
    metadata:
      annotations:
        checksum/config: 62acc85118e4d037edeb8ccc83ae8144b6e5cc333f6ca8010bd93e4499a7503b
        checksum/secret: 378a21cc35f6d44f9d5f3c2badfa6fd00eb07d8cc3826d231184b62e071e1177
        sutler.dev/peer-auth: alone
        sutler.dev/wire: tls=false peer-tls=false peer-port=6335
      labels:
        app: qdrant
        app.kubernetes.io/instance: qdrant-old
        app.kubernetes.io/name: qdrant
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - /qdrant/config/initialize.sh
        env:
        - name: QDRANT_INIT_FILE_PATH
          value: /qdrant/init/.qdrant-initialized
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        image: docker.io/qdrant/qdrant:v1.13.6
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - '3'
        name: qdrant
        ports:
        - containerPort: 6333
          name: http
        - containerPort: 6334
          name: grpc
        - containerPort: 6335
          name: p2p
        readinessProbe:
          failureThreshold: 15
          httpGet:
            path: /readyz
            port: 6333
            scheme: HTTP
          periodSeconds: 2
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsGroup: 2000
          runAsNonRoot: true
          runAsUser: 1000
        volumeMounts:
        - mountPath: /qdrant/storage
          name: qdrant-storage
        - mountPath: /qdrant/snapshots
          name: qdrant-snapshots
        - mountPath: /qdrant/init
          name: qdrant-init
        - mountPath: /qdrant/config/initialize.sh
          name: qdrant-config
          subPath: initialize.sh
        - mountPath: /qdrant/config/production.yaml
          name: qdrant-config
          subPath: production.yaml
        - mountPath: /qdrant/cluster
          name: qdrant-config
        - mountPath: /qdrant/config/local.yaml
          name: qdrant-secret
          subPath: local.yaml
      enableServiceLinks: false
      securityContext:
        fsGroup: 3000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: qdrant-old
      volumes:
      - configMap:
          name: qdrant-old
        name: qdrant-config
      - emptyDir: {}
        name: qdrant-init
      - emptyDir: {}
        name: qdrant-snapshots
      - name: qdrant-secret
        secret:
          secretName: qdrant-old-apikey
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - metadata:
      name: qdrant-storage
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    sutler.dev/applied: 579d439a1cd1354a
    sutler.dev/owner: QdrantCluster/apps/vectors/320bc2ef-516c-5a16-82b6-09726e288f15
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app: qdrant
    app.kubernetes.io/instance: qdrant-vectors
    app.kubernetes.io/name: qdrant
  name: qdrant-vectors
  namespace: apps
  ownerReferences:
  - apiVersion: qdrant.io/v1alpha1
    controller: true
    kind: QdrantCluster
    name: vectors
    uid: 320bc2ef-516c-5a16-82b6-09726e288f15
  uid: f320c8b7-7f79-5ee0-98a1-9761808eaa97
spec:
  minReadySeconds: 0
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app: qdrant
      app.kubernetes.io/instance: qdrant-vectors
      app.kubernetes.io/name: qdrant
  serviceName: qdrant-vectors-headless
  template:
    metadata:
      annotations:
        checksum/config: da0c7cc109ad341cfa0338d376cd36ac8c285bccc193b23752fe1f5c049f704c
        checksum/secret: b5805efe2f0cd031da46bd0e423bd101fde3593ccb81dc9968c3fb0b73e99792
        sutler.dev/peer-auth: requires-key
        sutler.dev/wire: tls=false peer-tls=false peer-port=6335
      labels:
        app: qdrant
        app.kubernetes.io/instance: qdrant-vectors
        app.kubernetes.io/name: qdrant
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - /qdrant/config/initialize.sh
        env:
        - name: QDRANT_INIT_FILE_PATH
          value: /qdrant/init/.qdrant-initialized
        - name: POD_IP
          valueFrom:
            fieldRef:
              fieldPath: status.podIP
        image: docker.io/qdrant/qdrant:v1.18.3
        imagePullPolicy: IfNotPresent
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - '3'
        name: qdrant
        ports:
        - containerPort: 6333
          name: http
        - containerPort: 6334
          name: grpc
        - containerPort: 6335
          name: p2p
        readinessProbe:
          failureThreshold: 15
          httpGet:
            path: /readyz
            port: 6333
            scheme: HTTP
          periodSeconds: 2
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsGroup: 2000
          runAsNonRoot: true
          runAsUser: 1000
        volumeMounts:
        - mountPath: /qdrant/storage
          name: qdrant-storage
        - mountPath: /qdrant/snapshots
          name: qdrant-snapshots
        - mountPath: /qdrant/init
          name: qdrant-init
        - mountPath: /qdrant/config/initialize.sh
          name: qdrant-config
          subPath: initialize.sh
        - mountPath: /qdrant/config/production.yaml
          name: qdrant-config
          subPath: production.yaml
        - mountPath: /qdrant/cluster
          name: qdrant-config
        - mountPath: /qdrant/config/local.yaml
          name: qdrant-secret
          subPath: local.yaml
      enableServiceLinks: false
      securityContext:
        fsGroup: 3000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: qdrant-vectors
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app: qdrant
            app.kubernetes.io/instance: qdrant-vectors
            app.kubernetes.io/name: qdrant
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - configMap:
          name: qdrant-vectors
        name: qdrant-config
      - emptyDir: {}
        name: qdrant-init
      - emptyDir: {}
        name: qdrant-snapshots
      - name: qdrant-secret
        secret:
          secretName: qdrant-vectors-apikey
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - metadata:
      name: qdrant-storage
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
