# What Sutler needs in a target cluster. Apply it there, in the namespace of the Barbican.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sutler
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler
rules:
  - apiGroups: [""]
    resources: [pods, configmaps]
    verbs: [get, list, watch]
  - apiGroups: [k8s.mariadb.com]
    resources: [mariadbs]
    verbs: [get, list, watch]
  - apiGroups: [external-secrets.io]
    resources: [secretstores]
    verbs: [get]
  - apiGroups: [""]
    resources: [secrets, services]
    verbs: &write [get, list, watch, create, update, patch, delete]
  - {apiGroups: [apps], resources: [deployments], verbs: *write}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: *write}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: *write}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: *write}
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: *write}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: *write}
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: *write}
  - {apiGroups: [k8s.mariadb.com], resources: [databases, users, grants], verbs: *write}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler}
subjects:
  - {kind: ServiceAccount, name: sutler}
