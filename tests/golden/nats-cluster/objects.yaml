# Written by `./dev golden`. See tests/golden/README.md.
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    sutler.dev/applied: 34b71cd2d66b8794
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full-gateway
  namespace: apps
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
  uid: bd7d799f-70df-570c-a551-f1d3a6509e86
spec:
  dnsNames:
  - full.example.com
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: authority
  privateKey:
    algorithm: ECDSA
    size: 256
  secretName: full-gateway-tls
  usages:
  - digital signature
  - server auth
  - client auth
---
apiVersion: v1
data:
  nats.conf: |
    {
      "http": "0.0.0.0:8222",
      "lame_duck_duration": "2m",
      "lame_duck_grace_period": "10s",
      "listen": "0.0.0.0:4222",
      "pid_file": "/var/run/nats/nats.pid",
      "server_metadata": {
        "config_revision": "0f3a6f8393"
      },
      "server_name": "bare-0"
    }
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 0f3a6f8393
    sutler.dev/applied: f4297ee54b6e7fa5
    sutler.dev/owner: NatsCluster/apps/bare/321522c2-2a65-59f7-8153-145423ffdfff
    sutler.dev/route-authorities: ''
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: bare
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: bare
    cluster.nats.mikluko.io/server: bare-0
  name: bare-0-config
  namespace: apps
  uid: 44922008-56d3-56d0-9d61-fe845a5f2999
---
apiVersion: v1
data:
  nats.conf: |
    {
      "cluster": {
        "listen": "0.0.0.0:6222",
        "name": "full",
        "routes": [
          "nats-route://full-0-0.full-headless.apps.svc:6222",
          "nats-route://full-1-0.full-headless.apps.svc:6222"
        ],
        "tls": {
          "ca_file": "/etc/nats-routes-tls/ca.crt",
          "cert_file": "/etc/nats-routes-tls/tls.crt",
          "key_file": "/etc/nats-routes-tls/tls.key",
          "verify": true
        }
      },
      "gateway": {
        "advertise": "full.example.com:7222",
        "gateways": [
          {
            "name": "west",
            "urls": [
              "tls://west.example.com:7222"
            ]
          }
        ],
        "listen": "0.0.0.0:7222",
        "name": "full",
        "reject_unknown": true,
        "tls": {
          "ca_file": "/etc/nats-gateway-tls/ca.crt",
          "cert_file": "/etc/nats-gateway-tls/tls.crt",
          "key_file": "/etc/nats-gateway-tls/tls.key",
          "verify": true
        }
      },
      "http": "0.0.0.0:8222",
      "jetstream": {
        "domain": "hub",
        "max_file_store": 19193135104,
        "max_memory_store": 134217728,
        "store_dir": "/data/jetstream",
        "sync_interval": "always"
      },
      "lame_duck_duration": "2m",
      "lame_duck_grace_period": "10s",
      "leafnodes": {
        "advertise": "full.example.com:7422",
        "listen": "0.0.0.0:7422",
        "tls": {
          "cert_file": "/etc/nats-leafnodes-tls/tls.crt",
          "key_file": "/etc/nats-leafnodes-tls/tls.key"
        }
      },
      "listen": "0.0.0.0:4222",
      "max_payload": 2097152,
      "mqtt": {
        "listen": "0.0.0.0:1883",
        "tls": {
          "cert_file": "/etc/nats-mqtt-tls/tls.crt",
          "key_file": "/etc/nats-mqtt-tls/tls.key"
        }
      },
      "operator": "jwt:{"jti":"4LFMXYABZEG2OHTO2L22E3WGI3T7P2AYNFFDB32OHLS4PM5GQ7WA","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"main","sub":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","nats":{"system_account":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","type":"operator","version":2}}.D0Fb7Hir",
      "pid_file": "/var/run/nats/nats.pid",
      "resolver": {
        "allow_delete": true,
        "dir": "/data/resolver",
        "type": "full"
      },
      "resolver_preload": {
        "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY": "jwt:{"jti":"2UBKUQ3F6ICDR46DDXYLL33B36D3RT7EMIWLVJXVKH6PIJK6V6CQ","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"system","sub":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","nats":{"type":"account","version":2}}.w_W-_eIS"
      },
      "server_metadata": {
        "config_revision": "3bc1139c60"
      },
      "server_name": "full-0",
      "server_tags": [
        "disk:ssd",
        "zone:a"
      ],
      "system_account": "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY",
      "tls": {
        "cert_file": "/etc/nats-client-tls/tls.crt",
        "key_file": "/etc/nats-client-tls/tls.key"
      },
      "websocket": {
        "allowed_origins": [
          "https://shop.example.com"
        ],
        "listen": "0.0.0.0:8080",
        "no_tls": true
      }
    }
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 3bc1139c60
    sutler.dev/applied: adaf43e50c3b1059
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
    sutler.dev/route-authorities: c8dc592788b836e53c1c4afbba6f0fd3c3a07252
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
    cluster.nats.mikluko.io/server: full-0
  name: full-0-config
  namespace: apps
  uid: 578e7aa3-aedf-50a8-808e-3b9470b87aec
