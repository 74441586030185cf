# Reads one collection and writes another. The Secret "recommender" gets a new token every 16 hours.
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata:
  name: recommender
spec:
  clusterRef:
    name: vectors
  collections:
    - {name: products, access: r}
    - {name: clicks, access: rw}
  ttl: 24h
