apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: Barbican
metadata: {name: managed}
spec:
  openStackRelease: "2025.2"
  image: {repository: registry.example.com/barbican, tag: "2025.2"}
  database:
    clusterRef: {name: mariadb}
    database: barbican
    secretRef: {name: db}
  keystoneEndpoint: https://keystone.example.com/v3
  serviceUser: {secretRef: {name: keystone}}
  cache: {clusterRef: {name: memcached}}
  deployment:
    nodeSelector: {pool: keys}
    tolerations: [{key: keys, operator: Exists}]
    verticalAutoscaling: {updateMode: Initial, minReplicas: 2, minAllowed: {cpu: 50m}, maxAllowed: {memory: 1Gi}}
  jobs: {nodeSelector: {}, resources: {requests: {cpu: 70m}}}
  podDisruptionBudget: {minAvailable: 50%}
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: BarbicanSecretStore
metadata: {name: managed}
spec:
  barbicanRef: {name: managed}
  type: OpenBao
  isDefault: true
  openBao:
    instanceRef: {name: bao}
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: Barbican
metadata: {name: full}
spec:
  openStackRelease: "2025.2"
  image: {repository: registry.example.com/barbican, tag: "2025.2"}
  database:
    host: db.example.com
    tls: {mode: verify-full, caBundleSecretRef: {name: db-tls}, clientCertSecretRef: {name: db-tls}}
    database: barbican
    secretRef: {name: db}
  keystoneEndpoint: https://keystone.example.com/v3
  serviceUser: {secretRef: {name: keystone}}
  cache: {servers: ["memcached.example.com:11211"]}
  keystonePublicEndpoint: https://public.example.com/v3
  region: one
  deployment: {resources: {limits: {memory: 1Gi}}, terminationGracePeriodSeconds: 60}
  apiServer: {uwsgi: {processes: 4, threads: 2, harakiri: 20}}
  gateway: {hostname: keys.example.com, parentRef: {name: edge, namespace: gateways}}
  autoscaling: {minReplicas: 2, maxReplicas: 6, targetCPUUtilization: 70, behavior: {scaleDown: {selectPolicy: Min}}}
  networkPolicy: {ingress: [{namespaceSelector: {matchLabels: {team: gateways}}}]}
  dbClean: {retentionDays: 180, schedule: "@weekly", batchSize: 500, batchPauseMilliseconds: 0}
  logging: {format: json, perLoggerLevels: {sqlalchemy: WARNING}}
  policyOverrides: {rules: {"orders:post": "role:admin"}}
  middleware: [{name: audit, filterFactory: "audit:factory", position: after}]
  extraConfig: {quotas: {quota_secrets: "1000"}}
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: BarbicanSecretStore
metadata: {name: full}
spec:
  barbicanRef: {name: full}
  type: OpenBao
  isDefault: true
  openBao:
    kvMountpoint: key-manager
    namespace: keys
    server:
      url: https://bao.example.com:8200
      credentialsSecretRef: {name: approle}
      caBundleSecretRef: {name: bao-tls-ca}
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: mariadb}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: openbao.org/v1alpha1
kind: OpenBaoCluster
metadata: {name: bao}
status: {conditions: [{type: Available, status: "True"}]}
---
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData: {username: barbican, password: "p@ss/word$"}
---
apiVersion: v1
kind: Secret
metadata: {name: keystone}
stringData: {password: "the $keystone password"}
---
apiVersion: v1
kind: Secret
metadata: {name: approle}
stringData: {role-id: the-role-id, secret-id: the-secret-id}
---
apiVersion: v1
kind: Secret
metadata: {name: bao-tls-ca}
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
---
apiVersion: v1
kind: Secret
metadata: {name: db-tls}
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
    MIIBvDCCAWKgAwIBAgIUC8BKTDoHoRVatH1HA4QvvEQ62Z8wCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowEzERMA8GA1UEAwwIYmFyYmljYW4wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNC
    AATg9qOw4bdhJK7vhNrKxNkMA67ylIZpFjwW6bshaIcrbP7cGDVrMYK9uYTQ3yy9
    R5opuIs9FZHE7oV6tDF47z20o4GVMIGSMB0GA1UdDgQWBBQDUbHYj8GUC7PQa/+S
    YEJbyw0UjzAMBgNVHRMBAf8EAjAAMA4GA1UdDwEB/wQEAwIHgDAdBgNVHSUEFjAU
    BggrBgEFBQcDAQYIKwYBBQUHAwIwEwYDVR0RBAwwCoIIYmFyYmljYW4wHwYDVR0j
    BBgwFoAUxnx61zx/ZlOTaxxvS/eBj1OGWeMwCgYIKoZIzj0EAwIDSAAwRQIhANeJ
    cuK3c644XY9llzHaBgKeq4y/2Epu8Voe7afYVc+CAiBRT7NCxGbBHEhGxTRDupB+
    FxQYPfbkIqSabZy6uAoIRA==
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgJ/8yHpf3ockgdSL7
    Qs6YXtKODFvzXYeW8wThnmzf5MqhRANCAATg9qOw4bdhJK7vhNrKxNkMA67ylIZp
    FjwW6bshaIcrbP7cGDVrMYK9uYTQ3yy9R5opuIs9FZHE7oV6tDF47z20
    -----END PRIVATE KEY-----