---
apiVersion: v1
data:
  nats.conf: |
    {
      "cluster": {
        "listen": "0.0.0.0:6222",
        "name": "full",
        "routes": [
          "nats-route://full-0-0.full-headless.apps.svc:6222",
          "nats-route://full-1-0.full-headless.apps.svc:6222"
        ],
        "tls": {
          "ca_file": "/etc/nats-routes-tls/ca.crt",
          "cert_file": "/etc/nats-routes-tls/tls.crt",
          "key_file": "/etc/nats-routes-tls/tls.key",
          "verify": true
        }
      },
      "gateway": {
        "advertise": "full.example.com:7222",
        "gateways": [
          {
            "name": "west",
            "urls": [
              "tls://west.example.com:7222"
            ]
          }
        ],
        "listen": "0.0.0.0:7222",
        "name": "full",
        "reject_unknown": true,
        "tls": {
          "ca_file": "/etc/nats-gateway-tls/ca.crt",
          "cert_file": "/etc/nats-gateway-tls/tls.crt",
          "key_file": "/etc/nats-gateway-tls/tls.key",
          "verify": true
        }
      },
      "http": "0.0.0.0:8222",
      "jetstream": {
        "domain": "hub",
        "max_file_store": 19193135104,
        "max_memory_store": 134217728,
        "store_dir": "/data/jetstream",
        "sync_interval": "always"
      },
      "lame_duck_duration": "2m",
      "lame_duck_grace_period": "10s",
      "leafnodes": {
        "advertise": "full.example.com:7422",
        "listen": "0.0.0.0:7422",
        "tls": {
          "cert_file": "/etc/nats-leafnodes-tls/tls.crt",
          "key_file": "/etc/nats-leafnodes-tls/tls.key"
        }
      },
      "listen": "0.0.0.0:4222",
      "max_payload": 2097152,
      "mqtt": {
        "listen": "0.0.0.0:1883",
        "tls": {
          "cert_file": "/etc/nats-mqtt-tls/tls.crt",
          "key_file": "/etc/nats-mqtt-tls/tls.key"
        }
      },
      "operator": "jwt:{"jti":"4LFMXYABZEG2OHTO2L22E3WGI3T7P2AYNFFDB32OHLS4PM5GQ7WA","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"main","sub":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","nats":{"system_account":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","type":"operator","version":2}}.D0Fb7Hir",
      "pid_file": "/var/run/nats/nats.pid",
      "resolver": {
        "allow_delete": true,
        "dir": "/data/resolver",
        "type": "full"
      },
      "resolver_preload": {
        "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY": "jwt:{"jti":"2UBKUQ3F6ICDR46DDXYLL33B36D3RT7EMIWLVJXVKH6PIJK6V6CQ","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"system","sub":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","nats":{"type":"account","version":2}}.w_W-_eIS"
      },
      "server_metadata": {
        "config_revision": "3bc1139c60"
      },
      "server_name": "full-1",
      "server_tags": [
        "disk:ssd",
        "zone:a"
      ],
      "system_account": "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY",
      "tls": {
        "cert_file": "/etc/nats-client-tls/tls.crt",
        "key_file": "/etc/nats-client-tls/tls.key"
      },
      "websocket": {
        "allowed_origins": [
          "https://shop.example.com"
        ],
        "listen": "0.0.0.0:8080",
        "no_tls": true
      }
    }
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 3bc1139c60
    sutler.dev/applied: b453f8bb9025519c
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
    sutler.dev/route-authorities: c8dc592788b836e53c1c4afbba6f0fd3c3a07252
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
    cluster.nats.mikluko.io/server: full-1
  name: full-1-config
  namespace: apps
  uid: 78338c86-5ac2-5fea-bfc1-733fcdd96293
---
apiVersion: v1
data:
  nats.conf: |
    {
      "http": "0.0.0.0:8222",
      "lame_duck_duration": "2m",
      "lame_duck_grace_period": "10s",
      "leafnodes": {
        "remotes": [
          {
            "account": "ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO",
            "credentials": "/etc/nats-config/apps_hub.creds",
            "tls": {
              "ca_file": "/etc/nats-config/apps_hub.ca.crt"
            },
            "urls": [
              "tls://hub.example.com:7422"
            ]
          }
        ]
      },
      "listen": "0.0.0.0:4222",
      "operator": "jwt:{"jti":"4LFMXYABZEG2OHTO2L22E3WGI3T7P2AYNFFDB32OHLS4PM5GQ7WA","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"main","sub":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","nats":{"system_account":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","type":"operator","version":2}}.D0Fb7Hir",
      "pid_file": "/var/run/nats/nats.pid",
      "resolver": {
        "dir": "/data/resolver",
        "type": "cache"
      },
      "resolver_preload": {
        "ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO": "jwt:{"jti":"2CWFZTMCDJF63LOBK44HC2ZLYPZHJTPTVMUNVPR6QEQYWO7HSFHA","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"shop","sub":"ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO","nats":{"type":"account","version":2}}.1W34LYYf",
        "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY": "jwt:{"jti":"2UBKUQ3F6ICDR46DDXYLL33B36D3RT7EMIWLVJXVKH6PIJK6V6CQ","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"system","sub":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","nats":{"type":"account","version":2}}.w_W-_eIS"
      },
      "server_metadata": {
        "config_revision": "b01a38f8c8"
      },
      "server_name": "leaf-0",
      "system_account": "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY"
    }
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: b01a38f8c8
    sutler.dev/applied: 1f159a069d10ae5a
    sutler.dev/owner: NatsCluster/apps/leaf/e6993c4f-d502-590c-a454-775de03bfeb9
    sutler.dev/route-authorities: ''
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: leaf
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: leaf
    cluster.nats.mikluko.io/server: leaf-0
  name: leaf-0-config
  namespace: apps
  uid: 28041230-93c8-5de7-ade3-4fef6f4ca00d
---
apiVersion: v1
data:
  nats.conf: |
    {
      "http": "0.0.0.0:8222",
      "jetstream": {
        "max_file_store": 832149913,
        "store_dir": "/data/jetstream",
        "sync_interval": "always"
      },
      "lame_duck_duration": "2m",
      "lame_duck_grace_period": "10s",
      "listen": "0.0.0.0:4222",
      "pid_file": "/var/run/nats/nats.pid",
      "server_metadata": {
        "config_revision": "c2fd92368e"
      },
      "server_name": "single-0"
    }
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: c2fd92368e
    sutler.dev/applied: 0d168eeabbff5ae5
    sutler.dev/owner: NatsCluster/apps/single/d23f2bf9-812e-5ed1-87e8-2d3241cd390c
    sutler.dev/route-authorities: ''
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: single
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: single
    cluster.nats.mikluko.io/server: single-0
  name: single-0-config
  namespace: apps
  uid: 170602dc-e322-5838-bc80-4ecf71e74438
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsAccountTrust
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: shop
  namespace: apps
  uid: 706879cd-af06-5e8e-bb11-69ec3fb01898
