# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsstreams.jetstream.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: jetstream.nats.mikluko.io
  names: {kind: NatsStream, listKind: NatsStreamList, plural: natsstreams, singular: natsstream, categories: [sutler], shortNames: [nstream]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Stream, type: string, jsonPath: .spec.name}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Synced, type: string, jsonPath: '.status.conditions[?(@.type=="Synced")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: A JetStream stream. A field that the spec omits keeps whatever value it has on the server.
        x-kubernetes-validations:
        - {rule: '(has(self.spec.name) && self.spec.name != '''' ? self.spec.name : self.metadata.name) == (has(oldSelf.spec.name) && oldSelf.spec.name != '''' ? oldSelf.spec.name : oldSelf.metadata.name)', message: the name on the server cannot be changed; create a new resource instead, fieldPath: .spec.name}
        - {rule: has(self.spec.name) && self.spec.name != '' || !self.metadata.name.contains('.'), message: 'must be set, because metadata.name holds a dot and a name on the server cannot', fieldPath: .spec.name}
        properties:
          apiVersion: {type: string, description: Always jetstream.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsStream.}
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
                maxLength: 255
                x-kubernetes-validations:
                - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                description: The stream's name on the server; by default the resource's name. It cannot be changed.
              subjects:
                type: array
                items:
                  type: string
                  maxLength: 512
                  x-kubernetes-validations:
                  - {rule: 'self.matches(''^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                maxItems: 1024
                description: The subjects to store. No two streams of an account may overlap.
              retention: {enum: [Limits, Interest, WorkQueue], type: string, description: 'When a message goes: at a limit, once all consumers have acknowledged it, or once one has. It cannot be changed to or from WorkQueue.'}
              maxConsumers:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most consumers to allow; -1 for no limit.
              maxMsgs:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most messages to hold; -1 for no limit.
              discard: {enum: [Old, New], type: string, description: 'At a limit, whether to drop the oldest message or to refuse the new one.'}
              discardNewPerSubject: {type: boolean, description: 'With discard New, also refuse messages at maxMsgsPerSubject.'}
              maxAge:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How long to keep a message; 0s for ever.
              maxMsgsPerSubject:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most messages to hold on each subject; -1 for no limit.
              maxMsgSize:
                x-kubernetes-int-or-string: true
                maxLength: 40
                pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                x-kubernetes-validations:
                - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                - {rule: 'type(self) == int ? self >= -1 : !isQuantity(self) || !quantity(self).isLessThan(quantity(''-1''))', message: cannot be below -1; write -1 for no limit}
                - {rule: 'type(self) == int ? self < 2147483648 : !isQuantity(self) || quantity(self).isLessThan(quantity(''2Gi''))', message: must be less than 2Gi}
                description: The largest message to accept; -1 for no limit.
              noAck: {type: boolean, description: Send publishers no acknowledgement.}
              duplicates:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How long a Nats-Msg-Id is remembered, to drop repeats. At most maxAge.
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
                description: Makes this an exact copy of another stream. It cannot be changed, and omitting it later keeps it.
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
                description: Other streams whose messages are merged into this one.
              sealed: {type: boolean, description: 'Freezes the contents for good: nothing is added, removed or expired.'}
              denyDelete: {type: boolean, description: 'Forbids deleting single messages, for good.'}
              denyPurge: {type: boolean, description: 'Forbids purging, for good.'}
              allowRollup: {type: boolean, description: Lets a message with a Nats-Rollup header replace earlier ones.}
              compression: {enum: [None, S2], type: string, description: How files are compressed.}
              firstSeq: {type: integer, minimum: 0, format: int64, description: The sequence number of the first message of a new stream.}
              subjectTransform:
                type: object
                properties:
                  source: {type: string, maxLength: 512, pattern: '^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$', description: The subjects to rewrite; by default all.}
                  destination: {type: string, maxLength: 512, description: 'What they become, with functions such as {{wildcard(1)}}. In a source, empty only filters.'}
                required: [destination]
                description: Rewrites subjects before messages are stored.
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
                description: Publishes stored messages again.
              allowDirect: {type: boolean, description: Lets every replica answer direct reads.}
              mirrorDirect: {type: boolean, description: Lets this mirror answer its origin's direct reads. Within one account it follows the origin.}
              consumerLimits:
                type: object
                properties:
                  inactiveThreshold:
                    type: string
                    maxLength: 32
                    x-kubernetes-validations:
                    - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                    description: How long a consumer may go unused before the server removes it.
                  maxAckPending:
                    type: integer
                    format: int64
                    x-kubernetes-validations:
                    - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                    description: How many unacknowledged messages a consumer may have out.
                description: Defaults and ceilings for its consumers.
                x-kubernetes-map-type: atomic
              allowMsgTTL: {type: boolean, description: 'Lets a message set its own lifetime, for good. Needs nats-server 2.11.'}
              subjectDeleteMarkerTTL:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: Leave a marker for this long when a subject's last message expires. Needs nats-server 2.11.
              allowMsgCounter: {type: boolean, description: Makes each subject a counter. It cannot be changed. Needs nats-server 2.12.}
              allowAtomicPublish: {type: boolean, description: Accept batches that are stored whole or not at all. Needs nats-server 2.12.}
              allowMsgSchedules: {type: boolean, description: 'Accept messages to be published later, for good. Needs nats-server 2.12.'}
              persistMode: {enum: [Default, Async], type: string, description: Async acknowledges before writing. It cannot be changed. Needs nats-server 2.12.}
              allowBatchPublish: {type: boolean, description: 'Accept fast, flow-controlled batches. Needs nats-server 2.14.'}
            required: [connectionRef]
            x-kubernetes-validations:
            - {rule: 'has(self.connectionRef) ? has(oldSelf.connectionRef) && self.connectionRef == oldSelf.connectionRef : !has(oldSelf.connectionRef)', message: 'cannot be added, removed or changed; create a new resource instead', fieldPath: .connectionRef}
            - {rule: '!has(self.storage) || !has(oldSelf.storage) || self.storage == oldSelf.storage', message: cannot be changed; create a new resource instead, fieldPath: .storage}
            - {rule: '!has(self.mirror) || !has(oldSelf.mirror) || self.mirror == oldSelf.mirror', message: cannot be changed; create a new resource instead, fieldPath: .mirror}
            - {rule: '!has(self.allowMsgCounter) || !has(oldSelf.allowMsgCounter) || self.allowMsgCounter == oldSelf.allowMsgCounter', message: cannot be changed; create a new resource instead, fieldPath: .allowMsgCounter}
            - {rule: '!has(self.persistMode) || !has(oldSelf.persistMode) || self.persistMode == oldSelf.persistMode', message: cannot be changed; create a new resource instead, fieldPath: .persistMode}
            - {rule: '!has(self.retention) || !has(oldSelf.retention) || (self.retention == ''WorkQueue'') == (oldSelf.retention == ''WorkQueue'')', message: cannot be changed to or from WorkQueue; create a new stream instead, fieldPath: .retention}
            - {rule: '!has(self.sealed) || !has(oldSelf.sealed) || self.sealed || !oldSelf.sealed', message: cannot be turned off again; create a new stream instead, fieldPath: .sealed}
            - {rule: '!has(self.denyDelete) || !has(oldSelf.denyDelete) || self.denyDelete || !oldSelf.denyDelete', message: cannot be turned off again; create a new stream instead, fieldPath: .denyDelete}
            - {rule: '!has(self.denyPurge) || !has(oldSelf.denyPurge) || self.denyPurge || !oldSelf.denyPurge', message: cannot be turned off again; create a new stream instead, fieldPath: .denyPurge}
            - {rule: '!has(self.allowMsgTTL) || !has(oldSelf.allowMsgTTL) || self.allowMsgTTL || !oldSelf.allowMsgTTL', message: cannot be turned off again; create a new stream instead, fieldPath: .allowMsgTTL}
            - {rule: '!has(self.allowMsgSchedules) || !has(oldSelf.allowMsgSchedules) || self.allowMsgSchedules || !oldSelf.allowMsgSchedules', message: cannot be turned off again; create a new stream instead, fieldPath: .allowMsgSchedules}
            description: The stream as it should be.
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
              transfer:
                type: object
                properties:
                  from: {type: string, description: The cluster being left.}
                  to: {type: string, description: The cluster being moved to.}
                  started: {type: string, format: date-time, description: When the server began the move.}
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
                    description: The copies at the destination.
                  consumers:
                    type: object
                    properties:
                      moved: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: Those that have arrived.}
                      total: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: All of the stream's consumers.}
                    description: How far the consumers have followed.
                description: Present while the stream moves to another NATS cluster.
            description: The stream as it is.
            default: {observedGeneration: -1}
    subresources:
      status: {}
