# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natssystembalancers.jetstream.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: jetstream.nats.mikluko.io
  names: {kind: NatsSystemBalancer, listKind: NatsSystemBalancerList, plural: natssystembalancers, singular: natssystembalancer, categories: [sutler], shortNames: [nsysbal]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Holding, type: string, jsonPath: '.status.conditions[?(@.type=="Holding")].status'}
    - {name: Skew, type: integer, jsonPath: .status.skew.leaders}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: Spreads the JetStream leaders and copies of all accounts over a cluster's servers.
        properties:
          apiVersion: {type: string, description: Always jetstream.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsSystemBalancer.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              moves:
                type: object
                properties:
                  leader: {type: boolean, description: Hand the leadership of a stream or consumer to another of its replicas. No data is copied., default: true}
                  placement: {type: boolean, description: 'Move a copy of a stream, with its consumers, to another server of the same cluster.', default: false}
                description: The kinds of move to make.
                default: {}
              interval:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                - {rule: '!self.matches(''^([0.]+[^0-9.]*)+$'')', message: 'must be longer than zero, such as 30s'}
                description: The shortest pause between two moves, and the time between two looks at rest. 1m if omitted.
              connectionRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: The NatsConnection of a system account user. The cluster that it reaches is the one balanced.
            required: [connectionRef]
            description: What to balance.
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
              cluster: {type: string, description: The NATS cluster that the connection reached.}
              lastMove:
                type: object
                properties:
                  kind: {enum: [Leader, Placement], type: string, description: Whether a leader or a copy moves.}
                  account: {type: string, description: The public key of the stream's account.}
                  stream: {type: string, description: The stream's name in NATS.}
                  consumer: {type: string, description: Set when it is this consumer's leader that moves.}
                  from: {type: string, description: The server that is relieved.}
                  to: {type: string, description: 'The next leader. Absent from a placement move, where NATS picks the server.'}
                  time: {type: string, format: date-time, description: When it was asked for.}
                description: The latest move. The next waits for `interval` to pass since its time.
              pending:
                type: array
                items:
                  type: object
                  properties:
                    kind: {enum: [Leader, Placement], type: string, description: Whether a leader or a copy moves.}
                    account: {type: string, description: The public key of the stream's account.}
                    stream: {type: string, description: The stream's name in NATS.}
                    consumer: {type: string, description: Set when it is this consumer's leader that moves.}
                    from: {type: string, description: The server that is relieved.}
                    to: {type: string, description: 'The next leader. Absent from a placement move, where NATS picks the server.'}
                    time: {type: string, format: date-time, description: When it was asked for.}
                  description: One request of a balancer to NATS.
                description: Moves that were asked for and have not been seen to end.
              refused:
                type: array
                items:
                  type: object
                  properties:
                    kind: {enum: [Leader, Placement], type: string, description: Whether a leader or a copy moves.}
                    account: {type: string, description: The public key of the stream's account.}
                    stream: {type: string, description: The stream's name in NATS.}
                    consumer: {type: string, description: Set when it is this consumer's leader that moves.}
                    from: {type: string, description: The server that is relieved.}
                    to: {type: string, description: 'The next leader. Absent from a placement move, where NATS picks the server.'}
                    time: {type: string, format: date-time, description: When it was asked for.}
                    message: {type: string, description: What went wrong.}
                  description: A move that did not come about.
                description: Moves that failed in the last ten minutes. Others are made in their place.
              placementHistory:
                type: array
                items:
                  type: object
                  properties:
                    pool: {type: string, description: The pool's name.}
                    servers:
                      type: array
                      items: {type: string}
                      description: The cluster's servers at the time. The history starts anew when they change.
                    recent:
                      type: array
                      items:
                        type: object
                        properties:
                          account: {type: string, description: The public key of its account.}
                          name: {type: string, description: Its name in NATS.}
                        required: [account, name]
                        description: A stream as NATS knows it.
                      description: The last streams moved.
                    missed:
                      type: array
                      items:
                        type: object
                        properties:
                          account: {type: string, description: The public key of its account.}
                          name: {type: string, description: Its name in NATS.}
                        required: [account, name]
                        description: A stream as NATS knows it.
                      description: Streams whose move has not been seen to help. They stay where they are.
                    unevenness: {type: integer, format: int64, description: 'The sum of the squared copy counts before the last of those moves, until it is judged.'}
                  required: [pool]
                  description: What keeps a pool's copies from moving back and forth when NATS picks poor destinations.
                description: The balancer's memory of its placement moves.
              serverIDs:
                type: array
                items: {type: string}
                description: The IDs of the cluster's servers, which tell it from another of the same name.
              capabilities:
                type: object
                properties:
                  placement: {type: boolean, description: Whether it can move copies.}
                  leader: {enum: [Full, Partial, None], type: string, description: 'Whether all, some or none of the accounts with streams export `jetstream-stepdown`.'}
                  leaderReason: {type: string, description: The accounts that lack the export.}
                description: The moves that are open to it.
              servers:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, description: The server's name.}
                    leaders: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many streams and consumers it leads.}
                    replicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many streams have a copy on it.}
                  required: [name]
                  description: What one server carries.
                description: Each server's load.
              skew:
                type: object
                properties:
                  leaders: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: For stream and consumer leaders together.}
                  replicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: For copies of streams.}
                description: How far apart those loads are.
              overrides:
                type: array
                items:
                  type: object
                  properties:
                    kind: {enum: [Leader, Placement], type: string, description: Whether a leader or a copy moves.}
                    account: {type: string, description: The public key of the stream's account.}
                    stream: {type: string, description: The stream's name in NATS.}
                    consumer: {type: string, description: Set when it is this consumer's leader that moves.}
                    from: {type: string, description: The server that is relieved.}
                    to: {type: string, description: 'The next leader. Absent from a placement move, where NATS picks the server.'}
                    time: {type: string, format: date-time, description: When it was asked for.}
                  description: One request of a balancer to NATS.
                description: Moves that did not suit an account's pool. Its NatsBalancer leaves these as they are.
            description: How even it is.
            default: {observedGeneration: -1}
    subresources:
      status: {}