spec:
  jwt: jwt:{"jti":"2CWFZTMCDJF63LOBK44HC2ZLYPZHJTPTVMUNVPR6QEQYWO7HSFHA","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"shop","sub":"ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO","nats":{"type":"account","version":2}}.1W34LYYf
  publicKey: ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  annotations:
    sutler.dev/first-uid: 321522c2-2a65-59f7-8153-145423ffdfff
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - cluster.nats.mikluko.io/jetstream-data
  generation: 1
  name: bare
  namespace: apps
  uid: 321522c2-2a65-59f7-8153-145423ffdfff
spec:
  replicas: 1
  version: 2.15.3
status:
  conditions:
  - Progressing=True Creating
  - Ready=False QuorumUnavailable
  - Reconciling=True QuorumUnavailable
  - Settled=Unknown ObservationFailed
  config:
    appliedBy: Restart
    revision: 0f3a6f8393
  endpoints:
    client: nats://bare.apps.svc:4222
    monitor: http://bare-headless.apps.svc:8222
  observedGeneration: 1
  readyReplicas: 0
  replicas: 1
  servers:
  - name: bare-0
    ready: false
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  annotations:
    sutler.dev/first-uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - cluster.nats.mikluko.io/jetstream-data
  generation: 1
  name: full
  namespace: apps
  uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
spec:
  auth:
    systemCredentials:
      secretKeyRef:
        name: hub
    trustRef:
      name: main
  exporter:
    from:
    - namespaceSelector:
        matchLabels:
          team: monitoring
  gateway:
    advertise: full.example.com:7222
    discovery: Explicit
    remotes:
    - name: full
      url: tls://full.example.com:7222
    - name: west
      url: tls://west.example.com:7222
    service:
      annotations:
        note: kept
      type: LoadBalancer
    tls:
      certManager:
        issuerRef:
          name: authority
  image:
    repository: registry.example.com/nats
  jetstream:
    domain: hub
    limits:
      maxMemoryStore: 128Mi
    syncInterval: always
    volumeClaimTemplate:
      metadata:
        labels:
          backup: daily
      spec:
        resources:
          requests:
            storage: 20Gi
        storageClassName: fast
  leafnodes:
    advertise: full.example.com:7422
    tls:
      secretRef:
        name: full-tls
  maxPayload: 2Mi
  mqtt:
    tls:
      secretRef:
        name: full-tls
  podTemplate:
    metadata:
      annotations:
        note: kept
      labels:
        team: platform
    spec:
      containers:
      - env:
        - name: TZ
          value: UTC
        name: nats
      nodeSelector:
        pool: data
  replicas: 2
  resources:
    limits:
      memory: 1Gi
    requests:
      cpu: 500m
      memory: 256Mi
  serverTags:
    disk: ssd
    zone: a
  tls:
    secretRef:
      name: full-tls
  version: 2.15.3
  websocket:
    allowedOrigins:
    - https://shop.example.com
status:
  certificates:
  - expiresAt: '2035-12-30T00:00:00Z'
    issuedAt: '2025-12-31T23:55:00Z'
    listener: client
    secret: full-tls
  - expiresAt: '2027-01-01T00:00:00Z'
    issuedAt: '2025-12-31T23:55:00Z'
    listener: routes
    secret: full-routes-tls
  - expiresAt: '2035-12-30T00:00:00Z'
    issuedAt: '2025-12-31T23:55:00Z'
    listener: gateway
    secret: full-gateway-tls
  - expiresAt: '2035-12-30T00:00:00Z'
    issuedAt: '2025-12-31T23:55:00Z'
    listener: leafnodes
    secret: full-tls
  - expiresAt: '2035-12-30T00:00:00Z'
    issuedAt: '2025-12-31T23:55:00Z'
    listener: mqtt
    secret: full-tls
  conditions:
  - GatewaysConnected=Unknown ObservationFailed
  - Progressing=True Creating
  - Ready=False QuorumUnavailable
  - Reconciling=True QuorumUnavailable
  - Settled=Unknown ObservationFailed
  config:
    appliedBy: Restart
    revision: 3bc1139c60
  endpoints:
    client: tls://full.apps.svc:4222
    gateway: full.example.com:7222
    monitor: http://full-headless.apps.svc:8222
  gateways:
  - connected: false
    inbound: 0
    name: west
    outbound: 0
  jetstream:
    limits:
      maxFileStore: 18304Mi
      maxMemoryStore: 128Mi
  observedGeneration: 1
  readyReplicas: 0
  replicas: 2
  servers:
  - name: full-0
    ready: false
  - name: full-1
    ready: false
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  annotations:
    sutler.dev/first-uid: e6993c4f-d502-590c-a454-775de03bfeb9
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - cluster.nats.mikluko.io/jetstream-data
  generation: 1
  name: leaf
  namespace: apps
  uid: e6993c4f-d502-590c-a454-775de03bfeb9
spec:
  auth:
    resolver: Cache
    trustRef:
      name: main
  exporter:
    enabled: false
  leafRemotes:
  - connectionRef:
      name: hub
    localAccountTrustRef:
      name: shop
  monitor:
    networkPolicy: false
  replicas: 1
  version: 2.14.2
status:
  conditions:
  - LeafnodesConnected=Unknown ObservationFailed
  - Progressing=True Creating
  - Ready=False QuorumUnavailable
  - Reconciling=True QuorumUnavailable
  - Settled=Unknown ObservationFailed
  config:
    appliedBy: Restart
    revision: b01a38f8c8
  endpoints:
    client: nats://leaf.apps.svc:4222
    monitor: http://leaf-headless.apps.svc:8222
  leafRemotes:
  - account: ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO
    connected: 0
    connectionName: hub
    connectionNamespace: apps
  observedGeneration: 1
  readyReplicas: 0
  replicas: 1
  servers:
  - name: leaf-0
    ready: false
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  annotations:
    sutler.dev/first-uid: d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - cluster.nats.mikluko.io/jetstream-data
  generation: 1
  name: single
  namespace: apps
  uid: d23f2bf9-812e-5ed1-87e8-2d3241cd390c
spec:
  jetstream:
    volumeClaimTemplate:
      spec:
        resources:
          requests:
            storage: 1Gi
  replicas: 1
  version: 2.15.3
status:
  conditions:
  - Progressing=True Creating
  - Ready=False QuorumUnavailable
  - Reconciling=True QuorumUnavailable
  - Settled=Unknown ObservationFailed
  config:
    appliedBy: Restart
    revision: c2fd92368e
  endpoints:
    client: nats://single.apps.svc:4222
    monitor: http://single-headless.apps.svc:8222
  jetstream:
    limits:
      maxFileStore: '832149913'
  observedGeneration: 1
  readyReplicas: 0
  replicas: 1
  servers:
  - name: single-0
    ready: false
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: hub
  namespace: apps
  uid: 1e45b2aa-c9a6-5577-bd72-0b500d7acbc5
spec:
  credentials:
    secretKeyRef:
      name: hub
  servers:
  - tls://hub.example.com:7422
  tls:
    ca:
      secretKeyRef:
        key: ca.crt
        name: hub
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: main
  namespace: apps
  uid: a88e3a38-9543-5044-bfc3-781ca74852e3
spec:
  operatorJWT: jwt:{"jti":"4LFMXYABZEG2OHTO2L22E3WGI3T7P2AYNFFDB32OHLS4PM5GQ7WA","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"main","sub":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","nats":{"system_account":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","type":"operator","version":2}}.D0Fb7Hir
  systemAccountJWT: jwt:{"jti":"2UBKUQ3F6ICDR46DDXYLL33B36D3RT7EMIWLVJXVKH6PIJK6V6CQ","iat":1767225600,"iss":"OAFWLDVUILU2BNU7APJHQVSJWVZBA5SJQ35TBETNXFG6VBDRXKKZI2BI","name":"system","sub":"ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY","nats":{"type":"account","version":2}}.w_W-_eIS
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: cef41eca396a24cb
    sutler.dev/owner: NatsCluster/apps/bare/321522c2-2a65-59f7-8153-145423ffdfff
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: bare
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: bare
  name: bare
  namespace: apps
  uid: ad937621-a636-57ae-977c-9213a50f6dc5
spec:
  ingress:
  - ports:
    - port: 4222
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          cluster.nats.mikluko.io/cluster: bare
    ports:
    - port: 6222
      protocol: TCP
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
    ports:
    - port: 8222
      protocol: TCP
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
    ports:
    - port: 7777
      protocol: TCP
  podSelector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: bare
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 344aeaff42b36ada
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full
  namespace: apps
  uid: 6b10a4ac-81dd-53ef-a1de-fbe0fcc45cf5
spec:
  ingress:
  - ports:
    - port: 4222
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          cluster.nats.mikluko.io/cluster: full
    ports:
    - port: 6222
      protocol: TCP
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
    ports:
    - port: 8222
      protocol: TCP
  - ports:
    - port: 7222
      protocol: TCP
  - ports:
    - port: 7422
      protocol: TCP
  - ports:
    - port: 8080
      protocol: TCP
  - ports:
    - port: 1883
      protocol: TCP
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
    - namespaceSelector:
        matchLabels:
          team: monitoring
    ports:
    - port: 7777
      protocol: TCP
  podSelector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: full
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: bf71e37392a25fc1
    sutler.dev/owner: NatsCluster/apps/single/d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: single
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: single
  name: single
  namespace: apps
  uid: c99fad6b-3c85-5b7e-b249-b827fae30692
spec:
  ingress:
  - ports:
    - port: 4222
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          cluster.nats.mikluko.io/cluster: single
    ports:
    - port: 6222
      protocol: TCP
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
    ports:
    - port: 8222
      protocol: TCP
  - from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
    ports:
    - port: 7777
      protocol: TCP
  podSelector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: single
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 262a869d8fd7d84f
    sutler.dev/owner: NatsCluster/apps/bare/321522c2-2a65-59f7-8153-145423ffdfff
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: bare
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: bare
  name: bare
  namespace: apps
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: bare
    uid: 321522c2-2a65-59f7-8153-145423ffdfff
  uid: a598a6a8-2c29-5fb9-aa98-f7e0a89acd6e
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: bare
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: d23437079bbe1e44
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
  uid: eb344458-ae3d-5b32-a3b8-36bc46f2476e
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: full
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 5486625c41812b70
    sutler.dev/owner: NatsCluster/apps/leaf/e6993c4f-d502-590c-a454-775de03bfeb9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: leaf
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: leaf
  name: leaf
  namespace: apps
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: leaf
    uid: e6993c4f-d502-590c-a454-775de03bfeb9
  uid: 4602cd0c-9498-5408-9279-8cfaf44fff6c
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: leaf
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 8f87e5ce4b17bf1c
    sutler.dev/owner: NatsCluster/apps/single/d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: single
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: single
  name: single
  namespace: apps
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: single
    uid: d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  uid: aa847963-5881-53b4-847e-64a72974a6dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: single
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
    MIIBzDCCAXKgAwIBAgIUQjnS3Dak16uAG20MD/OiU0mSxPQwCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowGzEZMBcGA1UEAwwQZnVsbC5leGFtcGxlLmNvbTBZMBMGByqGSM49AgEGCCqG
    SM49AwEHA0IABEO5Da8bLkqZViXZrTiCjmvuuckgCriwqGFYuqbTwcXMFUYoYuRW
    enM9nXS1DehxYUqjx+kgmxrmX1ihnwFWLzWjgZ0wgZowHQYDVR0OBBYEFAF53Csx
    +k1shXKJWyl4r0aTwmhRMAwGA1UdEwEB/wQCMAAwDgYDVR0PAQH/BAQDAgeAMB0G
    A1UdJQQWMBQGCCsGAQUFBwMBBggrBgEFBQcDAjAbBgNVHREEFDASghBmdWxsLmV4
    YW1wbGUuY29tMB8GA1UdIwQYMBaAFMZ8etc8f2ZTk2scb0v3gY9ThlnjMAoGCCqG
    SM49BAMCA0gAMEUCIQDuiuKE5D6hz3Zv3eJFVlZI6Mu79w03O4OSK/kBXKTolwIg
    Ff1/sHi/wBHFi8cXjg59xrlcOrH1mERTCOWDCgXRoQ8=
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgaLlUUUYkF/KIG1Ou
    n7SsOchzGPM0MUiJqXH2EkWSADyhRANCAARDuQ2vGy5KmVYl2a04go5r7rnJIAq4
    sKhhWLqm08HFzBVGKGLkVnpzPZ10tQ3ocWFKo8fpIJsa5l9YoZ8BVi81
    -----END PRIVATE KEY-----
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: full-gateway-tls
  namespace: apps
  uid: 98157e28-a3b3-5ed9-bae3-4a24e25ed67d
type: kubernetes.io/tls
---
apiVersion: v1
data:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBczCCARmgAwIBAgIULMAi0ecsWRw0dBujvEY2yCeeX5gwCgYIKoZIzj0EAwIw
    FjEUMBIGA1UEAwwLZnVsbCByb3V0ZXMwHhcNMjUxMjMxMjM1NTAwWhcNMzUxMjMw
    MDAwMDAwWjAWMRQwEgYDVQQDDAtmdWxsIHJvdXRlczBZMBMGByqGSM49AgEGCCqG
    SM49AwEHA0IABBAlLSY+4Ss/9YEu2Dgpb+rxeu71EDoKU+2umRYXfx6bAjczg3q3
    or7kdjqE8uoYgBY3DRzQC3914VmQ33GYZlmjRTBDMB0GA1UdDgQWBBTI3FkniLg2
    5TwcSvu6bw/Tw6ByUjASBgNVHRMBAf8ECDAGAQH/AgEAMA4GA1UdDwEB/wQEAwIB
    hjAKBggqhkjOPQQDAgNIADBFAiBv3Jt8fEQWvW4UrJdReVMKjJruO9KBnY07VOf1
    3yAe+QIhAK8RAfF/ZedTNdqpkXa+q3E6Lsurgsu952rWtpvl8QNv
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgJxApwVEqmRfnlRRB
    izczwUrFtjd5Vg/evG7ijm0Q3dKhRANCAAQQJS0mPuErP/WBLtg4KW/q8Xru9RA6
    ClPtrpkWF38emwI3M4N6t6K+5HY6hPLqGIAWNw0c0At/deFZkN9xmGZZ
    -----END PRIVATE KEY-----
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full-routes-ca
  namespace: apps
  uid: ee6fb95f-044c-5622-93df-e2c4e67c397e
type: kubernetes.io/tls
---
apiVersion: v1
data:
  ca.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBczCCARmgAwIBAgIULMAi0ecsWRw0dBujvEY2yCeeX5gwCgYIKoZIzj0EAwIw
    FjEUMBIGA1UEAwwLZnVsbCByb3V0ZXMwHhcNMjUxMjMxMjM1NTAwWhcNMzUxMjMw
    MDAwMDAwWjAWMRQwEgYDVQQDDAtmdWxsIHJvdXRlczBZMBMGByqGSM49AgEGCCqG
    SM49AwEHA0IABBAlLSY+4Ss/9YEu2Dgpb+rxeu71EDoKU+2umRYXfx6bAjczg3q3
    or7kdjqE8uoYgBY3DRzQC3914VmQ33GYZlmjRTBDMB0GA1UdDgQWBBTI3FkniLg2
    5TwcSvu6bw/Tw6ByUjASBgNVHRMBAf8ECDAGAQH/AgEAMA4GA1UdDwEB/wQEAwIB
    hjAKBggqhkjOPQQDAgNIADBFAiBv3Jt8fEQWvW4UrJdReVMKjJruO9KBnY07VOf1
    3yAe+QIhAK8RAfF/ZedTNdqpkXa+q3E6Lsurgsu952rWtpvl8QNv
    -----END CERTIFICATE-----
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    MIICCDCCAa+gAwIBAgIUZAv2fKO8gU2e91dL08GLks20BZgwCgYIKoZIzj0EAwIw
    FjEUMBIGA1UEAwwLZnVsbCByb3V0ZXMwHhcNMjUxMjMxMjM1NTAwWhcNMjcwMTAx
    MDAwMDAwWjAjMSEwHwYDVQQDDBgqLmZ1bGwtaGVhZGxlc3MuYXBwcy5zdmMwWTAT
    BgcqhkjOPQIBBggqhkjOPQMBBwNCAARzRuQZp0RaqOfaV9eBmtJDWmTbygBTXHmY
    X5rWREZmCPTiOUc/jU5QnbF8Azuip8I8bM65nGgq4BSSomvN2Zgyo4HNMIHKMB0G
    A1UdDgQWBBS4T6NafXKJqdiiiXCjaf0R2z6tezAMBgNVHRMBAf8EAjAAMA4GA1Ud
    DwEB/wQEAwIHgDAdBgNVHSUEFjAUBggrBgEFBQcDAQYIKwYBBQUHAwIwSwYDVR0R
    BEQwQoIYKi5mdWxsLWhlYWRsZXNzLmFwcHMuc3ZjgiYqLmZ1bGwtaGVhZGxlc3Mu
    YXBwcy5zdmMuY2x1c3Rlci5sb2NhbDAfBgNVHSMEGDAWgBTI3FkniLg25TwcSvu6
    bw/Tw6ByUjAKBggqhkjOPQQDAgNHADBEAiBXcOfrVV8LGaDmn1PmQF8GzlsDR+4T
    B91YPIyNtdL7/QIgNUpyMQ3jLCRbqXfq6yHiHDttaoHignGtG+byQ5BhiEI=
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgr+yp/yhZsFvdfUVJ
    S0qyntrwyPKzWW2gT2BP3DFSd2ChRANCAARzRuQZp0RaqOfaV9eBmtJDWmTbygBT
    XHmYX5rWREZmCPTiOUc/jU5QnbF8Azuip8I8bM65nGgq4BSSomvN2Zgy
    -----END PRIVATE KEY-----
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full-routes-tls
  namespace: apps
  uid: c6cbd5d9-6dd7-54b6-9288-799c97667b68
type: kubernetes.io/tls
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
    MIIB2TCCAX6gAwIBAgIUCXKtrYz5YI7VqjckPc5F9tKGL5UwCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowGDEWMBQGA1UEAwwNZnVsbC5hcHBzLnN2YzBZMBMGByqGSM49AgEGCCqGSM49
    AwEHA0IABPP7G+LAA7M4n3UFUcDPSKAKL6co6VY5r6YXtKYLDVs7Di6yQlxbCA4Q
    9UorhZ5JPWCok9uYxfOrE/QasAjhLLajgawwgakwHQYDVR0OBBYEFOST7WucYqlH
    s2ofLSyd0h1smtaMMAwGA1UdEwEB/wQCMAAwDgYDVR0PAQH/BAQDAgeAMB0GA1Ud
    JQQWMBQGCCsGAQUFBwMBBggrBgEFBQcDAjAqBgNVHREEIzAhgg1mdWxsLmFwcHMu
    c3ZjghBmdWxsLmV4YW1wbGUuY29tMB8GA1UdIwQYMBaAFMZ8etc8f2ZTk2scb0v3
    gY9ThlnjMAoGCCqGSM49BAMCA0kAMEYCIQCKO83Iud+hDxAXAXf2YEV9MQz78Ys/
    roQlVvB4xaVFPAIhALC21S7CMEiLi2WAF+4QJapLdR+mAYu+Mz3j3jmFN3jh
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgVwbu8T8+5SsuPd8J
    +S3bszWRtkrWGqSImalnaZH6KbWhRANCAATz+xviwAOzOJ91BVHAz0igCi+nKOlW
    Oa+mF7SmCw1bOw4uskJcWwgOEPVKK4WeST1gqJPbmMXzqxP0GrAI4Sy2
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
  user.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"7OJ4XZUVC4MEFF3J4PNGISCPKOIVB2NV7WCKX3RXJCT42726HBMQ","iat":1767225600,"iss":"ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO","name":"leaf","sub":"UBMHEUZOHTVONBATBXZMYMU62APWJSW4NGUNTGJEOR2WZMXSV6GTCFF7","nats":{"data":-1,"issuer_account":"ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO","payload":-1,"pub":{},"sub":{},"subs":-1,"type":"user","version":2}}.vsuziS2q
    ------END NATS USER JWT------

    -----BEGIN USER NKEY SEED-----
    SUAGQOKKY4ZHEX2TYUOVPM7LQYCH2UQ2U62RNWJW6RGMSGEYVRUQ6S5IIE
    ------END USER NKEY SEED------
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: hub
  namespace: apps
  uid: 56396f22-f895-5526-b89c-544fddbab055
---
apiVersion: v1
data:
  apps_hub.ca.crt: |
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
  apps_hub.creds: |
    -----BEGIN NATS USER JWT-----
    jwt:{"jti":"7OJ4XZUVC4MEFF3J4PNGISCPKOIVB2NV7WCKX3RXJCT42726HBMQ","iat":1767225600,"iss":"ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO","name":"leaf","sub":"UBMHEUZOHTVONBATBXZMYMU62APWJSW4NGUNTGJEOR2WZMXSV6GTCFF7","nats":{"data":-1,"issuer_account":"ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO","payload":-1,"pub":{},"sub":{},"subs":-1,"type":"user","version":2}}.vsuziS2q
    ------END NATS USER JWT------

    The seed below is this user's private key. Keep this file secret.

    -----BEGIN USER NKEY SEED-----
    SUAGQOKKY4ZHEX2TYUOVPM7LQYCH2UQ2U62RNWJW6RGMSGEYVRUQ6S5IIE
    ------END USER NKEY SEED------
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/owner: NatsCluster/apps/leaf/e6993c4f-d502-590c-a454-775de03bfeb9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: leaf
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: leaf
  name: leaf-leaf-remotes
  namespace: apps
  uid: 1ef2dd74-2580-553a-a8d9-5d5089032465
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 486cdb953764e970
    sutler.dev/owner: NatsCluster/apps/bare/321522c2-2a65-59f7-8153-145423ffdfff
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: bare
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: bare
  name: bare
  namespace: apps
  uid: 7f118848-4fde-5ddc-8e2a-f991ca6221ad
spec:
  ports:
  - name: client
    port: 4222
    targetPort: client
  selector:
    cluster.nats.mikluko.io/cluster: bare
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 1d33ab2fa9b6536e
    sutler.dev/owner: NatsCluster/apps/bare/321522c2-2a65-59f7-8153-145423ffdfff
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: bare
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: bare
  name: bare-headless
  namespace: apps
  uid: ce75bfbe-556a-5cd2-b2c7-0f47dfe95552
spec:
  clusterIP: None
  ports:
  - name: client
    port: 4222
    targetPort: client
  - name: route
    port: 6222
    targetPort: route
  - name: monitor
    port: 8222
    targetPort: monitor
  - name: metrics
    port: 7777
    targetPort: metrics
  publishNotReadyAddresses: true
  selector:
    cluster.nats.mikluko.io/cluster: bare
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 288882c52d795327
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full
  namespace: apps
  uid: a5c2835b-2f9f-539b-82fe-05bfca245514
spec:
  ports:
  - name: client
    port: 4222
    targetPort: client
  - name: websocket
    port: 8080
    targetPort: websocket
  - name: mqtt
    port: 1883
    targetPort: mqtt
  selector:
    cluster.nats.mikluko.io/cluster: full
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    note: kept
    sutler.dev/applied: aa67b4e80047b5de
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full-gateway
  namespace: apps
  uid: ba117086-f4b8-51e7-b6aa-3c52029a356a
spec:
  ports:
  - name: gateway
    port: 7222
    targetPort: gateway
  publishNotReadyAddresses: true
  selector:
    cluster.nats.mikluko.io/cluster: full
  type: LoadBalancer
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 8cbf6558ec2ee10c
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full-headless
  namespace: apps
  uid: 36dec284-1b1c-5ef5-bffe-0ab04b611417
spec:
  clusterIP: None
  ports:
  - name: client
    port: 4222
    targetPort: client
  - name: route
    port: 6222
    targetPort: route
  - name: monitor
    port: 8222
    targetPort: monitor
  - name: gateway
    port: 7222
    targetPort: gateway
  - name: metrics
    port: 7777
    targetPort: metrics
  publishNotReadyAddresses: true
  selector:
    cluster.nats.mikluko.io/cluster: full
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 9a5850d230dba1ff
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
  name: full-leafnodes
  namespace: apps
  uid: 972e5591-7f84-5386-9bdf-d7cf46d0d07b
spec:
  ports:
  - name: leafnodes
    port: 7422
    targetPort: leafnodes
  selector:
    cluster.nats.mikluko.io/cluster: full
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: e6680ee12b224168
    sutler.dev/owner: NatsCluster/apps/leaf/e6993c4f-d502-590c-a454-775de03bfeb9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: leaf
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: leaf
  name: leaf
  namespace: apps
  uid: 5db9d66c-bbad-52f3-8668-d802b0925f20
spec:
  ports:
  - name: client
    port: 4222
    targetPort: client
  selector:
    cluster.nats.mikluko.io/cluster: leaf
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: fe8748c091a9b2d8
    sutler.dev/owner: NatsCluster/apps/leaf/e6993c4f-d502-590c-a454-775de03bfeb9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: leaf
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: leaf
  name: leaf-headless
  namespace: apps
  uid: 72eaf388-1916-5d61-a985-8a36a5f14210
spec:
  clusterIP: None
  ports:
  - name: client
    port: 4222
    targetPort: client
  - name: route
    port: 6222
    targetPort: route
  - name: monitor
    port: 8222
    targetPort: monitor
  publishNotReadyAddresses: true
  selector:
    cluster.nats.mikluko.io/cluster: leaf
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: 3b70d866cf57429e
    sutler.dev/owner: NatsCluster/apps/single/d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: single
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: single
  name: single
  namespace: apps
  uid: e13a3eae-bd8c-5ff4-863a-91c976292f93
spec:
  ports:
  - name: client
    port: 4222
    targetPort: client
  selector:
    cluster.nats.mikluko.io/cluster: single
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    sutler.dev/applied: ad7c281bebe6ee83
    sutler.dev/owner: NatsCluster/apps/single/d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: single
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: single
  name: single-headless
  namespace: apps
  uid: 16510057-564b-56de-9a70-9a3652405cfb
spec:
  clusterIP: None
  ports:
  - name: client
    port: 4222
    targetPort: client
  - name: route
    port: 6222
    targetPort: route
  - name: monitor
    port: 8222
    targetPort: monitor
  - name: metrics
    port: 7777
    targetPort: metrics
  publishNotReadyAddresses: true
  selector:
    cluster.nats.mikluko.io/cluster: single
  type: ClusterIP
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-revision: 0f3a6f8393
    cluster.nats.mikluko.io/spec-digest: 8e6e3c29a8
    sutler.dev/owner: NatsCluster/apps/bare/321522c2-2a65-59f7-8153-145423ffdfff
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: bare
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: bare
    cluster.nats.mikluko.io/server: bare-0
  name: bare-0
  namespace: apps
  uid: c9fd9c61-91a1-5610-aef2-8dd9832a502f
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: bare
      cluster.nats.mikluko.io/server: bare-0
  serviceName: bare-headless
  template:
    metadata:
      annotations:
        cluster.nats.mikluko.io/config-revision: 0f3a6f8393
        sutler.dev/start: '1'
      labels:
        app.kubernetes.io/instance: bare
        app.kubernetes.io/managed-by: cluster-controller
        app.kubernetes.io/name: nats
        cluster.nats.mikluko.io/cluster: bare
        cluster.nats.mikluko.io/server: bare-0
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  cluster.nats.mikluko.io/cluster: bare
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --config
        - /etc/nats-config/nats.conf
        env:
        - name: SSL_CERT_FILE
          value: /etc/nats-config/authorities.pem
        image: docker.io/library/nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - nats-server
              - --signal
              - ldm=/var/run/nats/nats.pid
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 30
          timeoutSeconds: 5
        name: nats
        ports:
        - containerPort: 4222
          name: client
        - containerPort: 6222
          name: route
        - containerPort: 8222
          name: monitor
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-server-only=true
            port: monitor
          periodSeconds: 10
          timeoutSeconds: 5
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 450
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 2
          timeoutSeconds: 5
        volumeMounts:
        - mountPath: /etc/nats-config
          name: config
          readOnly: true
        - mountPath: /var/run/nats
          name: pid
      - args:
        - -port=7777
        - -connz
        - -routez
        - -subz
        - -varz
        - -healthz
        - -jsz=all
        - http://localhost:8222
        image: docker.io/natsio/prometheus-nats-exporter:0.20.2
        name: exporter
        ports:
        - containerPort: 7777
          name: metrics
        resources:
          limits:
            cpu: 100m
            memory: 128Mi
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 300
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: bare-0-config
          - secret:
              name: bare-leaf-remotes
              optional: true
      - emptyDir: {}
        name: pid
  volumeClaimTemplates: []
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-revision: 3bc1139c60
    cluster.nats.mikluko.io/spec-digest: 2a5248b79e
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
    cluster.nats.mikluko.io/server: full-0
  name: full-0
  namespace: apps
  uid: c8eb8e0e-0a80-5ac8-a8c8-253211afdb45
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: full
      cluster.nats.mikluko.io/server: full-0
  serviceName: full-headless
  template:
    metadata:
      annotations:
        cluster.nats.mikluko.io/config-revision: 3bc1139c60
        note: kept
        sutler.dev/start: '1'
      labels:
        app.kubernetes.io/instance: full
        app.kubernetes.io/managed-by: cluster-controller
        app.kubernetes.io/name: nats
        cluster.nats.mikluko.io/cluster: full
        cluster.nats.mikluko.io/server: full-0
        team: platform
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  cluster.nats.mikluko.io/cluster: full
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --config
        - /etc/nats-config/nats.conf
        env:
        - name: GOMEMLIMIT
          value: '966367641'
        - name: SSL_CERT_FILE
          value: /etc/nats-config/authorities.pem
        - name: TZ
          value: UTC
        image: registry.example.com/nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - nats-server
              - --signal
              - ldm=/var/run/nats/nats.pid
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 30
          timeoutSeconds: 5
        name: nats
        ports:
        - containerPort: 4222
          name: client
        - containerPort: 6222
          name: route
        - containerPort: 8222
          name: monitor
        - containerPort: 7222
          name: gateway
        - containerPort: 7422
          name: leafnodes
        - containerPort: 8080
          name: websocket
        - containerPort: 1883
          name: mqtt
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-server-only=true
            port: monitor
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 450
          httpGet:
            path: /healthz?js-meta-only=true
            port: monitor
          periodSeconds: 2
          timeoutSeconds: 5
        volumeMounts:
        - mountPath: /etc/nats-config
          name: config
          readOnly: true
        - mountPath: /var/run/nats
          name: pid
        - mountPath: /data
          name: data
        - mountPath: /etc/nats-client-tls
          name: client-tls
          readOnly: true
        - mountPath: /etc/nats-gateway-tls
          name: gateway-tls
          readOnly: true
        - mountPath: /etc/nats-leafnodes-tls
          name: leafnodes-tls
          readOnly: true
        - mountPath: /etc/nats-mqtt-tls
          name: mqtt-tls
          readOnly: true
        - mountPath: /etc/nats-routes-tls
          name: routes-tls
          readOnly: true
      - args:
        - -port=7777
        - -connz
        - -routez
        - -subz
        - -varz
        - -healthz
        - -jsz=all
        - http://localhost:8222
        image: docker.io/natsio/prometheus-nats-exporter:0.20.2
        name: exporter
        ports:
        - containerPort: 7777
          name: metrics
        resources:
          limits:
            cpu: 100m
            memory: 128Mi
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
      nodeSelector:
        pool: data
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 300
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: full-0-config
          - secret:
              name: full-leaf-remotes
              optional: true
      - emptyDir: {}
        name: pid
      - name: client-tls
        secret:
          secretName: full-tls
      - name: gateway-tls
        secret:
          secretName: full-gateway-tls
      - name: leafnodes-tls
        secret:
          secretName: full-tls
      - name: mqtt-tls
        secret:
          secretName: full-tls
      - name: routes-tls
        secret:
          secretName: full-routes-tls
  volumeClaimTemplates:
  - metadata:
      labels:
        backup: daily
        cluster.nats.mikluko.io/cluster: full
        cluster.nats.mikluko.io/server: full-0
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
      storageClassName: fast
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-revision: 3bc1139c60
    cluster.nats.mikluko.io/spec-digest: 2a5248b79e
    sutler.dev/owner: NatsCluster/apps/full/2328a559-c28d-5541-b8f0-8c6e4a616491
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: full
    cluster.nats.mikluko.io/server: full-1
  name: full-1
  namespace: apps
  uid: 9dfd2248-0c29-5085-919f-104c1714e788
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: full
      cluster.nats.mikluko.io/server: full-1
  serviceName: full-headless
  template:
    metadata:
      annotations:
        cluster.nats.mikluko.io/config-revision: 3bc1139c60
        note: kept
        sutler.dev/start: '1'
      labels:
        app.kubernetes.io/instance: full
        app.kubernetes.io/managed-by: cluster-controller
        app.kubernetes.io/name: nats
        cluster.nats.mikluko.io/cluster: full
        cluster.nats.mikluko.io/server: full-1
        team: platform
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  cluster.nats.mikluko.io/cluster: full
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --config
        - /etc/nats-config/nats.conf
        env:
        - name: GOMEMLIMIT
          value: '966367641'
        - name: SSL_CERT_FILE
          value: /etc/nats-config/authorities.pem
        - name: TZ
          value: UTC
        image: registry.example.com/nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - nats-server
              - --signal
              - ldm=/var/run/nats/nats.pid
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 30
          timeoutSeconds: 5
        name: nats
        ports:
        - containerPort: 4222
          name: client
        - containerPort: 6222
          name: route
        - containerPort: 8222
          name: monitor
        - containerPort: 7222
          name: gateway
        - containerPort: 7422
          name: leafnodes
        - containerPort: 8080
          name: websocket
        - containerPort: 1883
          name: mqtt
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-server-only=true
            port: monitor
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 450
          httpGet:
            path: /healthz?js-meta-only=true
            port: monitor
          periodSeconds: 2
          timeoutSeconds: 5
        volumeMounts:
        - mountPath: /etc/nats-config
          name: config
          readOnly: true
        - mountPath: /var/run/nats
          name: pid
        - mountPath: /data
          name: data
        - mountPath: /etc/nats-client-tls
          name: client-tls
          readOnly: true
        - mountPath: /etc/nats-gateway-tls
          name: gateway-tls
          readOnly: true
        - mountPath: /etc/nats-leafnodes-tls
          name: leafnodes-tls
          readOnly: true
        - mountPath: /etc/nats-mqtt-tls
          name: mqtt-tls
          readOnly: true
        - mountPath: /etc/nats-routes-tls
          name: routes-tls
          readOnly: true
      - args:
        - -port=7777
        - -connz
        - -routez
        - -subz
        - -varz
        - -healthz
        - -jsz=all
        - http://localhost:8222
        image: docker.io/natsio/prometheus-nats-exporter:0.20.2
        name: exporter
        ports:
        - containerPort: 7777
          name: metrics
        resources:
          limits:
            cpu: 100m
            memory: 128Mi
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
      nodeSelector:
        pool: data
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 300
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: full-1-config
          - secret:
              name: full-leaf-remotes
              optional: true
      - emptyDir: {}
        name: pid
      - name: client-tls
        secret:
          secretName: full-tls
      - name: gateway-tls
        secret:
          secretName: full-gateway-tls
      - name: leafnodes-tls
        secret:
          secretName: full-tls
      - name: mqtt-tls
        secret:
          secretName: full-tls
      - name: routes-tls
        secret:
          secretName: full-routes-tls
  volumeClaimTemplates:
  - metadata:
      labels:
        backup: daily
        cluster.nats.mikluko.io/cluster: full
        cluster.nats.mikluko.io/server: full-1
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
      storageClassName: fast
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-revision: b01a38f8c8
    cluster.nats.mikluko.io/spec-digest: 2bff01c4a0
    sutler.dev/owner: NatsCluster/apps/leaf/e6993c4f-d502-590c-a454-775de03bfeb9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: leaf
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: leaf
    cluster.nats.mikluko.io/server: leaf-0
  name: leaf-0
  namespace: apps
  uid: 91d830ad-ed6e-5b4c-a9aa-28bb5e702eb0
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: leaf
      cluster.nats.mikluko.io/server: leaf-0
  serviceName: leaf-headless
  template:
    metadata:
      annotations:
        cluster.nats.mikluko.io/config-revision: b01a38f8c8
        sutler.dev/start: '1'
      labels:
        app.kubernetes.io/instance: leaf
        app.kubernetes.io/managed-by: cluster-controller
        app.kubernetes.io/name: nats
        cluster.nats.mikluko.io/cluster: leaf
        cluster.nats.mikluko.io/server: leaf-0
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  cluster.nats.mikluko.io/cluster: leaf
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --config
        - /etc/nats-config/nats.conf
        env:
        - name: SSL_CERT_FILE
          value: /etc/nats-config/authorities.pem
        image: docker.io/library/nats:2.14.2
        lifecycle:
          preStop:
            exec:
              command:
              - nats-server
              - --signal
              - ldm=/var/run/nats/nats.pid
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 30
          timeoutSeconds: 5
        name: nats
        ports:
        - containerPort: 4222
          name: client
        - containerPort: 6222
          name: route
        - containerPort: 8222
          name: monitor
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-server-only=true
            port: monitor
          periodSeconds: 10
          timeoutSeconds: 5
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 450
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 2
          timeoutSeconds: 5
        volumeMounts:
        - mountPath: /etc/nats-config
          name: config
          readOnly: true
        - mountPath: /var/run/nats
          name: pid
        - mountPath: /data
          name: data
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 300
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: leaf-0-config
          - secret:
              name: leaf-leaf-remotes
              optional: true
      - emptyDir: {}
        name: pid
      - emptyDir: {}
        name: data
  volumeClaimTemplates: []
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cluster.nats.mikluko.io/config-revision: c2fd92368e
    cluster.nats.mikluko.io/spec-digest: 64dcd940dc
    sutler.dev/owner: NatsCluster/apps/single/d23f2bf9-812e-5ed1-87e8-2d3241cd390c
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: single
    app.kubernetes.io/managed-by: cluster-controller
    app.kubernetes.io/name: nats
    cluster.nats.mikluko.io/cluster: single
    cluster.nats.mikluko.io/server: single-0
  name: single-0
  namespace: apps
  uid: d115d7fe-636e-5a45-8e08-e2a22a27a5cc
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      cluster.nats.mikluko.io/cluster: single
      cluster.nats.mikluko.io/server: single-0
  serviceName: single-headless
  template:
    metadata:
      annotations:
        cluster.nats.mikluko.io/config-revision: c2fd92368e
        sutler.dev/start: '1'
      labels:
        app.kubernetes.io/instance: single
        app.kubernetes.io/managed-by: cluster-controller
        app.kubernetes.io/name: nats
        cluster.nats.mikluko.io/cluster: single
        cluster.nats.mikluko.io/server: single-0
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  cluster.nats.mikluko.io/cluster: single
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --config
        - /etc/nats-config/nats.conf
        env:
        - name: SSL_CERT_FILE
          value: /etc/nats-config/authorities.pem
        image: docker.io/library/nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - nats-server
              - --signal
              - ldm=/var/run/nats/nats.pid
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 30
          timeoutSeconds: 5
        name: nats
        ports:
        - containerPort: 4222
          name: client
        - containerPort: 6222
          name: route
        - containerPort: 8222
          name: monitor
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz?js-server-only=true
            port: monitor
          periodSeconds: 10
          timeoutSeconds: 5
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 450
          httpGet:
            path: /healthz?js-enabled-only=true
            port: monitor
          periodSeconds: 2
          timeoutSeconds: 5
        volumeMounts:
        - mountPath: /etc/nats-config
          name: config
          readOnly: true
        - mountPath: /var/run/nats
          name: pid
        - mountPath: /data
          name: data
      - args:
        - -port=7777
        - -connz
        - -routez
        - -subz
        - -varz
        - -healthz
        - -jsz=all
        - http://localhost:8222
        image: docker.io/natsio/prometheus-nats-exporter:0.20.2
        name: exporter
        ports:
        - containerPort: 7777
          name: metrics
        resources:
          limits:
            cpu: 100m
            memory: 128Mi
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 300
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: single-0-config
          - secret:
              name: single-leaf-remotes
              optional: true
      - emptyDir: {}
        name: pid
  volumeClaimTemplates:
  - metadata:
      labels:
        cluster.nats.mikluko.io/cluster: single
        cluster.nats.mikluko.io/server: single-0
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
