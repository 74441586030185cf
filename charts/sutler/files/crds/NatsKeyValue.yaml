# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natskeyvalues.jetstream.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: jetstream.nats.mikluko.io
  names: {kind: NatsKeyValue, listKind: NatsKeyValueList, plural: natskeyvalues, singular: natskeyvalue, categories: [sutler], shortNames: [nkv]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Bucket, type: string, jsonPath: .spec.name}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Synced, type: string, jsonPath: '.status.conditions[?(@.type=="Synced")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: A JetStream key-value bucket. A field that the spec omits keeps whatever value it has on the server.
        x-kubernetes-validations:
        - {rule: '(has(self.spec.name) && self.spec.name != '''' ? self.spec.name : self.metadata.name) == (has(oldSelf.spec.name) && oldSelf.spec.name != '''' ? oldSelf.spec.name : oldSelf.metadata.name)', message: the name on the server cannot be changed; create a new resource instead, fieldPath: .spec.name}
        - {rule: has(self.spec.name) && self.spec.name != '' || !self.metadata.name.contains('.'), message: 'must be set, because metadata.name holds a dot and a name on the server cannot', fieldPath: .spec.name}
        properties:
          apiVersion: {type: string, description: Always jetstream.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsKeyValue.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              adoptionPolicy: {enum: [Never, Adopt, AdoptOrCreate], type: string, description: 'What to do about an object of this name that no resource owns. Never leaves it alone, unless a resource of this name left it behind. Adopt takes it as it is, copies its settings into this spec, and creates nothing. AdoptOrCreate applies this spec to it or creates it, and fills the omitted fields in from the server.', default: Never}
              terminalPolicy: {enum: [Hold, Retry], type: string, description: 'After a refusal that waiting is unlikely to cure: Hold waits for an edit, and Retry also tries again once in every resync period.', default: Hold}
              description: {type: string, maxLength: 4096, description: 'Free text, shown by NATS tools.'}
              metadata:
                type: object
                additionalProperties: {type: string}
                description: Replaces the object's own metadata on the server. Sutler adds its ownership marker.
                x-kubernetes-map-type: atomic
              connectionRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: The NatsConnection to act through, which decides the account. It cannot be changed.
              deletionPolicy: {enum: [Retain, Delete], type: string, description: Whether the data stays on the server when this resource is deleted., default: Retain}
              maxBytes:
                x-kubernetes-int-or-string: true
                maxLength: 40
                pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                x-kubernetes-validations:
                - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                - {rule: 'type(self) == int ? self >= -1 : !isQuantity(self) || !quantity(self).isLessThan(quantity(''-1''))', message: cannot be below -1; write -1 for no limit}
                description: The most data to hold; -1 for no limit.
              storage: {enum: [File, Memory], type: string, description: Where the data is kept; File if omitted. It cannot be changed.}
              replicas: {type: integer, maximum: 5, minimum: 1, format: int32, description: How many servers hold a copy; 1 if omitted.}
              placement:
                type: object
                properties:
                  cluster: {type: string, maxLength: 255, description: The NATS cluster to keep it in. Changing this moves the data.}
                  tags:
                    type: array
                    items: {type: string}
                    description: Only servers with all of these tags are used.
                  preferred: {type: string, maxLength: 255, description: 'The server that should lead, whenever it holds a current replica.'}
                description: Which servers those are.
                x-kubernetes-map-type: atomic
              name:
                type: string
                maxLength: 251
                x-kubernetes-validations:
                - {rule: 'self.matches(''^[a-zA-Z0-9_-]*$'')', message: 'can hold only letters, digits, ''_'' and ''-'''}
                description: The bucket's name on the server; by default the resource's name. It cannot be changed.
              ttl:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How long an entry is kept; 0s for ever.
              compression: {type: boolean, description: Compress the files with S2.}
              maxValueSize:
                x-kubernetes-int-or-string: true
                maxLength: 40
                pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                x-kubernetes-validations:
                - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                - {rule: 'type(self) == int ? self >= -1 : !isQuantity(self) || !quantity(self).isLessThan(quantity(''-1''))', message: cannot be below -1; write -1 for no limit}
                - {rule: 'type(self) == int ? self < 2147483648 : !isQuantity(self) || quantity(self).isLessThan(quantity(''2Gi''))', message: must be less than 2Gi}
                description: The largest value to accept; -1 for no limit.
              history: {type: integer, maximum: 64, minimum: 1, format: int32, description: How many revisions of each key to keep; 1 if omitted.}
              republish:
                type: object
                properties:
                  source:
                    type: string
                    maxLength: 512
                    x-kubernetes-validations:
                    - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                    description: The stored subjects to publish again; by default all.
                  destination: {type: string, maxLength: 512, description: The subject to publish them on.}
                  headersOnly: {type: boolean, description: 'Leave out the body, and give its size in a header.'}
                required: [destination]
                description: Publishes each change on a plain subject.
              mirror:
                type: object
                properties:
                  name:
                    type: string
                    minLength: 1
                    maxLength: 255
                    x-kubernetes-validations:
                    - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                    description: Its name on the server.
                  optStartSeq: {type: integer, minimum: 0, format: int64, description: Skip the messages before this sequence number.}
                  optStartTime: {type: string, format: date-time, description: Skip the messages stored before this time.}
                  filterSubject:
                    type: string
                    maxLength: 512
                    x-kubernetes-validations:
                    - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                    description: Copy only these subjects. Not together with subjectTransforms.
                  subjectTransforms:
                    type: array
                    items:
                      type: object
                      properties:
                        source: {type: string, maxLength: 512, pattern: '^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$', description: The subjects to rewrite; by default all.}
                        destination: {type: string, maxLength: 512, description: 'What they become, with functions such as {{wildcard(1)}}. In a source, empty only filters.'}
                      required: [destination]
                      description: Rewrites subjects.
                    maxItems: 256
                    description: Copy only the subjects that these match, and rewrite them.
                  external:
                    type: object
                    properties:
                      apiPrefix:
                        type: string
                        maxLength: 512
                        x-kubernetes-validations:
                        - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                        description: Where that JetStream's API is reached from here, such as $JS.hub.API.
                      deliverPrefix:
                        type: string
                        maxLength: 512
                        x-kubernetes-validations:
                        - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                        description: The prefix of the subjects that its messages arrive on.
                    required: [apiPrefix]
                    description: Set this if the stream is in another account or domain.
                  consumer:
                    type: object
                    properties:
                      name:
                        type: string
                        maxLength: 255
                        x-kubernetes-validations:
                        - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                        description: The consumer's name.
                      deliverSubject:
                        type: string
                        maxLength: 512
                        x-kubernetes-validations:
                        - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                        description: The subject that it delivers to.
                    description: Read through this consumer, not through one that the server makes. Needs nats-server 2.14.
                    x-kubernetes-map-type: atomic
                required: [name]
                description: Makes this a copy of the bucket of this name.
              sources:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      minLength: 1
                      maxLength: 255
                      x-kubernetes-validations:
                      - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                      description: Its name on the server.
                    optStartSeq: {type: integer, minimum: 0, format: int64, description: Skip the messages before this sequence number.}
                    optStartTime: {type: string, format: date-time, description: Skip the messages stored before this time.}
                    filterSubject:
                      type: string
                      maxLength: 512
                      x-kubernetes-validations:
                      - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                      description: Copy only these subjects. Not together with subjectTransforms.
                    subjectTransforms:
                      type: array
                      items:
                        type: object
                        properties:
                          source: {type: string, maxLength: 512, pattern: '^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$', description: The subjects to rewrite; by default all.}
                          destination: {type: string, maxLength: 512, description: 'What they become, with functions such as {{wildcard(1)}}. In a source, empty only filters.'}
                        required: [destination]
                        description: Rewrites subjects.
                      maxItems: 256
                      description: Copy only the subjects that these match, and rewrite them.
                    external:
                      type: object
                      properties:
                        apiPrefix:
                          type: string
                          maxLength: 512
                          x-kubernetes-validations:
                          - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                          description: Where that JetStream's API is reached from here, such as $JS.hub.API.
                        deliverPrefix:
                          type: string
                          maxLength: 512
                          x-kubernetes-validations:
                          - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                          description: The prefix of the subjects that its messages arrive on.
                      required: [apiPrefix]
                      description: Set this if the stream is in another account or domain.
                    consumer:
                      type: object
                      properties:
                        name:
                          type: string
                          maxLength: 255
                          x-kubernetes-validations:
                          - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                          description: The consumer's name.
                        deliverSubject:
                          type: string
                          maxLength: 512
                          x-kubernetes-validations:
                          - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                          description: The subject that it delivers to.
                      description: Read through this consumer, not through one that the server makes. Needs nats-server 2.14.
                  required: [name]
                  description: A stream to copy messages from.
                maxItems: 1024
                description: Buckets whose keys are merged into this one. An entry with subjectTransforms names a stream instead.
              limitMarkerTTL:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: Allows a lifetime per key, and tells watchers of an expiry for this long. Needs nats-server 2.11.
            required: [connectionRef]
            x-kubernetes-validations:
            - {rule: 'has(self.connectionRef) ? has(oldSelf.connectionRef) && self.connectionRef == oldSelf.connectionRef : !has(oldSelf.connectionRef)', message: 'cannot be added, removed or changed; create a new resource instead', fieldPath: .connectionRef}
            - {rule: '!has(self.storage) || !has(oldSelf.storage) || self.storage == oldSelf.storage', message: cannot be changed; create a new resource instead, fieldPath: .storage}
            description: The bucket as it should be.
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
              lastSyncedTime: {type: string, format: date-time, description: When the object was found to match the spec. It is refreshed once per resync period.}
              nextCheckTime: {type: string, format: date-time, description: When a Terminal resource with terminalPolicy Retry is tried again.}
              orphanTime: {type: string, format: date-time, description: 'When a resource that is being deleted gives up on deleting its object, and leaves it on the server.'}
              ownership:
                type: object
                properties:
                  origin: {enum: [Created, Adopted], type: string, description: Whether the resource made the object or took it over.}
                  uid: {type: string, description: 'The owner''s UID. After a restore, this is the UID that it first had.'}
                  cluster: {type: string, description: 'The ID of this Kubernetes cluster, once the marker has held it.'}
                  connection:
                    type: object
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                      namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                    required: [name]
                    description: The NatsConnection through which the object was reached.
                  account: {type: string, description: 'The public key of the account that holds the object, if the connection logs in with creds.'}
                  stream: {type: string, description: 'The stream on the server that the object is, or belongs to.'}
                description: Present while this resource owns the object.
              server:
                type: object
                properties:
                  created: {type: string, format: date-time, description: When the server made it.}
                  leader: {type: string, description: The server that leads it.}
                  replicas:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string, description: The server that holds it.}
                        current: {type: boolean, description: Whether it has caught up with the leader.}
                        lag: {type: integer, format: int64, description: How many operations it has yet to apply.}
                      required: [name]
                      description: One member of a Raft group.
                    description: The other servers that hold it.
                  messages: {type: integer, format: int64, description: How many messages it holds.}
                  bytes: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$', description: Their size.}
                  lastSequence: {type: integer, format: int64, description: The sequence number of the last message that it stored.}
                description: The stream as the server last described it.
            description: The bucket as it is.
            default: {observedGeneration: -1}
    subresources:
      status: {}
