# What version 0.1.0 stored. Never edit this file.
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
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 0f3a6f8393
    sutler.dev/applied: 3b858b8f4d525696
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: bare
    uid: 321522c2-2a65-59f7-8153-145423ffdfff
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
        "max_file_store": 20401094656,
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
      "operator": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI0TEZNWFlBQlpFRzJPSFRPMkwyMkUzV0dJM1Q3UDJBWU5GRkRCMzJPSExTNFBNNUdRN1dBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0FGV0xEVlVJTFUyQk5VN0FQSkhRVlNKV1ZaQkE1U0pRMzVUQkVUTlhGRzZWQkRSWEtLWkkyQkkiLCJuYXRzIjp7InN5c3RlbV9hY2NvdW50IjoiQUNJU0JHRDQ3NkFUV1RWQVRDUU9WUlNYUUxBS1g1QkFTUTNYVUhPMlo1UVQyS0pXQVBMUzNGTFkiLCJ0eXBlIjoib3BlcmF0b3IiLCJ2ZXJzaW9uIjoyfX0.D0Fb7HirLofKCWPc-rJWYXClA6Z--NTjFqK14pM8j3zrTb3jqCGSADmISQX7jbkIs69q-cizGVhIzHtEII_DCw",
      "pid_file": "/var/run/nats/nats.pid",
      "resolver": {
        "allow_delete": true,
        "dir": "/data/resolver",
        "type": "full"
      },
      "resolver_preload": {
        "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyVUJLVVEzRjZJQ0RSNDZERFhZTEwzM0IzNkQzUlQ3RU1JV0xWSlhWS0g2UElKSzZWNkNRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBQ0lTQkdENDc2QVRXVFZBVENRT1ZSU1hRTEFLWDVCQVNRM1hVSE8yWjVRVDJLSldBUExTM0ZMWSIsIm5hdHMiOnsidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.w_W-_eISAUtioBowBEY6j0-nRpdoxDKyKzIEIMtFPN5sbSv6CFS1o65qGUc_tqFL_tZd2A4ctfcYSsRIbHAUBg"
      },
      "server_metadata": {
        "config_revision": "31f8f8f1c6"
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
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 31f8f8f1c6
    sutler.dev/applied: dd4d6e65ed738116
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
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
        "max_file_store": 20401094656,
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
      "operator": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI0TEZNWFlBQlpFRzJPSFRPMkwyMkUzV0dJM1Q3UDJBWU5GRkRCMzJPSExTNFBNNUdRN1dBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0FGV0xEVlVJTFUyQk5VN0FQSkhRVlNKV1ZaQkE1U0pRMzVUQkVUTlhGRzZWQkRSWEtLWkkyQkkiLCJuYXRzIjp7InN5c3RlbV9hY2NvdW50IjoiQUNJU0JHRDQ3NkFUV1RWQVRDUU9WUlNYUUxBS1g1QkFTUTNYVUhPMlo1UVQyS0pXQVBMUzNGTFkiLCJ0eXBlIjoib3BlcmF0b3IiLCJ2ZXJzaW9uIjoyfX0.D0Fb7HirLofKCWPc-rJWYXClA6Z--NTjFqK14pM8j3zrTb3jqCGSADmISQX7jbkIs69q-cizGVhIzHtEII_DCw",
      "pid_file": "/var/run/nats/nats.pid",
      "resolver": {
        "allow_delete": true,
        "dir": "/data/resolver",
        "type": "full"
      },
      "resolver_preload": {
        "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyVUJLVVEzRjZJQ0RSNDZERFhZTEwzM0IzNkQzUlQ3RU1JV0xWSlhWS0g2UElKSzZWNkNRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBQ0lTQkdENDc2QVRXVFZBVENRT1ZSU1hRTEFLWDVCQVNRM1hVSE8yWjVRVDJLSldBUExTM0ZMWSIsIm5hdHMiOnsidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.w_W-_eISAUtioBowBEY6j0-nRpdoxDKyKzIEIMtFPN5sbSv6CFS1o65qGUc_tqFL_tZd2A4ctfcYSsRIbHAUBg"
      },
      "server_metadata": {
        "config_revision": "31f8f8f1c6"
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
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 31f8f8f1c6
    sutler.dev/applied: 8d5eba1a2f8012fd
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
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
      "operator": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI0TEZNWFlBQlpFRzJPSFRPMkwyMkUzV0dJM1Q3UDJBWU5GRkRCMzJPSExTNFBNNUdRN1dBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0FGV0xEVlVJTFUyQk5VN0FQSkhRVlNKV1ZaQkE1U0pRMzVUQkVUTlhGRzZWQkRSWEtLWkkyQkkiLCJuYXRzIjp7InN5c3RlbV9hY2NvdW50IjoiQUNJU0JHRDQ3NkFUV1RWQVRDUU9WUlNYUUxBS1g1QkFTUTNYVUhPMlo1UVQyS0pXQVBMUzNGTFkiLCJ0eXBlIjoib3BlcmF0b3IiLCJ2ZXJzaW9uIjoyfX0.D0Fb7HirLofKCWPc-rJWYXClA6Z--NTjFqK14pM8j3zrTb3jqCGSADmISQX7jbkIs69q-cizGVhIzHtEII_DCw",
      "pid_file": "/var/run/nats/nats.pid",
      "resolver": {
        "dir": "/data/resolver",
        "type": "cache"
      },
      "resolver_preload": {
        "ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyQ1dGWlRNQ0RKRjYzTE9CSzQ0SEMyWkxZUFpISlRQVFZNVU5WUFI2UUVRWVdPN0hTRkhBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzaG9wIiwic3ViIjoiQUJOSENURVRJSVIyUlpDSFVOVUpLVkpYREVGRzRBRzQ2WldHSllURk0zQjZLTkdXUFRBNkNEVE8iLCJuYXRzIjp7InR5cGUiOiJhY2NvdW50IiwidmVyc2lvbiI6Mn19.1W34LYYfj9lHY__EoS-W6IM1TxplqOXd32hPp0U_jJjXp1RFJhsHoJGxhqOeuY_BpZAeTOUxnPmOYAH_SyUqDQ",
        "ACISBGD476ATWTVATCQOVRSXQLAKX5BASQ3XUHO2Z5QT2KJWAPLS3FLY": "eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyVUJLVVEzRjZJQ0RSNDZERFhZTEwzM0IzNkQzUlQ3RU1JV0xWSlhWS0g2UElKSzZWNkNRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBQ0lTQkdENDc2QVRXVFZBVENRT1ZSU1hRTEFLWDVCQVNRM1hVSE8yWjVRVDJLSldBUExTM0ZMWSIsIm5hdHMiOnsidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.w_W-_eISAUtioBowBEY6j0-nRpdoxDKyKzIEIMtFPN5sbSv6CFS1o65qGUc_tqFL_tZd2A4ctfcYSsRIbHAUBg"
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
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: b01a38f8c8
    sutler.dev/applied: c0ce7d7bb0242c0c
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: leaf
    uid: e6993c4f-d502-590c-a454-775de03bfeb9
  uid: 28041230-93c8-5de7-ade3-4fef6f4ca00d
---
apiVersion: v1
data:
  nats.conf: |
    {
      "http": "0.0.0.0:8222",
      "jetstream": {
        "max_file_store": 1020054732,
        "store_dir": "/data/jetstream"
      },
      "lame_duck_duration": "2m",
      "lame_duck_grace_period": "10s",
      "listen": "0.0.0.0:4222",
      "pid_file": "/var/run/nats/nats.pid",
      "server_metadata": {
        "config_revision": "2059610e7e"
      },
      "server_name": "single-0"
    }
kind: ConfigMap
metadata:
  annotations:
    cluster.nats.mikluko.io/config-apply: Restart
    cluster.nats.mikluko.io/config-revision: 2059610e7e
    sutler.dev/applied: 0f143e0228db1821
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: single
    uid: d23f2bf9-812e-5ed1-87e8-2d3241cd390c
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
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyQ1dGWlRNQ0RKRjYzTE9CSzQ0SEMyWkxZUFpISlRQVFZNVU5WUFI2UUVRWVdPN0hTRkhBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzaG9wIiwic3ViIjoiQUJOSENURVRJSVIyUlpDSFVOVUpLVkpYREVGRzRBRzQ2WldHSllURk0zQjZLTkdXUFRBNkNEVE8iLCJuYXRzIjp7InR5cGUiOiJhY2NvdW50IiwidmVyc2lvbiI6Mn19.1W34LYYfj9lHY__EoS-W6IM1TxplqOXd32hPp0U_jJjXp1RFJhsHoJGxhqOeuY_BpZAeTOUxnPmOYAH_SyUqDQ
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no server answers on port 8222; see that they run, and that Sutler may reach them
    observedGeneration: 1
    reason: ObservationFailed
    status: Unknown
    type: Settled
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no answer from bare-0
    observedGeneration: 1
    reason: Creating
    status: 'True'
    type: Progressing
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 1 servers are ready; if that lasts, see `kubectl describe pod bare-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 1 servers are ready; if that lasts, see `kubectl describe pod bare-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'True'
    type: Reconciling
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no server answers on port 8222; see that they run, and that Sutler may reach them
    observedGeneration: 1
    reason: ObservationFailed
    status: Unknown
    type: Settled
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no server answers on port 8222; see that they run, and that Sutler may reach them
    observedGeneration: 1
    reason: ObservationFailed
    status: Unknown
    type: GatewaysConnected
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no answer from full-0, full-1
    observedGeneration: 1
    reason: Creating
    status: 'True'
    type: Progressing
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 2 servers are ready; if that lasts, see `kubectl describe pod full-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 2 servers are ready; if that lasts, see `kubectl describe pod full-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'True'
    type: Reconciling
  config:
    appliedBy: Restart
    revision: 31f8f8f1c6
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
      maxFileStore: 19Gi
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no server answers on port 8222; see that they run, and that Sutler may reach them
    observedGeneration: 1
    reason: ObservationFailed
    status: Unknown
    type: Settled
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no server answers on port 8222; see that they run, and that Sutler may reach them
    observedGeneration: 1
    reason: ObservationFailed
    status: Unknown
    type: LeafnodesConnected
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no answer from leaf-0
    observedGeneration: 1
    reason: Creating
    status: 'True'
    type: Progressing
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 1 servers are ready; if that lasts, see `kubectl describe pod leaf-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 1 servers are ready; if that lasts, see `kubectl describe pod leaf-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'True'
    type: Reconciling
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
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no server answers on port 8222; see that they run, and that Sutler may reach them
    observedGeneration: 1
    reason: ObservationFailed
    status: Unknown
    type: Settled
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no answer from single-0
    observedGeneration: 1
    reason: Creating
    status: 'True'
    type: Progressing
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 1 servers are ready; if that lasts, see `kubectl describe pod single-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 0 of 1 servers are ready; if that lasts, see `kubectl describe pod single-0-0`
    observedGeneration: 1
    reason: QuorumUnavailable
    status: 'True'
    type: Reconciling
  config:
    appliedBy: Restart
    revision: 2059610e7e
  endpoints:
    client: nats://single.apps.svc:4222
    monitor: http://single-headless.apps.svc:8222
  jetstream:
    limits:
      maxFileStore: '1020054732'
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
  operatorJWT: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI0TEZNWFlBQlpFRzJPSFRPMkwyMkUzV0dJM1Q3UDJBWU5GRkRCMzJPSExTNFBNNUdRN1dBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0FGV0xEVlVJTFUyQk5VN0FQSkhRVlNKV1ZaQkE1U0pRMzVUQkVUTlhGRzZWQkRSWEtLWkkyQkkiLCJuYXRzIjp7InN5c3RlbV9hY2NvdW50IjoiQUNJU0JHRDQ3NkFUV1RWQVRDUU9WUlNYUUxBS1g1QkFTUTNYVUhPMlo1UVQyS0pXQVBMUzNGTFkiLCJ0eXBlIjoib3BlcmF0b3IiLCJ2ZXJzaW9uIjoyfX0.D0Fb7HirLofKCWPc-rJWYXClA6Z--NTjFqK14pM8j3zrTb3jqCGSADmISQX7jbkIs69q-cizGVhIzHtEII_DCw
  systemAccountJWT: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyVUJLVVEzRjZJQ0RSNDZERFhZTEwzM0IzNkQzUlQ3RU1JV0xWSlhWS0g2UElKSzZWNkNRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBQ0lTQkdENDc2QVRXVFZBVENRT1ZSU1hRTEFLWDVCQVNRM1hVSE8yWjVRVDJLSldBUExTM0ZMWSIsIm5hdHMiOnsidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.w_W-_eISAUtioBowBEY6j0-nRpdoxDKyKzIEIMtFPN5sbSv6CFS1o65qGUc_tqFL_tZd2A4ctfcYSsRIbHAUBg
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: 8181183f2ab3bd11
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
    sutler.dev/applied: c9cd58fd7d1d2ca4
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
    sutler.dev/applied: 061ba0121c135a79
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
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJ6RENDQVhLZ0F3SUJBZ0lVUWpuUzNEYWsxNnVBRzIwTUQvT2lVMG1TeFBRd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93R3pFWk1CY0dBMVVFQXd3UVpuVnNiQzVsZUdGdGNHeGxMbU52YlRCWk1CTUdCeXFHU000OUFnRUdDQ3FHClNNNDlBd0VIQTBJQUJFTzVEYThiTGtxWlZpWFpyVGlDam12dXVja2dDcml3cUdGWXVxYlR3Y1hNRlVZb1l1UlcKZW5NOW5YUzFEZWh4WVVxangra2dteHJtWDFpaG53RldMeldqZ1owd2dab3dIUVlEVlIwT0JCWUVGQUY1M0NzeAorazFzaFhLSld5bDRyMGFUd21oUk1Bd0dBMVVkRXdFQi93UUNNQUF3RGdZRFZSMFBBUUgvQkFRREFnZUFNQjBHCkExVWRKUVFXTUJRR0NDc0dBUVVGQndNQkJnZ3JCZ0VGQlFjREFqQWJCZ05WSFJFRUZEQVNnaEJtZFd4c0xtVjQKWVcxd2JHVXVZMjl0TUI4R0ExVWRJd1FZTUJhQUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VGhsbmpNQW9HQ0NxRwpTTTQ5QkFNQ0EwZ0FNRVVDSVFEdWl1S0U1RDZoejNadjNlSkZWbFpJNk11Nzl3MDNPNE9TSy9rQlhLVG9sd0lnCkZmMS9zSGkvd0JIRmk4Y1hqZzU5eHJsY09ySDFtRVJUQ09XRENnWFJvUTg9Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ2FMbFVVVVlrRi9LSUcxT3UKbjdTc09jaHpHUE0wTVVpSnFYSDJFa1dTQUR5aFJBTkNBQVJEdVEydkd5NUttVllsMmEwNGdvNXI3cm5KSUFxNApzS2hoV0xxbTA4SEZ6QlZHS0dMa1ZucHpQWjEwdFEzb2NXRktvOGZwSUpzYTVsOVlvWjhCVmk4MQotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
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
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJjekNDQVJtZ0F3SUJBZ0lVTE1BaTBlY3NXUncwZEJ1anZFWTJ5Q2VlWDVnd0NnWUlLb1pJemowRUF3SXcKRmpFVU1CSUdBMVVFQXd3TFpuVnNiQ0J5YjNWMFpYTXdIaGNOTWpVeE1qTXhNak0xTlRBd1doY05NelV4TWpNdwpNREF3TURBd1dqQVdNUlF3RWdZRFZRUUREQXRtZFd4c0lISnZkWFJsY3pCWk1CTUdCeXFHU000OUFnRUdDQ3FHClNNNDlBd0VIQTBJQUJCQWxMU1krNFNzLzlZRXUyRGdwYityeGV1NzFFRG9LVSsydW1SWVhmeDZiQWpjemczcTMKb3I3a2RqcUU4dW9ZZ0JZM0RSelFDMzkxNFZtUTMzR1labG1qUlRCRE1CMEdBMVVkRGdRV0JCVEkzRmtuaUxnMgo1VHdjU3Z1NmJ3L1R3NkJ5VWpBU0JnTlZIUk1CQWY4RUNEQUdBUUgvQWdFQU1BNEdBMVVkRHdFQi93UUVBd0lCCmhqQUtCZ2dxaGtqT1BRUURBZ05JQURCRkFpQnYzSnQ4ZkVRV3ZXNFVySmRSZVZNS2pKcnVPOUtCblkwN1ZPZjEKM3lBZStRSWhBSzhSQWZGL1plZFROZHFwa1hhK3EzRTZMc3VyZ3N1OTUycld0cHZsOFFOdgotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ0p4QXB3VkVxbVJmbmxSUkIKaXpjendVckZ0amQ1VmcvZXZHN2lqbTBRM2RLaFJBTkNBQVFRSlMwbVB1RXJQL1dCTHRnNEtXL3E4WHJ1OVJBNgpDbFB0cnBrV0YzOGVtd0kzTTRONnQ2Sys1SFk2aFBMcUdJQVdOdzBjMEF0L2RlRlprTjl4bUdaWgotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
kind: Secret
metadata:
  annotations:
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
  uid: ee6fb95f-044c-5622-93df-e2c4e67c397e
type: kubernetes.io/tls
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJjekNDQVJtZ0F3SUJBZ0lVTE1BaTBlY3NXUncwZEJ1anZFWTJ5Q2VlWDVnd0NnWUlLb1pJemowRUF3SXcKRmpFVU1CSUdBMVVFQXd3TFpuVnNiQ0J5YjNWMFpYTXdIaGNOTWpVeE1qTXhNak0xTlRBd1doY05NelV4TWpNdwpNREF3TURBd1dqQVdNUlF3RWdZRFZRUUREQXRtZFd4c0lISnZkWFJsY3pCWk1CTUdCeXFHU000OUFnRUdDQ3FHClNNNDlBd0VIQTBJQUJCQWxMU1krNFNzLzlZRXUyRGdwYityeGV1NzFFRG9LVSsydW1SWVhmeDZiQWpjemczcTMKb3I3a2RqcUU4dW9ZZ0JZM0RSelFDMzkxNFZtUTMzR1labG1qUlRCRE1CMEdBMVVkRGdRV0JCVEkzRmtuaUxnMgo1VHdjU3Z1NmJ3L1R3NkJ5VWpBU0JnTlZIUk1CQWY4RUNEQUdBUUgvQWdFQU1BNEdBMVVkRHdFQi93UUVBd0lCCmhqQUtCZ2dxaGtqT1BRUURBZ05JQURCRkFpQnYzSnQ4ZkVRV3ZXNFVySmRSZVZNS2pKcnVPOUtCblkwN1ZPZjEKM3lBZStRSWhBSzhSQWZGL1plZFROZHFwa1hhK3EzRTZMc3VyZ3N1OTUycld0cHZsOFFOdgotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUNDRENDQWErZ0F3SUJBZ0lVWkF2MmZLTzhnVTJlOTFkTDA4R0xrczIwQlpnd0NnWUlLb1pJemowRUF3SXcKRmpFVU1CSUdBMVVFQXd3TFpuVnNiQ0J5YjNWMFpYTXdIaGNOTWpVeE1qTXhNak0xTlRBd1doY05NamN3TVRBeApNREF3TURBd1dqQWpNU0V3SHdZRFZRUUREQmdxTG1aMWJHd3RhR1ZoWkd4bGMzTXVZWEJ3Y3k1emRtTXdXVEFUCkJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVJ6UnVRWnAwUmFxT2ZhVjllQm10SkRXbVRieWdCVFhIbVkKWDVyV1JFWm1DUFRpT1VjL2pVNVFuYkY4QXp1aXA4SThiTTY1bkdncTRCU1NvbXZOMlpneW80SE5NSUhLTUIwRwpBMVVkRGdRV0JCUzRUNk5hZlhLSnFkaWlpWENqYWYwUjJ6NnRlekFNQmdOVkhSTUJBZjhFQWpBQU1BNEdBMVVkCkR3RUIvd1FFQXdJSGdEQWRCZ05WSFNVRUZqQVVCZ2dyQmdFRkJRY0RBUVlJS3dZQkJRVUhBd0l3U3dZRFZSMFIKQkVRd1FvSVlLaTVtZFd4c0xXaGxZV1JzWlhOekxtRndjSE11YzNaamdpWXFMbVoxYkd3dGFHVmhaR3hsYzNNdQpZWEJ3Y3k1emRtTXVZMngxYzNSbGNpNXNiMk5oYkRBZkJnTlZIU01FR0RBV2dCVEkzRmtuaUxnMjVUd2NTdnU2CmJ3L1R3NkJ5VWpBS0JnZ3Foa2pPUFFRREFnTkhBREJFQWlCWGNPZnJWVjhMR2FEbW4xUG1RRjhHemxzRFIrNFQKQjkxWVBJeU50ZEw3L1FJZ05VcHlNUTNqTENSYnFYZnE2eUhpSER0dGFvSGlnbkd0RytieVE1QmhpRUk9Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ3IreXAveWhac0Z2ZGZVVkoKUzBxeW50cnd5UEt6V1cyZ1QyQlAzREZTZDJDaFJBTkNBQVJ6UnVRWnAwUmFxT2ZhVjllQm10SkRXbVRieWdCVApYSG1ZWDVyV1JFWm1DUFRpT1VjL2pVNVFuYkY4QXp1aXA4SThiTTY1bkdncTRCU1NvbXZOMlpneQotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
kind: Secret
metadata:
  annotations:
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
  uid: c6cbd5d9-6dd7-54b6-9288-799c97667b68
type: kubernetes.io/tls
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUIyVENDQVg2Z0F3SUJBZ0lVQ1hLdHJZejVZSTdWcWpja1BjNUY5dEtHTDVVd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93R0RFV01CUUdBMVVFQXd3TlpuVnNiQzVoY0hCekxuTjJZekJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5CkF3RUhBMElBQlBQN0crTEFBN000bjNVRlVjRFBTS0FLTDZjbzZWWTVyNllYdEtZTERWczdEaTZ5UWx4YkNBNFEKOVVvcmhaNUpQV0Nvazl1WXhmT3JFL1Fhc0FqaExMYWpnYXd3Z2Frd0hRWURWUjBPQkJZRUZPU1Q3V3VjWXFsSApzMm9mTFN5ZDBoMXNtdGFNTUF3R0ExVWRFd0VCL3dRQ01BQXdEZ1lEVlIwUEFRSC9CQVFEQWdlQU1CMEdBMVVkCkpRUVdNQlFHQ0NzR0FRVUZCd01CQmdnckJnRUZCUWNEQWpBcUJnTlZIUkVFSXpBaGdnMW1kV3hzTG1Gd2NITXUKYzNaamdoQm1kV3hzTG1WNFlXMXdiR1V1WTI5dE1COEdBMVVkSXdRWU1CYUFGTVo4ZXRjOGYyWlRrMnNjYjB2MwpnWTlUaGxuak1Bb0dDQ3FHU000OUJBTUNBMGtBTUVZQ0lRQ0tPODNJdWQraER4QVhBWGYyWUVWOU1Rejc4WXMvCnJvUWxWdkI0eGFWRlBBSWhBTEMyMVM3Q01FaUxpMldBRis0UUphcExkUittQVl1K016M2ozam1GTjNqaAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ1Z3YnU4VDgrNVNzdVBkOEoKK1MzYnN6V1J0a3JXR3FTSW1hbG5hWkg2S2JXaFJBTkNBQVR6K3h2aXdBT3pPSjkxQlZIQXowaWdDaStuS09sVwpPYSttRjdTbUN3MWJPdzR1c2tKY1d3Z09FUFZLSzRXZVNUMWdxSlBibU1YenF4UDBHckFJNFN5MgotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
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
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  user.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSTNUMG8wV0ZwVlZrTTBUVVZHUmpOS05GQk9SMGxUUTFCTFQwbFdRakpPVmpkWFEwdFlNMUpZU2tOVU5ESTNNalpJUWsxUklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFrNUlRMVJGVkVsSlVqSlNXa05JVlU1VlNrdFdTbGhFUlVaSE5FRkhORFphVjBkS1dWUkdUVE5DTmt0T1IxZFFWRUUyUTBSVVR5SXNJbTVoYldVaU9pSnNaV0ZtSWl3aWMzVmlJam9pVlVKTlNFVlZXazlJVkZaUFRrSkJWRUpZV2sxWlRWVTJNa0ZRVjBwVFZ6Uk9SMVZPVkVkS1JVOVNNbGRhVFZoVFZqWkhWRU5HUmpjaUxDSnVZWFJ6SWpwN0ltUmhkR0VpT2kweExDSnBjM04xWlhKZllXTmpiM1Z1ZENJNklrRkNUa2hEVkVWVVNVbFNNbEphUTBoVlRsVktTMVpLV0VSRlJrYzBRVWMwTmxwWFIwcFpWRVpOTTBJMlMwNUhWMUJVUVRaRFJGUlBJaXdpY0dGNWJHOWhaQ0k2TFRFc0luQjFZaUk2ZTMwc0luTjFZaUk2ZTMwc0luTjFZbk1pT2kweExDSjBlWEJsSWpvaWRYTmxjaUlzSW5abGNuTnBiMjRpT2pKOWZRLnZzdXppUzJxR21hLUc3U2pJZXNpSEVmQXhMYXdQaUhUcFEyU3EyaWxCN254RXR0SWFkbWc0LS0xaUdGc0h1MTN5LUdRdFNick13RzdlMklxUTBrdUNnCi0tLS0tLUVORCBOQVRTIFVTRVIgSldULS0tLS0tCgotLS0tLUJFR0lOIFVTRVIgTktFWSBTRUVELS0tLS0KU1VBR1FPS0tZNFpIRVgyVFlVT1ZQTTdMUVlDSDJVUTJVNjJSTldKVzZSR01TR0VZVlJVUTZTNUlJRQotLS0tLS1FTkQgVVNFUiBOS0VZIFNFRUQtLS0tLS0K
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
  apps_hub.ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  apps_hub.creds: LS0tLS1CRUdJTiBOQVRTIFVTRVIgSldULS0tLS0KZXlKMGVYQWlPaUpLVjFRaUxDSmhiR2NpT2lKbFpESTFOVEU1TFc1clpYa2lmUS5leUpxZEdraU9pSTNUMG8wV0ZwVlZrTTBUVVZHUmpOS05GQk9SMGxUUTFCTFQwbFdRakpPVmpkWFEwdFlNMUpZU2tOVU5ESTNNalpJUWsxUklpd2lhV0YwSWpveE56WTNNakkxTmpBd0xDSnBjM01pT2lKQlFrNUlRMVJGVkVsSlVqSlNXa05JVlU1VlNrdFdTbGhFUlVaSE5FRkhORFphVjBkS1dWUkdUVE5DTmt0T1IxZFFWRUUyUTBSVVR5SXNJbTVoYldVaU9pSnNaV0ZtSWl3aWMzVmlJam9pVlVKTlNFVlZXazlJVkZaUFRrSkJWRUpZV2sxWlRWVTJNa0ZRVjBwVFZ6Uk9SMVZPVkVkS1JVOVNNbGRhVFZoVFZqWkhWRU5HUmpjaUxDSnVZWFJ6SWpwN0ltUmhkR0VpT2kweExDSnBjM04xWlhKZllXTmpiM1Z1ZENJNklrRkNUa2hEVkVWVVNVbFNNbEphUTBoVlRsVktTMVpLV0VSRlJrYzBRVWMwTmxwWFIwcFpWRVpOTTBJMlMwNUhWMUJVUVRaRFJGUlBJaXdpY0dGNWJHOWhaQ0k2TFRFc0luQjFZaUk2ZTMwc0luTjFZaUk2ZTMwc0luTjFZbk1pT2kweExDSjBlWEJsSWpvaWRYTmxjaUlzSW5abGNuTnBiMjRpT2pKOWZRLnZzdXppUzJxR21hLUc3U2pJZXNpSEVmQXhMYXdQaUhUcFEyU3EyaWxCN254RXR0SWFkbWc0LS0xaUdGc0h1MTN5LUdRdFNick13RzdlMklxUTBrdUNnCi0tLS0tLUVORCBOQVRTIFVTRVIgSldULS0tLS0tCgpUaGUgc2VlZCBiZWxvdyBpcyB0aGlzIHVzZXIncyBwcml2YXRlIGtleS4gS2VlcCB0aGlzIGZpbGUgc2VjcmV0LgoKLS0tLS1CRUdJTiBVU0VSIE5LRVkgU0VFRC0tLS0tClNVQUdRT0tLWTRaSEVYMlRZVU9WUE03TFFZQ0gyVVEyVTYyUk5XSlc2UkdNU0dFWVZSVVE2UzVJSUUKLS0tLS0tRU5EIFVTRVIgTktFWSBTRUVELS0tLS0tCg==
kind: Secret
metadata:
  annotations:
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: leaf
    uid: e6993c4f-d502-590c-a454-775de03bfeb9
  uid: 1ef2dd74-2580-553a-a8d9-5d5089032465
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 9752ebfc9240dde4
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
    sutler.dev/applied: 84d8bdc10ef70326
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: bare
    uid: 321522c2-2a65-59f7-8153-145423ffdfff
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
    sutler.dev/applied: 029871651c15f912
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
    note: kept
    sutler.dev/applied: d6ef52cd23a3d9a9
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
    sutler.dev/applied: c17f8ca9d1a7457e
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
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
    sutler.dev/applied: d7ad1d20accf9051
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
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
    sutler.dev/applied: 6d8013f73e4102be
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
    sutler.dev/applied: c33ddb891c6f4d2b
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: leaf
    uid: e6993c4f-d502-590c-a454-775de03bfeb9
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
    sutler.dev/applied: f341e6dbdd68042e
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
    sutler.dev/applied: b12e7301456cf4da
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: single
    uid: d23f2bf9-812e-5ed1-87e8-2d3241cd390c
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: bare
    uid: 321522c2-2a65-59f7-8153-145423ffdfff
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
        env: []
        image: nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - /nats-server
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
        image: natsio/prometheus-nats-exporter:0.20.2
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
    cluster.nats.mikluko.io/config-revision: 31f8f8f1c6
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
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
        cluster.nats.mikluko.io/config-revision: 31f8f8f1c6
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
        - name: TZ
          value: UTC
        image: registry.example.com/nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - /nats-server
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
        image: natsio/prometheus-nats-exporter:0.20.2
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
    cluster.nats.mikluko.io/config-revision: 31f8f8f1c6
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: full
    uid: 2328a559-c28d-5541-b8f0-8c6e4a616491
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
        cluster.nats.mikluko.io/config-revision: 31f8f8f1c6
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
        - name: TZ
          value: UTC
        image: registry.example.com/nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - /nats-server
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
        image: natsio/prometheus-nats-exporter:0.20.2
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: leaf
    uid: e6993c4f-d502-590c-a454-775de03bfeb9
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
        env: []
        image: nats:2.14.2
        lifecycle:
          preStop:
            exec:
              command:
              - /nats-server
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
    cluster.nats.mikluko.io/config-revision: 2059610e7e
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
  ownerReferences:
  - apiVersion: cluster.nats.mikluko.io/v1beta1
    controller: true
    kind: NatsCluster
    name: single
    uid: d23f2bf9-812e-5ed1-87e8-2d3241cd390c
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
        cluster.nats.mikluko.io/config-revision: 2059610e7e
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
        env: []
        image: nats:2.15.3
        lifecycle:
          preStop:
            exec:
              command:
              - /nats-server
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
        image: natsio/prometheus-nats-exporter:0.20.2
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
