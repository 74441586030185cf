kind: BucketClaim
metadata: {name: rotated, annotations: {sutler.dev/rotate: first, sutler.dev/overlap: 1h}}
---
kind: BucketClaim
metadata: {name: website, annotations: {broker.stowage.io/rotate: first, sutler.dev/overlap: 1h}}
---
kind: BucketClaim
metadata: {name: retained}
delete: true
---
kind: BucketAccess
metadata: {name: monthly, namespace: reports, annotations: {sutler.dev/rotate: first, sutler.dev/overlap: 1h}}
