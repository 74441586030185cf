# Written by `./dev generate`.
nats:
  kinds: [NatsAccount, NatsAccountTrust, NatsBalancer, NatsCluster, NatsClusterEvacuation, NatsConnection, NatsConsumer, NatsKeyValue, NatsObjectStore, NatsOperator, NatsOperatorTrust, NatsReferenceGrant, NatsStream, NatsSystemAccount, NatsSystemBalancer, NatsUser]
  namespacedRules:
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
  clusterRules:
  - {apiGroups: [''], resources: [namespaces], verbs: [get], resourceNames: [kube-system]}
  homeRules:
  - {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
  people:
    view:
    - {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsoperators, natssystemaccounts, natsusers], verbs: [get, list, watch]}
    - {apiGroups: [cluster.nats.mikluko.io], resources: [natsclusters], verbs: [get, list, watch]}
    - {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsclusterevacuations, natsconsumers, natskeyvalues, natsobjectstores, natsstreams, natssystembalancers], verbs: [get, list, watch]}
    - {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts, natsreferencegrants], verbs: [get, list, watch]}
    edit:
    - {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsusers], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsconsumers, natskeyvalues, natsobjectstores, natsstreams], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts], verbs: [create, delete, get, list, patch, update, watch]}
    admin:
    - {apiGroups: [nats.mikluko.io], resources: [natsreferencegrants], verbs: [create, delete, get, list, patch, update, watch]}
    owner:
    - {apiGroups: [auth.nats.mikluko.io], resources: [natsaccounts, natsoperators, natssystemaccounts, natsusers], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [cluster.nats.mikluko.io], resources: [natsclusters], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [jetstream.nats.mikluko.io], resources: [natsbalancers, natsclusterevacuations, natsconsumers, natskeyvalues, natsobjectstores, natsstreams, natssystembalancers], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [nats.mikluko.io], resources: [natsaccounttrusts, natsconnections, natsoperatortrusts, natsreferencegrants], verbs: [create, delete, get, list, patch, update, watch]}
s3:
  kinds: [BucketAccess, BucketClaim, S3Backend]
  namespacedRules:
  - {apiGroups: [''], resources: [secrets], verbs: [create, delete, get, list, patch, update, watch]}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, watch]}
  - {apiGroups: [broker.stowage.io], resources: [bucketclaims], verbs: [get, list, patch, watch]}
  - {apiGroups: [broker.stowage.io], resources: [bucketclaims/status], verbs: [update]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
  - {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [get, list, patch, watch]}
  - {apiGroups: [sutler.dev], resources: [bucketaccesses/status], verbs: [update]}
  clusterRules:
  - {apiGroups: [broker.stowage.io], resources: [s3backends], verbs: [get, list, patch, watch]}
  - {apiGroups: [broker.stowage.io], resources: [s3backends/status], verbs: [update]}
  homeRules:
  - {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
  people:
    view:
    - {apiGroups: [broker.stowage.io], resources: [bucketclaims], verbs: [get, list, watch]}
    - {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [get, list, watch]}
    edit:
    - {apiGroups: [broker.stowage.io], resources: [bucketclaims], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [create, delete, get, list, patch, update, watch]}
    owner:
    - {apiGroups: [broker.stowage.io], resources: [bucketclaims, s3backends], verbs: [create, delete, get, list, patch, update, watch]}
    - {apiGroups: [sutler.dev], resources: [bucketaccesses], verbs: [create, delete, get, list, patch, update, watch]}
  proxyRules:
  - {apiGroups: [''], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, delete, get, list, update, watch]}
qdrant:
  kinds: [QdrantAccessKey, QdrantCluster]
  namespacedRules:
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
  clusterRules: []
  homeRules:
  - {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
  people:
    view:
    - {apiGroups: [qdrant.io], resources: [qdrantaccesskeys, qdrantclusters], verbs: [get, list, watch]}
    edit:
    - {apiGroups: [qdrant.io], resources: [qdrantaccesskeys], verbs: [create, delete, get, list, patch, update, watch]}
    owner:
    - {apiGroups: [qdrant.io], resources: [qdrantaccesskeys, qdrantclusters], verbs: [create, delete, get, list, patch, update, watch]}
barbican:
  kinds: [Barbican, BarbicanSecretStore]
  namespacedRules:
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
  clusterRules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, update], resourceNames: [sutler]}
  - {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [get]}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get]}
  homeRules:
  - {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
  people:
    view:
    - {apiGroups: [barbican.openstack.c5c3.io], resources: [barbicans, barbicansecretstores], verbs: [get, list, watch]}
    owner:
    - {apiGroups: [barbican.openstack.c5c3.io], resources: [barbicans, barbicansecretstores], verbs: [create, delete, get, list, patch, update, watch]}
workloads:
  kinds: []
  namespacedRules:
  - {apiGroups: [''], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, patch, watch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
  clusterRules: []
  homeRules:
  - {apiGroups: [''], resources: [secrets], verbs: [create, delete, patch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, get, update]}
  people: {}
