# One server with a generated API key. It accepts tokens signed with that key.
apiVersion: qdrant.io/v1alpha1
kind: QdrantCluster
metadata:
  name: vectors
spec:
  version: v1.19.0
  apiKey:
    autoGenerate: true
    jwtRbac: true
