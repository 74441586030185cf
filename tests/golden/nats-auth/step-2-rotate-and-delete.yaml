kind: NatsUser
metadata: {name: rotated, annotations: {sutler.dev/rotate: first, sutler.dev/overlap: 1h}}
---
kind: NatsUser
metadata: {name: revoked}
delete: true
---
kind: NatsAccount
metadata: {name: closed}
delete: true
