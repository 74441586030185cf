# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsconsumers.jetstream.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: jetstream.nats.mikluko.io
  names: {kind: NatsConsumer, listKind: NatsConsumerList, plural: natsconsumers, singular: natsconsumer, categories: [sutler], shortNames: [ncons]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Consumer, type: string, jsonPath: .spec.name}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Synced, type: string, jsonPath: '.status.conditions[?(@.type=="Synced")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: A durable JetStream consumer. A field that the spec omits keeps whatever value it has on the server.
        x-kubernetes-validations:
        - {rule: '(has(self.spec.name) && self.spec.name != '''' ? self.spec.name : self.metadata.name) == (has(oldSelf.spec.name) && oldSelf.spec.name != '''' ? oldSelf.spec.name : oldSelf.metadata.name)', message: the name on the server cannot be changed; create a new resource instead, fieldPath: .spec.name}
        - {rule: has(self.spec.name) && self.spec.name != '' || !self.metadata.name.contains('.'), message: 'must be set, because metadata.name holds a dot and a name on the server cannot', fieldPath: .spec.name}
        properties:
          apiVersion: {type: string, description: Always jetstream.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsConsumer.}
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
                description: The NatsConnection to act through; by default that of streamRef. It cannot be changed.
              stream:
                type: string
                minLength: 1
                maxLength: 255
                x-kubernetes-validations:
                - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                description: The stream's name on the server, for a stream that has no resource. It cannot be changed.
              streamRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: The NatsStream to read, once it is Ready. It cannot be changed.
              deletionPolicy: {enum: [Retain, Delete], type: string, description: 'Whether the consumer, and its position, stays on the server when this resource is deleted.', default: Delete}
              dropUnreadMessages: {type: boolean, description: 'Let deleting, replacing or narrowing the consumer drop its unread messages from a stream with Interest retention. Without this, such a consumer stays on the server, and such an edit waits.'}
              recreateOnImmutableChange: {type: boolean, description: 'Apply a change that the server cannot make by replacing the consumer, which loses its position.'}
              name:
                type: string
                maxLength: 255
                x-kubernetes-validations:
                - {rule: '!self.matches(r''[.*>/\\[:space:][:cntrl:]]'')', message: cannot hold a space or any of . * > / \}
                description: The durable name; by default the resource's name. It cannot be changed.
              deliverPolicy: {enum: [All, Last, New, ByStartSequence, ByStartTime, LastPerSubject], type: string, description: Where in the stream to begin; All if omitted. Immutable.}
              optStartSeq: {type: integer, minimum: 0, format: int64, description: 'The sequence number to begin at, with ByStartSequence. Immutable.'}
              optStartTime: {type: string, format: date-time, description: 'The time to begin at, with ByStartTime. Immutable.'}
              ackPolicy: {enum: [None, All, Explicit], type: string, description: Which messages need an acknowledgement; Explicit if omitted. Immutable.}
              ackWait:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How long to wait for an acknowledgement before delivering again. backOff takes its place.
              maxDeliver:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most deliveries of one message; -1 for no limit.
              backOff:
                type: array
                items:
                  type: string
                  maxLength: 32
                  x-kubernetes-validations:
                  - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                maxItems: 256
                description: The wait before each further delivery. The last entry repeats.
              filterSubject:
                type: string
                maxLength: 512
                x-kubernetes-validations:
                - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                description: Deliver only this subject. Not together with filterSubjects.
              filterSubjects:
                type: array
                items:
                  type: string
                  maxLength: 512
                  x-kubernetes-validations:
                  - {rule: 'self.matches(''^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                maxItems: 1024
                description: Deliver only these subjects.
              replayPolicy: {enum: [Instant, Original], type: string, description: 'Whether to deliver at full speed, or at the pace that the messages arrived. Immutable.'}
              rateLimit: {type: integer, minimum: 0, format: int64, description: The most bits per second to push.}
              sampleFrequency: {type: string, pattern: '^([0-9]+%?)?$', description: 'The share of acknowledgements to publish as metrics, such as 10%.'}
              maxWaiting:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most pull requests to keep open. Immutable.
              maxAckPending:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most unacknowledged messages to have out; -1 for no limit.
              flowControl: {type: boolean, description: Push only as fast as the client confirms. Needs heartbeat. Immutable.}
              headersOnly: {type: boolean, description: Deliver headers without bodies.}
              maxRequestBatch:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most messages that one pull may ask for.
              maxRequestExpires:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: The longest that one pull may wait.
              maxRequestMaxBytes:
                type: integer
                format: int64
                x-kubernetes-validations:
                - {rule: self >= -1, message: cannot be below -1; write -1 for no limit}
                description: The most bytes that one pull may ask for.
              deliverSubject:
                type: string
                maxLength: 512
                x-kubernetes-validations:
                - {rule: 'self.matches(''^$|^(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*[.])*(([^.>[:space:]]|>[^.[:space:]])[^.[:space:]]*|>)$'')', message: 'must be a subject such as orders.*.paid or orders.>: no spaces, no empty token, ''>'' only last'}
                description: Push messages to this subject. Without it, clients pull. Switching between the two is immutable.
              deliverGroup: {type: string, description: The queue group that shares the pushed messages.}
              heartbeat:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How often an idle push consumer signals that it is alive. Immutable.
              inactiveThreshold:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: The server removes the consumer once it has been unused for this long. Sutler then makes it again.
              replicas: {type: integer, maximum: 5, minimum: 0, format: int32, description: How many servers hold its state; 0 for as many as the stream has.}
              memoryStorage: {type: boolean, description: 'Keep its state in memory, whatever the stream does. Immutable.'}
              pauseUntil: {type: string, format: date-time, description: 'Deliver nothing before this time. To resume early, set a past time. Needs nats-server 2.11.'}
              priorityGroups:
                type: array
                items: {type: string}
                description: The groups that pull requests must name. Needs nats-server 2.11.
              priorityPolicy: {enum: [None, Overflow, PinnedClient, Prioritized], type: string, description: 'How to choose among a group''s waiting clients. Needs nats-server 2.11, and Prioritized 2.12.'}
              pinnedTTL:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How long the pinned client may stay away before another is chosen. Needs nats-server 2.11.
            x-kubernetes-validations:
            - {rule: has(self.stream) != has(self.streamRef), message: set exactly one of stream and streamRef}
            - {rule: has(self.connectionRef) || has(self.streamRef), message: is required with stream, fieldPath: .connectionRef}
            - {rule: 'has(self.connectionRef) ? has(oldSelf.connectionRef) && self.connectionRef == oldSelf.connectionRef : !has(oldSelf.connectionRef)', message: 'cannot be added, removed or changed; create a new resource instead', fieldPath: .connectionRef}
            - {rule: 'has(self.stream) ? has(oldSelf.stream) && self.stream == oldSelf.stream : !has(oldSelf.stream)', message: 'cannot be added, removed or changed; create a new resource instead', fieldPath: .stream}
            - {rule: 'has(self.streamRef) ? has(oldSelf.streamRef) && self.streamRef == oldSelf.streamRef : !has(oldSelf.streamRef)', message: 'cannot be added, removed or changed; create a new resource instead', fieldPath: .streamRef}
            - {rule: '!has(self.deliverPolicy) || !has(oldSelf.deliverPolicy) || self.deliverPolicy == oldSelf.deliverPolicy || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .deliverPolicy}
            - {rule: '!has(self.ackPolicy) || !has(oldSelf.ackPolicy) || self.ackPolicy == oldSelf.ackPolicy || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .ackPolicy}
            - {rule: '!has(self.replayPolicy) || !has(oldSelf.replayPolicy) || self.replayPolicy == oldSelf.replayPolicy || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .replayPolicy}
            - {rule: '!has(self.optStartSeq) || !has(oldSelf.optStartSeq) || self.optStartSeq == oldSelf.optStartSeq || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .optStartSeq}
            - {rule: '!has(self.optStartTime) || !has(oldSelf.optStartTime) || self.optStartTime == oldSelf.optStartTime || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .optStartTime}
            - {rule: '!has(self.flowControl) || !has(oldSelf.flowControl) || self.flowControl == oldSelf.flowControl || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .flowControl}
            - {rule: '!has(self.maxWaiting) || !has(oldSelf.maxWaiting) || self.maxWaiting == oldSelf.maxWaiting || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .maxWaiting}
            - {rule: '!has(self.heartbeat) || !has(oldSelf.heartbeat) || (timestamp((self.heartbeat.contains(''d'') ? int(self.heartbeat.split(''d'')[0]) : 0) * 82800) + duration(self.heartbeat.replace(''d'', ''h''))) == (timestamp((oldSelf.heartbeat.contains(''d'') ? int(oldSelf.heartbeat.split(''d'')[0]) : 0) * 82800) + duration(oldSelf.heartbeat.replace(''d'', ''h''))) || has(self.recreateOnImmutableChange) && self.recreateOnImmutableChange', message: 'cannot be changed, unless recreateOnImmutableChange is set, which loses the consumer''s position', fieldPath: .heartbeat}
            description: The consumer as it should be.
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
                description: The object as the server last described it.
              streamRetention: {enum: [Limits, Interest, WorkQueue], type: string, description: The retention of its stream. It is refreshed once per resync period.}
            description: The consumer as it is.
            default: {observedGeneration: -1}
    subresources:
      status: {}
