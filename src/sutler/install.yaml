# Written by `./dev generate`.
apiVersion: v1
kind: Namespace
metadata:
  name: placeholder-s3-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sutler
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/instance: sutler, app.kubernetes.io/name: sutler}
  policyTypes: [Ingress]
  ingress:
  - ports:
    - {port: metrics}
    from:
    - podSelector: {}
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
    - namespaceSelector:
        matchLabels: {metrics: enabled}
  - ports:
    - {port: webhook}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/instance: sutler-s3-proxy, app.kubernetes.io/name: sutler-s3-proxy}
  policyTypes: [Ingress]
  ingress:
  - ports:
    - {port: metrics}
    from:
    - podSelector: {}
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
    - namespaceSelector:
        matchLabels: {metrics: enabled}
  - ports:
    - {port: s3}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sutler
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: sutler, app.kubernetes.io/name: sutler}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/instance: sutler-s3-proxy, app.kubernetes.io/name: sutler-s3-proxy}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sutler
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-barbican-cluster-scoped
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
rules:
- {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [list, watch]}
- {apiGroups: [admissionregistration.k8s.io], resourceNames: [sutler], resources: [validatingwebhookconfigurations], verbs: [get, update]}
- {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [get]}
- {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-barbican
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
rules:
- {apiGroups: [''], resources: [configmaps, pods], verbs: [get, list, watch]}
- {apiGroups: [''], resources: [secrets, services], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [apps], resources: [daemonsets, statefulsets], verbs: [get, list, watch]}
- {apiGroups: [apps], resources: [deployments], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [barbican.openstack.c5c3.io], resources: [barbicans, barbicansecretstores], verbs: [get, list, patch, watch]}
- {apiGroups: [barbican.openstack.c5c3.io], resources: [barbicans/status, barbicansecretstores/status], verbs: [update]}
- {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
- {apiGroups: [external-secrets.io], resources: [secretstores], verbs: [get]}
- {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [k8s.mariadb.com], resources: [databases, grants, users], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [k8s.mariadb.com], resources: [mariadbs], verbs: [get, list, watch]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [openbao.org], resources: [openbaoclusters], verbs: [get, list, watch]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-barbican-owner
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
rules:
- {apiGroups: [barbican.openstack.c5c3.io], resources: [barbicans, barbicansecretstores], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-barbican-view
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican, rbac.authorization.k8s.io/aggregate-to-view: 'true'}
rules:
- {apiGroups: [barbican.openstack.c5c3.io], resources: [barbicans, barbicansecretstores], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-nats-cluster-scoped
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
rules:
- {apiGroups: [''], resourceNames: [kube-system], resources: [namespaces], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-nats
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
rules:
- {apiGroups: [''], resources: [configmaps, secrets, services], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [''], resources: [persistentvolumeclaims, pods], verbs: [delete, get, list, patch, watch]}
- {apiGroups: [''], resources: [pods/ephemeralcontainers], verbs: [update]}
- {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [get, list, watch]}
- {apiGroups: [apps], resources: [statefulsets], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsoperators, natssystemaccounts, natsusers], verbs: [get, list, patch, watch]}
- {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts/status, natsoperators/status, natssystemaccounts/status, natsusers/status], verbs: [update]}
- {apiGroups: [cert-manager.io], resources: [certificates], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [cluster.nats.mikluko.io], resources: [natsclusters], verbs: [get, list, patch, watch]}
- {apiGroups: [cluster.nats.mikluko.io], resources: [natsclusters/status], verbs: [update]}
- {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
- {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsclusterevacuations, natsconsumers, natskeyvalues, natsobjectstores, natsstreams, natssystembalancers], verbs: [get, list, patch, watch]}
- {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers/status, natsclusterevacuations/status, natsconsumers/status, natskeyvalues/status, natsobjectstores/status, natsstreams/status, natssystembalancers/status], verbs: [update]}
- {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts], verbs: [get, list, patch, watch]}
- {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts/status, natsconnections/status, natsoperatortrusts/status], verbs: [update]}
- {apiGroups: [nats.mikluko.io], resources: [natsreferencegrants], verbs: [get, list, watch]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-nats-admin
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats, rbac.authorization.k8s.io/aggregate-to-admin: 'true'}
rules:
- {apiGroups: [nats.mikluko.io], resources: [natsreferencegrants], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-nats-edit
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats, rbac.authorization.k8s.io/aggregate-to-edit: 'true'}
rules:
- {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsusers], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsconsumers, natskeyvalues, natsobjectstores, natsstreams], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-nats-owner
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
rules:
- {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsoperators, natssystemaccounts, natsusers], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [cluster.nats.mikluko.io], resources: [natsclusters], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsclusterevacuations, natsconsumers, natskeyvalues, natsobjectstores, natsstreams, natssystembalancers], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts, natsreferencegrants], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-nats-view
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats, rbac.authorization.k8s.io/aggregate-to-view: 'true'}
rules:
- {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsoperators, natssystemaccounts, natsusers], verbs: [get, list, watch]}
- {apiGroups: [cluster.nats.mikluko.io], resources: [natsclusters], verbs: [get, list, watch]}
- {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsclusterevacuations, natsconsumers, natskeyvalues, natsobjectstores, natsstreams, natssystembalancers], verbs: [get, list, watch]}
- {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts, natsreferencegrants], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-qdrant
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant}
rules:
- {apiGroups: [''], resources: [configmaps, secrets, serviceaccounts, services], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [''], resources: [persistentvolumeclaims], verbs: [delete, get, list, patch, watch]}
- {apiGroups: [''], resources: [pods], verbs: [delete, get, list, watch]}
- {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [get, list, watch]}
- {apiGroups: [apps], resources: [statefulsets], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
- {apiGroups: [monitoring.coreos.com], resources: [servicemonitors], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [qdrant.io], resources: [qdrantaccesskeys, qdrantclusters], verbs: [get, list, patch, watch]}
- {apiGroups: [qdrant.io], resources: [qdrantaccesskeys/status, qdrantclusters/status], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-qdrant-edit
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant, rbac.authorization.k8s.io/aggregate-to-edit: 'true'}
rules:
- {apiGroups: [qdrant.io], resources: [qdrantaccesskeys], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-qdrant-owner
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant}
rules:
- {apiGroups: [qdrant.io], resources: [qdrantaccesskeys, qdrantclusters], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-qdrant-view
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant, rbac.authorization.k8s.io/aggregate-to-view: 'true'}
rules:
- {apiGroups: [qdrant.io], resources: [qdrantaccesskeys, qdrantclusters], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-s3-cluster-scoped
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
rules:
- {apiGroups: [broker.stowage.io], resources: [s3backends], verbs: [get, list, patch, watch]}
- {apiGroups: [broker.stowage.io], resources: [s3backends/status], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-s3
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, watch]}
- {apiGroups: [broker.stowage.io], resources: [bucketclaims], verbs: [get, list, patch, watch]}
- {apiGroups: [broker.stowage.io], resources: [bucketclaims/status], verbs: [update]}
- {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
- {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [get, list, patch, watch]}
- {apiGroups: [sutler.dev], resources: [bucketaccesses/status], verbs: [update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-s3-edit
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3, rbac.authorization.k8s.io/aggregate-to-edit: 'true'}
rules:
- {apiGroups: [broker.stowage.io], resources: [bucketclaims], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-s3-owner
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
rules:
- {apiGroups: [broker.stowage.io], resources: [bucketclaims, s3backends], verbs: [create, delete, get, list, patch, update, watch]}
- {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [create, delete, get, list, patch, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-s3-view
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3, rbac.authorization.k8s.io/aggregate-to-view: 'true'}
rules:
- {apiGroups: [broker.stowage.io], resources: [bucketclaims], verbs: [get, list, watch]}
- {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sutler-workloads
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: workloads}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [get, list, watch]}
- {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, patch, watch]}
- {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-barbican-cluster-scoped
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-barbican-cluster-scoped}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-barbican
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-barbican}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-nats-cluster-scoped
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-nats-cluster-scoped}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-nats
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-nats}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-qdrant
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-qdrant}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-s3-cluster-scoped
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-s3-cluster-scoped}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-s3
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-s3}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sutler-workloads
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: workloads}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sutler-workloads}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-s3-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [get, list, watch]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, delete, get, list, update, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler-barbican-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler-nats-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler-qdrant-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler-s3-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sutler-workloads-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: workloads}
rules:
- {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-s3-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler-s3-proxy}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler-s3-proxy}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler-barbican-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler-barbican-home}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler-nats-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: nats}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler-nats-home}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler-qdrant-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: qdrant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler-qdrant-home}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler-s3-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler-s3-home}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sutler-workloads-home
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: workloads}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sutler-workloads-home}
subjects:
- {kind: ServiceAccount, namespace: placeholder-namespace, name: sutler}
---
apiVersion: v1
kind: Service
metadata:
  name: sutler-metrics
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, app.kubernetes.io/component: metrics}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/part-of: sutler}
  ports:
  - {name: metrics, port: 8080, targetPort: metrics}
