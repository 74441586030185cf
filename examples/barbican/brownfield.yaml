# A Barbican on a database and an OpenBao or Vault server that somebody else runs.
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
      name: db # username, password
  cache:
    servers: ["memcached.example.com:11211"]
  keystoneEndpoint: https://keystone.example.com/v3
  serviceUser:
    secretRef:
      name: keystone # password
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
    kvMountpoint: key-manager
    server:
      url: https://bao.example.com:8200
      credentialsSecretRef:
        name: approle # role-id, secret-id
      caBundleSecretRef:
        name: ca # ca.crt
