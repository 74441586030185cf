# A Barbican whose schema the MariaDB operator makes, and whose secret ID Sutler mints.
# It needs the MariaDB `mariadb`, the OpenBaoCluster `bao`, and the two Secrets: see docs/barbican.md.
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
    clusterRef:
      name: mariadb
    database: barbican
    secretRef:
      name: db
  cache:
    clusterRef:
      name: memcached
  keystoneEndpoint: http://keystone:5000/v3
  serviceUser:
    secretRef:
      name: keystone
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: BarbicanSecretStore
metadata:
  name: vault
spec:
  barbicanRef:
    name: keys
  type: OpenBao
  isDefault: true
  openBao:
    instanceRef:
      name: bao
