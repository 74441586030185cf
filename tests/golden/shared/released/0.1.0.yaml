# What version 0.1.0 stored. Never edit this file.
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    sutler.dev/credentials: '{"rotated":"0aeb378dc08b"}'
    sutler.dev/restart-on-rotation: 'true'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 2
  name: restarted
  namespace: apps
  uid: 6f74ccb9-f303-5ca2-ab8e-4f6004f36987
spec:
  replicas: 1
  selector:
    matchLabels:
      app: restarted
  template:
    metadata:
      annotations:
        sutler.dev/restarted-at: '2026-01-01T00:01:00+00:00'
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: rotated
        image: app
        name: app
---
apiVersion: v1
data:
  user.creds: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: NatsUser/apps/kept/a-uid
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: kept
  namespace: apps
  uid: 873cd8cd-b4a9-57ad-9cd2-2ffd6a7648a8
---
apiVersion: v1
data:
  user.creds: c2Vjb25k
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: NatsUser/apps/rotated/a-uid
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: rotated
  namespace: apps
  uid: 73187603-b019-57dc-a1b7-276c82571ad1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    sutler.dev/credentials: '{"kept":"a94fe40cb0ba"}'
    sutler.dev/restart-on-rotation: 'true'
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: undisturbed
  namespace: apps
  uid: 6f940e3b-6366-593a-8bd9-b2cd13decf86
spec:
  selector:
    matchLabels:
      app: undisturbed
  template:
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: kept
        image: app
        name: app
