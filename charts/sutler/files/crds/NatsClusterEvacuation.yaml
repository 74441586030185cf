# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsclusterevacuations.jetstream.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: jetstream.nats.mikluko.io
  names: {kind: NatsClusterEvacuation, listKind: NatsClusterEvacuationList, plural: natsclusterevacuations, singular: natsclusterevacuation, categories: [sutler], shortNames: [nevac]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: From, type: string, jsonPath: .spec.from.cluster}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Moved, type: integer, jsonPath: .status.moved}
    - {name: Remaining, type: integer, jsonPath: .status.remaining}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: Moves every account's streams, buckets and object stores out of a cluster, while they stay in use.
        properties:
          apiVersion: {type: string, description: Always jetstream.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsClusterEvacuation.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              connectionRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: The NatsConnection of a system account user, to any cluster of the supercluster.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
              from:
                type: object
                properties:
                  cluster: {type: string, minLength: 1, maxLength: 256, description: Its name in NATS.}
                required: [cluster]
                description: The cluster to empty.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
              to:
                type: object
                properties:
                  serverTags:
                    type: array
                    items: {type: string, minLength: 1, maxLength: 256}
                    minItems: 1
                    maxItems: 32
                    description: A server must carry all of these to receive streams. No server of the source may.
                required: [serverTags]
                description: The servers to move to.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
            required: [connectionRef, from, to]
            description: What to move where.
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
              moved: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many streams it has seen leave the source.}
              inFlight: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many are on their way.}
              remaining: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: 'How many it still has to move, those on their way included. Those that a resource places are not.'}
              requested:
                type: array
                items:
                  type: object
                  properties:
                    account: {type: string, description: The public key of its account.}
                    stream: {type: string, description: Its name in NATS.}
                    time: {type: string, format: date-time, description: When it was last asked for.}
                  required: [account, stream, time]
                  description: A stream that NATS was asked to move.
                description: The moves under way. Deleting the evacuation cancels them.
              refused:
                type: array
                items:
                  type: object
                  properties:
                    account: {type: string, description: The public key of its account.}
                    stream: {type: string, description: Its name in NATS.}
                    time: {type: string, format: date-time, description: When it was last asked for.}
                    message: {type: string, description: The server's answer.}
                  required: [account, stream, time]
                  description: A move that NATS turned down.
                description: Moves that NATS turned down. Each is tried again a minute later.
              pinned:
                type: array
                items:
                  type: object
                  properties:
                    kind: {type: string, description: 'NatsStream, NatsKeyValue or NatsObjectStore.'}
                    namespace: {type: string, description: The resource's namespace.}
                    name: {type: string, description: The resource's name.}
                  required: [kind, namespace, name]
                  description: A resource whose `placement.cluster` names the source.
                description: Resources that keep a stream in the source until their `placement.cluster` is edited.
              stalePlacement:
                type: array
                items:
                  type: object
                  properties:
                    account: {type: string, description: The public key of its account.}
                    name: {type: string, description: Its name in NATS.}
                  required: [account, name]
                  description: A stream as NATS knows it.
                description: Streams without a resource that have left, and whose own config still names the source.
              serverIDs:
                type: array
                items: {type: string}
                description: The IDs of the source's servers, which tell it from another cluster of the same name.
            description: How far it has come.
            default: {observedGeneration: -1}
    subresources:
      status: {}
