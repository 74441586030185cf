apiVersion: v1
kind: Namespace
metadata:
  name: platform
  labels: {pod-security.kubernetes.io/enforce: restricted}
  # It holds the servers' volumes and the operator's seeds.
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
