# Sutler and its CRDs. docs/gitops.md has the command that fills this folder.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: sutler, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./sutler
  interval: 10m
  retryInterval: 30s
  timeout: 5m
  prune: true
  wait: true
---
# The servers and the roots of trust.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: platform, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./platform
  dependsOn: [{name: sutler}]
  interval: 10m
  retryInterval: 30s
  timeout: 5m
  prune: true
  wait: true
---
# One team. Add another such Kustomization for each.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shop, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./shop
  dependsOn: [{name: platform}]
  interval: 10m
  retryInterval: 30s
  timeout: 5m
  prune: true
  wait: true
