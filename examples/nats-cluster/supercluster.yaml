# Two clusters that share subjects and streams. The URLs assume the namespace nats-system.
# The cert-manager Issuer nats-ca must put its CA into ca.crt, as a CA issuer does.
# Between Kubernetes clusters, give each Service the type LoadBalancer, and use its public name.
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  name: east
spec:
  version: 2.15.3
  replicas: 3
  jetstream:
    volumeClaimTemplate:
      spec:
        resources:
          requests: {storage: 1Gi}
  gateway:
    discovery: Explicit
    remotes:
      - {name: east, url: "tls://east-gateway.nats-system.svc:7222"}
      - {name: west, url: "tls://west-gateway.nats-system.svc:7222"}
    advertise: east-gateway.nats-system.svc:7222
    service: {type: ClusterIP}
    tls:
      certManager:
        issuerRef: {name: nats-ca}
---
apiVersion: cluster.nats.mikluko.io/v1beta1
kind: NatsCluster
metadata:
  name: west
spec:
  version: 2.15.3
  replicas: 3
  jetstream:
    volumeClaimTemplate:
      spec:
        resources:
          requests: {storage: 1Gi}
  gateway:
    discovery: Explicit
    remotes:
      - {name: east, url: "tls://east-gateway.nats-system.svc:7222"}
      - {name: west, url: "tls://west-gateway.nats-system.svc:7222"}
    advertise: west-gateway.nats-system.svc:7222
    service: {type: ClusterIP}
    tls:
      certManager:
        issuerRef: {name: nats-ca}
