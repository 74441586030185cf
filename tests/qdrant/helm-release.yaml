# An imitation of the Helm release that the original operator makes for the cluster "db", of one pod.
apiVersion: v1
kind: ConfigMap
metadata: {name: qdrant-db}
data:
  production.yaml: '{"cluster": {"enabled": true, "p2p": {"port": 6335}}, "service": {"jwt_rbac": true}}'
---
apiVersion: v1
kind: Secret
metadata: {name: qdrant-db-apikey}
stringData:
  api-key: "first-api-key-11111111111111111111\n"
  local.yaml: '{"service": {"api_key": "first-api-key-11111111111111111111"}}'
---
apiVersion: v1
kind: Service
metadata: {name: qdrant-db}
spec:
  selector: {app: qdrant, app.kubernetes.io/name: qdrant, app.kubernetes.io/instance: qdrant-db}
  ports: [{name: http, port: 6333}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: qdrant-db}
spec:
  serviceName: qdrant-db-headless
  podManagementPolicy: Parallel
  selector:
    matchLabels: &labels {app: qdrant, app.kubernetes.io/name: qdrant, app.kubernetes.io/instance: qdrant-db}
  template:
    metadata: {labels: *labels}
    spec:
      securityContext: {runAsUser: 1000, runAsGroup: 2000, fsGroup: 3000}
      containers:
        - name: qdrant
          image: localhost/qdrant-under-test:v1.19.0
          command: [./entrypoint.sh, --uri, "http://qdrant-db-0.qdrant-db-headless:6335"]
          readinessProbe: {httpGet: {path: /readyz, port: 6333}, periodSeconds: 1}
          volumeMounts:
            - {name: qdrant-storage, mountPath: /qdrant/storage}
            - {name: snapshots, mountPath: /qdrant/snapshots}
            - {name: config, mountPath: /qdrant/config/production.yaml, subPath: production.yaml}
            - {name: keys, mountPath: /qdrant/config/local.yaml, subPath: local.yaml}
      volumes:
        - {name: snapshots, emptyDir: {}}
        - {name: config, configMap: {name: qdrant-db}}
        - {name: keys, secret: {secretName: qdrant-db-apikey}}
  volumeClaimTemplates:
    - metadata: {name: qdrant-storage, labels: {app: qdrant}}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
