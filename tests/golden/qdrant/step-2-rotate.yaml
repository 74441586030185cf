kind: QdrantAccessKey
metadata: {name: rotated, annotations: {sutler.dev/rotate: first, sutler.dev/overlap: 1h}}
---
kind: QdrantCluster
metadata: {name: vectors, annotations: {sutler.dev/rotate: first, sutler.dev/overlap: 1h}}
