apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata: {name: bare}
spec: {version: v1.18.3}
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata: {name: vectors}
spec: {version: v1.18.3, replicas: 3, apiKey: {autoGenerate: true, jwtRbac: true}}
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata: {name: old}
spec: {version: v1.13.6, cluster: {enabled: false}, apiKey: {secretRef: {name: keys, key: admin}}}
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata: {name: full}
spec:
  version: v1.19.0
  replicas: 2
  image: {repository: registry.example.com/qdrant, pullPolicy: Always}
  resources: {requests: {cpu: 500m}, limits: {memory: 1Gi}}
  persistence: {size: 20Gi, storageClassName: fast, reclaimPolicy: Delete}
  snapshotPersistence: {enabled: true}
  cluster: {p2p: {port: 7000, enableTls: true}}
  service: {type: LoadBalancer, annotations: {note: kept}}
  apiKey: {secretRef: {name: keys, key: admin}, jwtRbac: true}
  readOnlyApiKey: {autoGenerate: true}
  tls: {enabled: true, secretRef: {name: full-tls}}
  metrics: {enabled: true, serviceMonitor: {enabled: true, labels: {release: prometheus}}}
  podAnnotations: {note: kept}
  podLabels: {team: search}
  nodeSelector: {pool: data}
  tolerations: [{key: data, operator: Exists}]
  podDisruptionBudget: {minAvailable: 1}
  topologySpread: {zone: {enabled: true}}
  minReadySeconds: 10
  config: {log_level: WARN, telemetry_disabled: true, service: {enforce_internal_auth: true}}
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata: {name: reader}
spec: {clusterRef: {name: vectors}, access: r}
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata: {name: rotated}
spec: {clusterRef: {name: vectors}, access: m, ttl: 24h}
---
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata: {name: full}
spec:
  clusterRef: {name: full, namespace: apps}
  collections: [{name: products, access: r}, {name: clicks, access: rw}]
  subject: recommender
  ttl: 168h
  renewBefore: 24h
  valueExists: {collection: grants, matches: [{key: holder, value: analyst}, {key: level, value: 2}]}
  secretName: recommender
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData: {admin: the-api-key-of-the-golden-files-0123456789}
---
apiVersion: v1
kind: Secret
metadata: {name: full-tls}
type: kubernetes.io/tls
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
