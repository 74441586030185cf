# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: qdrantclusters.qdrant.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: qdrant.io
  names: {kind: QdrantCluster, listKind: QdrantClusterList, plural: qdrantclusters, singular: qdrantcluster, categories: [sutler], shortNames: [qc]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Phase, type: string, jsonPath: .status.phase}
    - {name: Replicas, type: integer, jsonPath: .spec.replicas}
    - {name: Ready, type: integer, jsonPath: .status.readyReplicas}
    - {name: Version, type: string, jsonPath: .spec.version}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: Runs Qdrant servers.
        x-kubernetes-validations:
        - {rule: size(self.metadata.name) <= 45 && !self.metadata.name.contains('.'), message: 'the name goes into DNS labels, so it can have at most 45 characters and no dot'}
        properties:
          apiVersion: {type: string, description: Always qdrant.io/v1alpha1.}
          kind: {type: string, description: Always QdrantCluster.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              version: {type: string, maxLength: 32, pattern: '^v?[0-9]+\.[0-9]+\.[0-9]+$', description: 'The version of Qdrant, such as v1.19.0. A downgrade, or a skipped minor version, is held.'}
              replicas: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: The number of pods. A decrease is held while it would lose a shard or the majority of peers., default: 1}
              image:
                type: object
                properties:
                  repository: {type: string, description: 'The image, without a tag.', default: docker.io/qdrant/qdrant}
                  pullPolicy: {enum: [Always, IfNotPresent, Never], type: string, description: When a node pulls it., default: IfNotPresent}
                description: The container image. Its tag is `version`.
                default: {}
              resources:
                type: object
                properties:
                  requests:
                    type: object
                    additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                    description: What must be available.
                  limits:
                    type: object
                    additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                    description: What may be used at most.
                description: The CPU and memory of each pod.
                x-kubernetes-map-type: atomic
              persistence:
                type: object
                properties:
                  size:
                    type: string
                    maxLength: 20
                    x-kubernetes-validations:
                    - {rule: isQuantity(self) && quantity(self).isGreaterThan(quantity('0')), message: must be a size such as 10Gi}
                    description: It can grow, if the StorageClass allows that, and never shrink.
                    default: 10Gi
                  storageClassName:
                    type: string
                    maxLength: 253
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
                    description: The default class if omitted. It cannot be changed.
                  accessModes:
                    type: array
                    items: {type: string}
                    description: The access modes of new volumes.
                    default: [ReadWriteOnce]
                  reclaimPolicy: {enum: [Retain, Delete], type: string, description: Whether the data and snapshot volumes are deleted with the QdrantCluster., default: Retain}
                description: The data volume of each pod.
                default: {}
              snapshotPersistence:
                type: object
                properties:
                  enabled: {type: boolean, description: Whether there is one., default: false}
                  size:
                    type: string
                    maxLength: 20
                    x-kubernetes-validations:
                    - {rule: isQuantity(self) && quantity(self).isGreaterThan(quantity('0')), message: must be a size such as 10Gi}
                    description: It can grow, if the StorageClass allows that, and never shrink.
                    default: 10Gi
                  storageClassName: {type: string, description: The class of new volumes; the default one if omitted.}
                description: A second volume for each pod. Without it, snapshots last as long as their pod.
                default: {}
              cluster:
                type: object
                properties:
                  enabled: {type: boolean, description: Needed for more than one replica. A change is held once the volumes are in use., default: true}
                  p2p:
                    type: object
                    properties:
                      port: {type: integer, maximum: 65535, minimum: 1, format: int32, description: The port., default: 6335}
                      enableTls: {type: boolean, description: 'Whether they use mutual TLS, with the Secret of `tls`.', default: false}
                    description: The connections between servers. They cannot be changed while distributed mode is on.
                    default: {}
                description: Qdrant's distributed mode.
                default: {}
              service:
                type: object
                properties:
                  type: {enum: [ClusterIP, NodePort, LoadBalancer], type: string, description: How it is exposed., default: ClusterIP}
                  annotations:
                    type: object
                    additionalProperties: {type: string}
                    description: Annotations to add.
                    x-kubernetes-map-type: atomic
                description: The Service that clients use.
                default: {}
              apiKey:
                type: object
                properties:
                  secretRef:
                    type: object
                    properties:
                      name: {type: string, description: The Secret.}
                      key: {type: string, description: The entry. Spaces and line ends around the key are dropped.}
                    required: [name, key]
                    description: A key of your own. Changing it rotates the key.
                  autoGenerate: {type: boolean, description: 'Generates a key once, and keeps it in the Secret qdrant-NAME-generated-keys, as long as the volumes.', default: false}
                  jwtRbac: {type: boolean, description: 'Makes Qdrant accept tokens signed with this key, as QdrantAccessKeys need.', default: false}
                description: The key that has every right. With no key at all, anyone who can connect has every right.
                x-kubernetes-validations:
                - {rule: '!(has(self.secretRef) && self.autoGenerate)', message: 'set secretRef or autoGenerate, not both'}
                - {rule: '!self.?jwtRbac.orValue(false) || has(self.secretRef) || self.autoGenerate', message: 'jwtRbac needs a key to sign with: set secretRef or autoGenerate'}
                default: {}
              readOnlyApiKey:
                type: object
                properties:
                  secretRef:
                    type: object
                    properties:
                      name: {type: string, description: The Secret.}
                      key: {type: string, description: The entry. Spaces and line ends around the key are dropped.}
                    description: A key of your own.
                    x-kubernetes-map-type: atomic
                  autoGenerate: {type: boolean, description: 'Generates a key once, and keeps it in the Secret qdrant-NAME-generated-keys.', default: false}
                description: A key that may only read. It signs no tokens.
                x-kubernetes-validations:
                - {rule: '!(has(self.secretRef) && self.autoGenerate)', message: 'set secretRef or autoGenerate, not both'}
                default: {}
              tls:
                type: object
                properties:
                  enabled: {type: boolean, description: Whether REST and gRPC need TLS., default: false}
                  secretRef:
                    type: object
                    properties:
                      name: {type: string, description: Its name.}
                    description: Holds tls.crt and tls.key. The certificate must name the host in `status.endpoint`.
                    x-kubernetes-map-type: atomic
                  caKey: {type: string, description: The entry of that Secret with the authority that peers and Sutler trust., default: ca.crt}
                description: TLS for clients.
                x-kubernetes-validations:
                - {rule: '!self.?enabled.orValue(false) || size(self.?secretRef.?name.orValue('''')) > 0', message: enabled needs secretRef.name}
                default: {}
              metrics:
                type: object
                properties:
                  enabled: {type: boolean, description: Allows `serviceMonitor`., default: false}
                  serviceMonitor:
                    type: object
                    properties:
                      enabled: {type: boolean, description: Whether there is one. It also needs `metrics.enabled`., default: false}
                      interval: {type: string, description: The time between scrapes., default: 30s}
                      labels:
                        type: object
                        additionalProperties: {type: string}
                        description: Labels by which Prometheus selects it.
                        x-kubernetes-map-type: atomic
                    description: A ServiceMonitor of the Prometheus operator.
                    default: {}
                description: Scraping. Qdrant serves /metrics whatever is set here.
                default: {}
              podAnnotations:
                type: object
                additionalProperties: {type: string}
                description: Annotations to add to the pods.
                x-kubernetes-map-type: atomic
              podLabels:
                type: object
                additionalProperties: {type: string}
                description: Labels to add to the pods. They cannot replace those that select the pods.
                x-kubernetes-map-type: atomic
              nodeSelector:
                type: object
                additionalProperties: {type: string}
                description: Labels that a pod's node must have.
                x-kubernetes-map-type: atomic
              tolerations:
                type: array
                items:
                  type: object
                  properties:
                    key: {type: string, description: The taint's key; any if omitted.}
                    operator: {type: string, description: 'Equal, which is the default, or Exists.'}
                    value: {type: string, description: 'The taint''s value, for Equal.'}
                    effect: {type: string, description: 'NoSchedule, PreferNoSchedule or NoExecute; any if omitted.'}
                    tolerationSeconds: {type: integer, format: int64, description: How long a pod stays once a NoExecute taint appears; for ever if omitted.}
                  description: Lets pods run on nodes with a matching taint.
                description: Taints that the pods tolerate.
              affinity: {type: object, description: 'The pods'' affinity, as in a pod spec.', x-kubernetes-preserve-unknown-fields: true, x-kubernetes-map-type: atomic}
              networkPolicy:
                type: object
                properties:
                  enabled: {type: boolean, description: Whether there is one. True if omitted.}
                description: The NetworkPolicy that keeps other pods from the peer port.
                x-kubernetes-map-type: atomic
              podDisruptionBudget:
                type: object
                properties:
                  enabled: {type: boolean, description: 'If omitted, on with more than one replica.'}
                  maxUnavailable: {x-kubernetes-int-or-string: true, description: A number or a percentage; 1 if neither bound is set.}
                  minAvailable: {x-kubernetes-int-or-string: true, description: A number or a percentage.}
                description: How many pods a node drain may evict.
                x-kubernetes-validations:
                - {rule: '!(has(self.maxUnavailable) && has(self.minAvailable))', message: 'set maxUnavailable or minAvailable, not both'}
                default: {}
              topologySpread:
                type: object
                properties:
                  hostname:
                    type: object
                    properties:
                      enabled: {type: boolean, description: 'Whether pods are spread, once there is more than one.', default: true}
                      maxSkew: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: How many more pods one domain may hold than another., default: 1}
                      whenUnsatisfiable: {enum: [ScheduleAnyway, DoNotSchedule], type: string, description: What happens to a pod that would exceed the skew., default: ScheduleAnyway}
                    description: Spreading over nodes.
                    default: {}
                  zone:
                    type: object
                    properties:
                      enabled: {type: boolean, description: 'Whether pods are spread, once there is more than one.', default: false}
                      maxSkew: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: How many more pods one domain may hold than another., default: 1}
                      whenUnsatisfiable: {enum: [ScheduleAnyway, DoNotSchedule], type: string, description: What happens to a pod that would exceed the skew., default: ScheduleAnyway}
                    description: Spreading over zones.
                    default: {}
                  constraints:
                    type: array
                    items:
                      type: object
                      properties:
                        maxSkew: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: How many more pods one domain may hold than another.}
                        topologyKey: {type: string, description: The node label whose values are the domains.}
                        whenUnsatisfiable: {enum: [DoNotSchedule, ScheduleAnyway], type: string, description: What happens to a pod that would exceed the skew.}
                        labelSelector:
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties: {type: string}
                              description: Labels that must have exactly these values.
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                properties:
                                  key: {type: string, description: The label.}
                                  operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                  values:
                                    type: array
                                    items: {type: string}
                                    description: The values for In and NotIn.
                                required: [key, operator]
                                description: A test on one label.
                              description: Further tests.
                          description: The pods that are counted.
                        matchLabelKeys:
                          type: array
                          items: {type: string}
                          description: Labels whose values a pod must share with the new one to be counted.
                        minDomains: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: 'With fewer domains than this, the emptiest counts as holding no pod.'}
                        nodeAffinityPolicy: {enum: [Honor, Ignore], type: string, description: Whether only nodes that match the pod's affinity count.}
                        nodeTaintsPolicy: {enum: [Honor, Ignore], type: string, description: Whether only nodes whose taints the pod tolerates count.}
                      required: [maxSkew, topologyKey, whenUnsatisfiable]
                      description: Spreads pods over the values of a node label.
                    description: Used in place of `hostname` and `zone`. One without a `labelSelector` counts this cluster's pods.
                description: Keeps the pods apart.
                default: {}
              minReadySeconds: {type: integer, maximum: 2147483647, minimum: 0, format: int32, description: How long a new pod must be ready before the next one is replaced., default: 0}
              scaling:
                type: object
                properties:
                  drainOnScaleDown: {type: boolean, description: Not acted on., default: false}
                  removeDeadPeers: {type: boolean, description: Not acted on., default: false}
                  rebalance: {type: boolean, description: Not acted on., default: false}
                description: 'Accepted, and not acted on: Sutler moves no shards. The condition ScalingIgnored says so.'
                default: {}
              rollout:
                type: object
                properties:
                  strategy: {enum: [ShardHealth, Readiness], type: string, description: Readiness waits until every pod is ready; ShardHealth also until every shard is active and at rest., default: ShardHealth}
                description: How pods are replaced, one at a time.
                default: {}
              config: {type: object, description: 'Qdrant''s own settings, merged over those that Sutler writes. They go into a ConfigMap.', x-kubernetes-preserve-unknown-fields: true, x-kubernetes-map-type: atomic}
            required: [version]
            description: The servers to run.
            x-kubernetes-validations:
            - {rule: self.replicas == 1 || self.cluster.enabled, message: more than one replica needs cluster.enabled}
            - {rule: '!oldSelf.cluster.enabled || self.cluster.p2p == oldSelf.cluster.p2p', message: 'cluster.p2p cannot be changed, since Qdrant stores its peers'' addresses; restore a snapshot into a new cluster instead'}
            - {rule: '!quantity(self.persistence.size).isLessThan(quantity(oldSelf.persistence.size))', message: persistence.size cannot shrink; restore a snapshot into a new cluster instead}
            - {rule: '!quantity(self.snapshotPersistence.size).isLessThan(quantity(oldSelf.snapshotPersistence.size))', message: snapshotPersistence.size cannot shrink; restore a snapshot into a new cluster instead}
            - {rule: has(self.persistence.storageClassName) == has(oldSelf.persistence.storageClassName), message: persistence.storageClassName cannot be changed; restore a snapshot into a new cluster instead}
          status:
            type: object
            properties:
              observedGeneration: {type: integer, format: int64, description: The last generation that Sutler finished reconciling.}
              conditions:
                type: array
                items:
                  type: object
                  properties:
                    type: {type: string, description: 'The aspect, such as Ready.'}
                    status: {enum: ['True', 'False', Unknown], type: string, description: Whether the condition is true.}
                    reason: {type: string, description: 'The cause in one word, for programs.'}
                    message: {type: string, description: 'The cause and how to fix it, for people.'}
                    lastTransitionTime: {type: string, format: date-time, description: When `status` last changed.}
                    observedGeneration: {type: integer, format: int64, description: The generation of the spec that this condition describes.}
                  required: [type, status, reason, lastTransitionTime]
                  description: One aspect of the resource's state.
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                description: Ready, and the conditions that explain it.
              lastHandledReconcile: {type: string, description: The last value of the annotation sutler.dev/reconcile that was acted on.}
              held:
                type: object
                properties:
                  generation: {type: integer, format: int64, description: The generation that it had.}
                  spec: {type: string, description: 'The spec, as JSON.'}
                required: [generation, spec]
                description: The spec that stays in force while the annotation sutler.dev/suspend is set.
              phase: {enum: [Pending, Running, Failed, Upgrading, Terminating], type: string, description: 'Pending until the pods are first ready, and Upgrading whenever they are not all ready after that.'}
              replicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: The pods that there should be now.}
              readyReplicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: The pods that are ready.}
              updatedReplicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: The pods that have `updateRevision`.}
              currentRevision: {type: string, description: The last revision that every pod had.}
              updateRevision: {type: string, description: The revision that pods are moving to.}
              appliedHash: {type: string, description: A digest of the StatefulSet as last written.}
              version: {type: string, description: The last version that every pod ran.}
              helmRelease: {type: string, description: The name that the cluster's objects start with. Sutler uses no Helm.}
              endpoint: {type: string, description: The URL of the REST API.}
              certificate:
                type: object
                properties:
                  secret: {type: string, description: The Secret that holds it.}
                  issuedAt: {type: string, format: date-time, description: When it became valid.}
                  expiresAt: {type: string, format: date-time, description: When it expires.}
                required: [secret, issuedAt, expiresAt]
                description: The certificate that the pods are given.
            description: What Sutler last saw.
            default: {observedGeneration: -1}
    subresources:
      status: {}
