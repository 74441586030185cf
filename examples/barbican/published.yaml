# The Barbican of brownfield.yaml, published through a Gateway, scaled with its load and fenced in.
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: Barbican
metadata:
  name: keys
spec:
  openStackRelease: "2025.2"
  image:
    repository: registry.example.com/barbican
    tag: "2025.2"
  database:
    host: db.example.com
    database: barbican
    secretRef:
      name: db
  cache:
    servers: ["memcached.example.com:11211"]
  keystoneEndpoint: https://keystone.example.com/v3
  serviceUser:
    secretRef:
      name: keystone
  gateway:
    hostname: keys.example.com
    parentRef:
      name: edge
      namespace: gateways
  autoscaling:
    minReplicas: 2
    maxReplicas: 6
    targetCPUUtilization: 70
  networkPolicy:
    ingress:
      - namespaceSelector:
          matchLabels:
            kubernetes.io/metadata.name: gateways
  dbClean:
    retentionDays: 180
    schedule: "@weekly"
  logging:
    format: json
  policyOverrides:
    rules:
      "orders:post": "role:admin"
  extraConfig:
    quotas:
      quota_secrets: "1000"