---
apiVersion: v1
kind: Service
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
spec:
  type: ClusterIP
  selector: {app.kubernetes.io/name: sutler-s3-proxy}
  ports:
  - {name: s3, port: 8090, targetPort: s3}
---
apiVersion: v1
kind: Service
metadata:
  name: sutler-webhook
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
spec:
  selector: {app.kubernetes.io/name: sutler, app.kubernetes.io/instance: sutler}
  ports:
  - {name: webhook, port: 443, targetPort: webhook}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sutler
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 100%}
  selector:
    matchLabels: {app.kubernetes.io/instance: sutler, app.kubernetes.io/name: sutler}
  template:
    metadata:
      labels: {app.kubernetes.io/instance: sutler, app.kubernetes.io/name: sutler, app.kubernetes.io/part-of: sutler}
    spec:
      serviceAccountName: sutler
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: sutler
        image: sutler:0.1.0
        imagePullPolicy: IfNotPresent
        args: [run, '--controllers=barbican,nats,qdrant,s3,workloads', --namespace=placeholder-namespace, --lease-name=sutler, '--health-address=:8080', --log-level=info, --cluster-domain=placeholder-cluster-domain, --s3-namespace=placeholder-s3-namespace, '--s3-proxy-url=http://sutler-s3-proxy.placeholder-namespace.svc:8090', '--webhook-address=:9443']
        ports:
        - {name: metrics, containerPort: 8080}
        - {name: webhook, containerPort: 9443}
        startupProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 2
          timeoutSeconds: 5
          failureThreshold: 150
        readinessProbe:
          httpGet: {path: /readyz, port: metrics}
          periodSeconds: 3
          timeoutSeconds: 5
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 20
          timeoutSeconds: 10
        resources:
          limits: {memory: 1Gi}
          requests: {cpu: 100m, memory: 192Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - name: tmp
        emptyDir: {medium: Memory, sizeLimit: 16Mi}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/instance: sutler, app.kubernetes.io/name: sutler}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sutler-s3-proxy
  namespace: placeholder-namespace
  labels: {app.kubernetes.io/part-of: sutler, sutler.dev/service: s3}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 100%}
  selector:
    matchLabels: {app.kubernetes.io/instance: sutler-s3-proxy, app.kubernetes.io/name: sutler-s3-proxy}
  template:
    metadata:
      labels: {app.kubernetes.io/instance: sutler-s3-proxy, app.kubernetes.io/name: sutler-s3-proxy, app.kubernetes.io/part-of: sutler}
    spec:
      serviceAccountName: sutler-s3-proxy
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: sutler
        image: sutler:0.1.0
        imagePullPolicy: IfNotPresent
        args: [proxy, --namespace=placeholder-s3-namespace, '--listen=:8090', '--health-address=:8080']
        ports:
        - {name: metrics, containerPort: 8080}
        - {name: s3, containerPort: 8090}
        startupProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 2
          timeoutSeconds: 5
          failureThreshold: 150
        readinessProbe:
          httpGet: {path: /readyz, port: metrics}
          periodSeconds: 3
          timeoutSeconds: 5
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 20
          timeoutSeconds: 10
        resources:
          limits: {memory: 512Mi}
          requests: {cpu: 100m, memory: 128Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - name: tmp
        emptyDir: {medium: Memory, sizeLimit: 16Mi}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/instance: sutler-s3-proxy, app.kubernetes.io/name: sutler-s3-proxy}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  labels: {app.kubernetes.io/name: sutler, app.kubernetes.io/part-of: sutler, sutler.dev/service: barbican}
  name: sutler
webhooks:
- admissionReviewVersions: [v1]
  clientConfig:
    service: {name: sutler-webhook, namespace: placeholder-namespace, path: /validate/barbicansecretstores, port: 443}
  failurePolicy: Ignore
  name: barbicansecretstores.sutler.dev
  rules:
  - {apiGroups: [barbican.openstack.c5c3.io], apiVersions: [v1alpha1], operations: [CREATE], resources: [barbicansecretstores]}
  sideEffects: None
  timeoutSeconds: 3
- admissionReviewVersions: [v1]
  clientConfig:
    service: {name: sutler-webhook, namespace: placeholder-namespace, path: /validate/barbicans, port: 443}
  failurePolicy: Ignore
  name: barbicans.sutler.dev
  rules:
  - {apiGroups: [barbican.openstack.c5c3.io], apiVersions: [v1alpha1], operations: [CREATE, UPDATE], resources: [barbicans]}
  sideEffects: None
  timeoutSeconds: 3
