apiVersion: v2
name: sutler
description: One Kubernetes operator for NATS, S3, Qdrant and Barbican, and the credentials for them
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
keywords: [nats, s3, qdrant, barbican, operator]
