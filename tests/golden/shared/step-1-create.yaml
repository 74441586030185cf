apiVersion: v1
kind: Secret
metadata: {name: kept, annotations: {sutler.dev/owner: NatsUser/apps/kept/a-uid}}
stringData: {user.creds: first}
---
apiVersion: v1
kind: Secret
metadata: {name: rotated, annotations: {sutler.dev/owner: NatsUser/apps/rotated/a-uid}}
stringData: {user.creds: first}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: restarted, annotations: {sutler.dev/restart-on-rotation: "true"}}
spec:
  selector: {matchLabels: {app: restarted}}
  template:
    spec:
      containers: [{name: app, image: app, envFrom: [{secretRef: {name: rotated}}]}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: undisturbed, annotations: {sutler.dev/restart-on-rotation: "true"}}
spec:
  selector: {matchLabels: {app: undisturbed}}
  template:
    spec:
      containers: [{name: app, image: app, envFrom: [{secretRef: {name: kept}}]}]
