apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata: {name: bare}
spec: {version: 2.15.3, replicas: 1}
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata: {name: single}
spec:
  version: 2.15.3
  replicas: 1
  jetstream:
    volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata: {name: full}
spec:
  version: 2.15.3
  replicas: 2
  image: {repository: registry.example.com/nats}
  resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
  jetstream:
    domain: hub
    syncInterval: always
    limits: {maxMemoryStore: 128Mi}
    volumeClaimTemplate:
      metadata: {labels: {backup: daily}}
      spec: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}
  serverTags: {zone: a, disk: ssd}
  maxPayload: 2Mi
  podTemplate:
    metadata: {labels: {team: platform}, annotations: {note: kept}}
    spec:
      nodeSelector: {pool: data}
      containers: [{name: nats, env: [{name: TZ, value: UTC}]}]
  exporter: {from: [{namespaceSelector: {matchLabels: {team: monitoring}}}]}
  tls: {secretRef: {name: full-tls}}
  auth:
    trustRef: {name: main}
    systemCredentials: {secretKeyRef: {name: hub}}
  gateway:
    discovery: Explicit
    remotes: [{name: full, url: "tls://full.example.com:7222"}, {name: west, url: "tls://west.example.com:7222"}]
    advertise: full.example.com:7222
    service: {type: LoadBalancer, annotations: {note: kept}}
    tls: {certManager: {issuerRef: {name: authority}}}
  leafnodes: {advertise: "full.example.com:7422", tls: {secretRef: {name: full-tls}}}
  websocket: {allowedOrigins: ["https://shop.example.com"]}
  mqtt: {tls: {secretRef: {name: full-tls}}}
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata: {name: leaf}
spec:
  version: 2.14.2
  replicas: 1
  exporter: {enabled: false}
  monitor: {networkPolicy: false}
  auth: {trustRef: {name: main}, resolver: Cache}
  leafRemotes: [{connectionRef: {name: hub}, localAccountTrustRef: {name: shop}}]
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsConnection
metadata: {name: hub}
spec:
  servers: ["tls://hub.example.com:7422"]
  credentials: {secretKeyRef: {name: hub}}
  tls: {ca: {secretKeyRef: {name: hub, key: ca.crt}}}
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsOperatorTrust
metadata: {name: main}
spec:
  operatorJWT: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI0TEZNWFlBQlpFRzJPSFRPMkwyMkUzV0dJM1Q3UDJBWU5GRkRCMzJPSExTNFBNNUdRN1dBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJtYWluIiwic3ViIjoiT0FGV0xEVlVJTFUyQk5VN0FQSkhRVlNKV1ZaQkE1U0pRMzVUQkVUTlhGRzZWQkRSWEtLWkkyQkkiLCJuYXRzIjp7InN5c3RlbV9hY2NvdW50IjoiQUNJU0JHRDQ3NkFUV1RWQVRDUU9WUlNYUUxBS1g1QkFTUTNYVUhPMlo1UVQyS0pXQVBMUzNGTFkiLCJ0eXBlIjoib3BlcmF0b3IiLCJ2ZXJzaW9uIjoyfX0.D0Fb7HirLofKCWPc-rJWYXClA6Z--NTjFqK14pM8j3zrTb3jqCGSADmISQX7jbkIs69q-cizGVhIzHtEII_DCw
  systemAccountJWT: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyVUJLVVEzRjZJQ0RSNDZERFhZTEwzM0IzNkQzUlQ3RU1JV0xWSlhWS0g2UElKSzZWNkNRIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzeXN0ZW0iLCJzdWIiOiJBQ0lTQkdENDc2QVRXVFZBVENRT1ZSU1hRTEFLWDVCQVNRM1hVSE8yWjVRVDJLSldBUExTM0ZMWSIsIm5hdHMiOnsidHlwZSI6ImFjY291bnQiLCJ2ZXJzaW9uIjoyfX0.w_W-_eISAUtioBowBEY6j0-nRpdoxDKyKzIEIMtFPN5sbSv6CFS1o65qGUc_tqFL_tZd2A4ctfcYSsRIbHAUBg
---
apiVersion: nats.mikluko.io/v1beta1
kind: NatsAccountTrust
metadata: {name: shop}
spec:
  publicKey: ABNHCTETIIR2RZCHUNUJKVJXDEFG4AG46ZWGJYTFM3B6KNGWPTA6CDTO
  jwt: eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiIyQ1dGWlRNQ0RKRjYzTE9CSzQ0SEMyWkxZUFpISlRQVFZNVU5WUFI2UUVRWVdPN0hTRkhBIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJPQUZXTERWVUlMVTJCTlU3QVBKSFFWU0pXVlpCQTVTSlEzNVRCRVROWEZHNlZCRFJYS0taSTJCSSIsIm5hbWUiOiJzaG9wIiwic3ViIjoiQUJOSENURVRJSVIyUlpDSFVOVUpLVkpYREVGRzRBRzQ2WldHSllURk0zQjZLTkdXUFRBNkNEVE8iLCJuYXRzIjp7InR5cGUiOiJhY2NvdW50IiwidmVyc2lvbiI6Mn19.1W34LYYfj9lHY__EoS-W6IM1TxplqOXd32hPp0U_jJjXp1RFJhsHoJGxhqOeuY_BpZAeTOUxnPmOYAH_SyUqDQ
---
apiVersion: v1
kind: Secret
metadata: {name: hub}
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
  user.creds: |
    -----BEGIN NATS USER JWT-----
    eyJ0eXAiOiJKV1QiLCJhbGciOiJlZDI1NTE5LW5rZXkifQ.eyJqdGkiOiI3T0o0WFpVVkM0TUVGRjNKNFBOR0lTQ1BLT0lWQjJOVjdXQ0tYM1JYSkNUNDI3MjZIQk1RIiwiaWF0IjoxNzY3MjI1NjAwLCJpc3MiOiJBQk5IQ1RFVElJUjJSWkNIVU5VSktWSlhERUZHNEFHNDZaV0dKWVRGTTNCNktOR1dQVEE2Q0RUTyIsIm5hbWUiOiJsZWFmIiwic3ViIjoiVUJNSEVVWk9IVFZPTkJBVEJYWk1ZTVU2MkFQV0pTVzROR1VOVEdKRU9SMldaTVhTVjZHVENGRjciLCJuYXRzIjp7ImRhdGEiOi0xLCJpc3N1ZXJfYWNjb3VudCI6IkFCTkhDVEVUSUlSMlJaQ0hVTlVKS1ZKWERFRkc0QUc0NlpXR0pZVEZNM0I2S05HV1BUQTZDRFRPIiwicGF5bG9hZCI6LTEsInB1YiI6e30sInN1YiI6e30sInN1YnMiOi0xLCJ0eXBlIjoidXNlciIsInZlcnNpb24iOjJ9fQ.vsuziS2qGma-G7SjIesiHEfAxLawPiHTpQ2Sq2ilB7nxEttIadmg4--1iGFsHu13y-GQtSbrMwG7e2IqQ0kuCg
    ------END NATS USER JWT------

    -----BEGIN USER NKEY SEED-----
    SUAGQOKKY4ZHEX2TYUOVPM7LQYCH2UQ2U62RNWJW6RGMSGEYVRUQ6S5IIE
    ------END USER NKEY SEED------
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
---
apiVersion: v1
kind: Secret
metadata: {name: full-gateway-tls}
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
