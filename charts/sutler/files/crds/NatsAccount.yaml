# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsaccounts.auth.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: auth.nats.mikluko.io
  names: {kind: NatsAccount, listKind: NatsAccountList, plural: natsaccounts, singular: natsaccount, categories: [sutler], shortNames: [nacc]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: A tenant of a NATS system, with its own subjects, users, streams and limits.
        properties:
          apiVersion: {type: string, description: Always auth.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsAccount.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              operatorRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: The NatsOperator that signs the account.
              keys:
                type: object
                properties:
                  identity:
                    type: object
                    properties:
                      secretKeyRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                          key: {type: string, minLength: 1, maxLength: 253, description: 'The entry that holds the seed, bare or as nsc writes it.'}
                        required: [name, key]
                        description: The place of an nkey seed, in this namespace.
                    required: [secretKeyRef]
                    description: The key that names it.
                  signing:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string, minLength: 1, maxLength: 253, description: Tells this key from the others in the list.}
                        secretKeyRef:
                          type: object
                          properties:
                            name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                            key: {type: string, minLength: 1, maxLength: 253, description: 'The entry that holds the seed, bare or as nsc writes it.'}
                          required: [name, key]
                          description: The place of an nkey seed, in this namespace.
                        retiring: {type: boolean, description: 'What this key signed stays valid, and is signed again with another. Removing it is up to you.'}
                      required: [name, secretKeyRef]
                    maxItems: 64
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    description: The keys that sign on its behalf. The first that is not retiring does the signing.
                description: Seeds to use. Whichever of the two is left out is generated, in a Secret that outlives the resource.
                x-kubernetes-map-type: atomic
              publicKey: {type: string, maxLength: 256, description: 'The account''s public key, for an identity whose seed stays offline.'}
              jwtTTL:
                type: string
                maxLength: 32
                x-kubernetes-validations:
                - {rule: "self.matches('^(0|([0-9]{1,5})(d)|(([0-9]{1,5})(d))?(([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|\xB5s|ms|s|m|h))+)$') && duration(self.replace('d', 'h')) >= duration('0s')", message: 'must be a duration such as 30s, 5m, 1h30m or 7d, under 292 years; the largest unit is whole days'}
                description: How long each JWT is valid. It is renewed halfway. With 0 it never expires.
                default: 48h
              limits:
                type: object
                properties:
                  connections: {type: integer, format: int64, description: How many clients may be connected at once.}
                  subscriptions: {type: integer, format: int64, description: How many subscriptions each connection may have.}
                  payload:
                    x-kubernetes-int-or-string: true
                    maxLength: 40
                    pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                    x-kubernetes-validations:
                    - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                    description: The size of the largest message.
                  jetstream:
                    type: object
                    properties:
                      memoryStorage:
                        x-kubernetes-int-or-string: true
                        maxLength: 40
                        pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                        x-kubernetes-validations:
                        - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                        description: Bytes in memory streams, counting every replica.
                      diskStorage:
                        x-kubernetes-int-or-string: true
                        maxLength: 40
                        pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                        x-kubernetes-validations:
                        - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                        description: Bytes in file streams, counting every replica.
                      streams: {type: integer, format: int64, description: How many streams there may be.}
                      consumers: {type: integer, format: int64, description: How many consumers each stream may have.}
                    description: Turns JetStream on, even when empty.
                description: What servers allow the account. A limit that is left out, or 0, does not apply.
                x-kubernetes-map-type: atomic
              exports:
                type: array
                items:
                  type: object
                  properties:
                    preset: {type: string, description: 'Lets the system account move this account''s stream and consumer leaders, as balancers do.', enum: [jetstream-stepdown]}
                    name: {type: string, minLength: 1, maxLength: 253, description: What imports call it.}
                    type: {enum: [Stream, Service], type: string, description: A Stream carries this account's messages out. A Service takes requests in.}
                    subject: {type: string, maxLength: 1024, description: 'The subjects, with or without wildcards.'}
                    responseType: {enum: [Singleton, Stream, Chunked], type: string, description: 'How many replies a request to a Service may get: one by default, which is Singleton.'}
                    access: {enum: [Public, Private], type: string, description: Public by default. Only `importers` can import a Private export.}
                    importers:
                      type: array
                      items:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                          namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                          kind: {enum: [NatsAccount, NatsSystemAccount], type: string, description: Which kind it is.}
                        required: [name, kind]
                        description: Points at an account of either kind.
                      maxItems: 1000
                      description: The accounts that get an activation token.
                  description: Subjects that other accounts may import.
                  x-kubernetes-validations:
                  - {rule: 'has(self.preset) ? !(has(self.name) || has(self.type) || has(self.subject) || has(self.responseType) || has(self.access) || has(self.importers)) : has(self.name) && has(self.type) && has(self.subject)', message: 'set either preset alone, or all of name, type and subject'}
                  - {rule: '!has(self.responseType) || has(self.type) && self.type == ''Service''', message: 'responseType needs type: Service', fieldPath: .responseType}
                  - {rule: '!has(self.importers) || has(self.access) && self.access == ''Private''', message: 'importers needs access: Private', fieldPath: .importers}
                maxItems: 1000
                description: What it offers to other accounts.
              imports:
                type: array
                items:
                  type: object
                  properties:
                    accountRef:
                      type: object
                      properties:
                        name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                        namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                        kind: {enum: [NatsAccount, NatsSystemAccount], type: string, description: Which kind it is.}
                      required: [name, kind]
                      description: The NatsAccount that exports. It must have the same operator.
                    export: {type: string, minLength: 1, maxLength: 253, description: The name of its export.}
                    localSubject: {type: string, maxLength: 1024, description: 'Where the subjects appear here, if not under their own name. $1, $2 stand for the export''s `*`.'}
                  required: [accountRef, export]
                maxItems: 1000
                description: What it takes from other accounts.
            required: [operatorRef]
            x-kubernetes-validations:
            - {rule: '!has(self.publicKey) || !has(self.keys) || !has(self.keys.identity)', message: 'publicKey keeps the identity offline, so leave out keys.identity', fieldPath: .publicKey}
            - {rule: '!has(self.publicKey) || has(self.keys) && has(self.keys.signing) && size(self.keys.signing) > 0', message: publicKey needs at least one key in keys.signing, fieldPath: .publicKey}
            description: Its operator, its limits, and what it shares.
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
              publicKey: {type: string, description: The account's public key.}
              operator: {type: string, description: 'The NatsOperator that signed the JWT, as namespace/name.'}
              signer:
                type: object
                properties:
                  publicKey: {type: string, description: Its public key.}
                  secretKeyRef:
                    type: object
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                      key: {type: string, minLength: 1, maxLength: 253, description: 'The entry that holds the seed, bare or as nsc writes it.'}
                    required: [name, key]
                    description: The place of an nkey seed, in this namespace.
                required: [publicKey, secretKeyRef]
                description: The signing key in use. A new one takes over only once the servers accept it.
              jwt: {type: string, description: The account JWT. Empty once the operator has withdrawn the account.}
              jwtHash: {type: string, description: The SHA-256 of the JWT.}
              distribution:
                type: object
                properties:
                  servers: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many servers there are.}
                  current: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many of them have this JWT.}
                  lastPushTime: {type: string, format: date-time, description: When a server last accepted a JWT from Sutler.}
                description: What was read back from the servers.
              revocations:
                type: array
                items:
                  type: object
                  properties:
                    publicKey: {type: string, description: 'The user''s key, or * for all users.'}
                    at: {type: string, format: date-time, description: Its JWTs from this time or earlier are void.}
                    issuers:
                      type: array
                      items: {type: string}
                      description: The keys that may have signed those JWTs. The entry goes once the account has none of them.
                  required: [publicKey, at]
                description: The latest 1,000 of the user keys that the JWT revokes.
              revocationCount: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many user keys the JWT revokes.}
              lastRecoveryTime: {type: string, format: date-time, description: When the account last took on revocations that no NatsUser had asked for.}
              imports:
                type: array
                items:
                  type: object
                  properties:
                    export: {type: string, description: 'As account/export, with the namespace in front if it is another.'}
                    subject: {type: string, description: The exporter's subject.}
                    localSubject: {type: string, description: 'The subject here, if the import sets one.'}
                    type: {enum: [Stream, Service], type: string, description: Whether messages or requests flow.}
                    activation: {type: string, description: 'Set when the export is Private, and the import has its token.', enum: [Signed]}
                description: The imports that are in force.
              closedJWT: {type: string, description: A JWT that admits nobody and keeps the streams. Sutler pushes it if the account is deleted and its NatsOperator is gone.}
            description: The account's identity and imports, and how far its JWT has reached the servers.
            default: {observedGeneration: -1}
    subresources:
      status: {}
