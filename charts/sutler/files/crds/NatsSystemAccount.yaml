# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natssystemaccounts.auth.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: auth.nats.mikluko.io
  names: {kind: NatsSystemAccount, listKind: NatsSystemAccountList, plural: natssystemaccounts, singular: natssystemaccount, categories: [sutler], shortNames: [nsys]}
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
        description: The account through which servers are monitored and managed. Its operator must name it.
        properties:
          apiVersion: {type: string, description: Always auth.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsSystemAccount.}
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
            required: [operatorRef]
            x-kubernetes-validations:
            - {rule: '!has(self.publicKey) || !has(self.keys) || !has(self.keys.identity)', message: 'publicKey keeps the identity offline, so leave out keys.identity', fieldPath: .publicKey}
            - {rule: '!has(self.publicKey) || has(self.keys) && has(self.keys.signing) && size(self.keys.signing) > 0', message: publicKey needs at least one key in keys.signing, fieldPath: .publicKey}
            description: Its operator and its keys.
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
            description: The account's identity, and how far its JWT has reached the servers.
            default: {observedGeneration: -1}
    subresources:
      status: {}
