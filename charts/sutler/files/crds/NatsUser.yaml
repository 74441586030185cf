# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsusers.auth.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: auth.nats.mikluko.io
  names: {kind: NatsUser, listKind: NatsUserList, plural: natsusers, singular: natsuser, categories: [sutler], shortNames: [nuser]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Account, type: string, jsonPath: .spec.accountRef.name}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: A login to a NATS account. Deleting it revokes the login and closes its connections.
        properties:
          apiVersion: {type: string, description: Always auth.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsUser.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              accountRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                  kind: {enum: [NatsAccount, NatsSystemAccount], type: string, description: Which kind it is.}
                required: [name, kind]
                description: The account that the user belongs to, for good.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
              permissions:
                type: object
                properties:
                  publish:
                    type: object
                    properties:
                      allow:
                        type: array
                        items: {type: string, maxLength: 1024}
                        maxItems: 1000
                        description: 'The subjects that may be used. If it is left out, all may. For none, write `deny: [">"]`.'
                      deny:
                        type: array
                        items: {type: string, maxLength: 1024}
                        maxItems: 1000
                        description: Exceptions, which win over `allow`.
                    x-kubernetes-validations:
                    - {rule: '!has(self.allow) || size(self.allow) > 0 || has(self.deny) && ''>'' in self.deny', message: 'an empty list would allow everything; for nothing write deny: [">"], and for anything allow: [">"]', fieldPath: .allow}
                    description: Where the user may send messages and requests.
                  subscribe:
                    type: object
                    properties:
                      allow:
                        type: array
                        items: {type: string, maxLength: 1024}
                        maxItems: 1000
                        description: 'The subjects that may be used. If it is left out, all may. For none, write `deny: [">"]`.'
                      deny:
                        type: array
                        items: {type: string, maxLength: 1024}
                        maxItems: 1000
                        description: Exceptions, which win over `allow`.
                    x-kubernetes-validations:
                    - {rule: '!has(self.allow) || size(self.allow) > 0 || has(self.deny) && ''>'' in self.deny', message: 'an empty list would allow everything; for nothing write deny: [">"], and for anything allow: [">"]', fieldPath: .allow}
                    description: What it may listen to. Replies need `_INBOX.>`. A queue group may follow a subject, after a space.
                description: By default, everything within the account. Narrowing them revokes the user's earlier JWTs.
                x-kubernetes-map-type: atomic
              connectionTypes:
                type: array
                items: {enum: [STANDARD, WEBSOCKET, LEAFNODE, LEAFNODE_WS, MQTT, MQTT_WS, IN_PROCESS], type: string}
                x-kubernetes-list-type: set
                description: The ways in which it may connect. With none listed, any.
              preset: {enum: [cluster-controller, jetstream-controller, auth-controller, readonly, leafnode], type: string, description: A ready-made set of permissions.}
              publicKey: {type: string, maxLength: 256, description: 'The key of a client that keeps its own seed. The JWT then appears in status, and there is no Secret.'}
              credentials:
                type: object
                properties:
                  secretKeyRef:
                    type: object
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                      key: {type: string, minLength: 1, maxLength: 253, description: The entry that holds the creds file., default: user.creds}
                    required: [name]
                    description: An entry of a Secret in this namespace.
                required: [secretKeyRef]
                description: Where to write the creds file. By default, the key user.creds of the Secret <name>-creds.
            required: [accountRef]
            x-kubernetes-validations:
            - {rule: '!has(self.preset) || !has(self.permissions) && !has(self.connectionTypes)', message: a preset replaces permissions and connectionTypes; leave those out, fieldPath: .preset}
            - {rule: '!has(self.publicKey) || !has(self.credentials)', message: with publicKey the client holds the seed and no Secret is written; leave out credentials, fieldPath: .publicKey}
            - {rule: '!has(self.preset) || !self.preset.endsWith(''-controller'') || self.accountRef.kind == ''NatsSystemAccount''', message: 'a controller preset needs accountRef.kind: NatsSystemAccount', fieldPath: .preset}
            - {rule: '!has(self.preset) || self.preset != ''readonly'' || self.accountRef.kind == ''NatsAccount''', message: 'the preset readonly needs accountRef.kind: NatsAccount', fieldPath: .preset}
            description: Its account, its rights, and where its credentials go.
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
              credential:
                type: object
                properties:
                  secret: {type: string, description: The Secret that holds it.}
                  scope: {type: string, description: What it gives access to.}
                  issuedAt: {type: string, format: date-time, description: When it was issued.}
                  expiresAt: {type: string, format: date-time, description: When it expires.}
                  nextRotation: {type: string, format: date-time, description: When it will be replaced.}
                  rotatedFor: {type: string, description: The last value of the annotation sutler.dev/rotate that was acted on.}
                  earlierRequests:
                    type: array
                    items: {type: string}
                    description: Digests of the values that were acted on before that one. None of them rotates again.
                  endedAt: {type: string, format: date-time, description: 'Set while it is revoked, or being revoked, and no new one has been issued.'}
                  revocable: {type: boolean, description: Whether the service can end a credential before it expires.}
                  previous:
                    type: array
                    items:
                      type: object
                      properties:
                        id: {type: string, description: Its ID in the service. Not a secret.}
                        replacedAt: {type: string, format: date-time, description: When it was replaced.}
                        until: {type: string, format: date-time, description: 'When its overlap ends, unless a rollout is still under way.'}
                      required: [id, replacedAt, until]
                      description: A credential that was replaced, and is not yet revoked.
                    description: Earlier credentials that still work.
                required: [secret, issuedAt]
                description: The current credential, and those that it replaced.
              publicKey: {type: string, description: The user's public key.}
              jwt: {type: string, description: 'The user JWT, if the client keeps its own seed.'}
              signedBy: {type: string, description: The account's key that signed the current JWT.}
              signedAt: {type: string, format: date-time, description: The time of issue in the current JWT.}
              replacedKeys:
                type: array
                items:
                  type: object
                  properties:
                    publicKey: {type: string, description: The user key.}
                    at: {type: string, format: date-time, description: Its JWTs from this time or earlier are to be void.}
                  required: [publicKey, at]
                description: Earlier keys whose overlap is over. Each stays here until the servers refuse it.
              revoking:
                type: object
                properties:
                  publicKey: {type: string, description: The user key.}
                  at: {type: string, format: date-time, description: Its JWTs from this time or earlier are to be void.}
                required: [publicKey, at]
                description: 'JWTs of the current key that are being revoked: after narrowing, deletion or the loss of a grant.'
              disconnected:
                type: array
                items: {type: string}
                description: Earlier credentials whose clients were disconnected once, so that they log in with the new one.
            description: The user's identity and credential.
            default: {observedGeneration: -1}
    subresources:
      status: {}
