# Works only while the collection "grants" has a point whose payload says holder: analyst.
# You revoke it by deleting that point. Sutler cannot.
apiVersion: qdrant.io/v1alpha1
kind: QdrantAccessKey
metadata:
  name: analyst
spec:
  clusterRef:
    name: vectors
  access: r
  ttl: 168h
  valueExists:
    collection: grants
    matches:
      - {key: holder, value: analyst}
