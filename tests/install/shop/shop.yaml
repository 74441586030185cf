apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  annotations: {sutler.dev/restart-on-rotation: "true"}
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      terminationGracePeriodSeconds: 8
      securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: shop
          image: example/shop:1
          envFrom: [{secretRef: {name: uploads-s3}}]
          env:
            - {name: AWS_EC2_METADATA_DISABLED, value: "true"}
            - {name: NATS_URL, value: "nats://nats:4222"}
            - {name: NATS_CREDS, valueFrom: {secretKeyRef: {name: shop-creds, key: user.creds}}}
          readinessProbe: {tcpSocket: {port: 8000}, periodSeconds: 1}
          # It serves until the Service has forgotten it.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector: {app: shop}
  ports: [{port: 8000}]
