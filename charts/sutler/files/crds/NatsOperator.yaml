# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsoperators.auth.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: auth.nats.mikluko.io
  names: {kind: NatsOperator, listKind: NatsOperatorList, plural: natsoperators, singular: natsoperator, categories: [sutler], shortNames: [nop]}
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
        description: The root of trust of a NATS system. It signs accounts.
        properties:
          apiVersion: {type: string, description: Always auth.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsOperator.}
          metadata: {type: object}
          spec:
            type: object
            properties:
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
              jwt: {type: string, maxLength: 1048576, description: 'An operator JWT that was signed elsewhere, so that the identity''s seed stays offline. It must name the system account''s key, and list each signing key that is not retiring.'}
              strictSigningKeyUsage: {type: boolean, description: 'Has servers refuse whatever an identity key signs, since that key can never be revoked. It is on by default if Sutler generated the identity, and otherwise stays as it was. A change restarts the servers.'}
              systemAccountRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: The NatsSystemAccount. It must name this operator in turn.
              systemConnections:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                    namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                  required: [name]
                  description: Points at another resource.
                maxItems: 64
                description: 'NatsConnections over which accounts are sent to servers: one for each NATS system that trusts this operator, as a user with the preset auth-controller. Those of --system-connection are added.'
              adoptions:
                type: array
                items:
                  type: object
                  properties:
                    publicKey: {type: string, pattern: '^A[A-Z2-7]{55}$', description: The account's public key.}
                    namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: The namespace whose NatsAccount may have it.}
                  required: [publicKey, namespace]
                maxItems: 1000
                description: Consent for another namespace to take over an account that the servers hold, or that a third namespace has held.
            required: [systemAccountRef]
            x-kubernetes-validations:
            - {rule: '!has(self.jwt) || !has(self.keys) || !has(self.keys.identity)', message: 'jwt keeps the identity offline, so leave out keys.identity', fieldPath: .jwt}
            - {rule: '!has(self.jwt) || has(self.keys) && has(self.keys.signing) && size(self.keys.signing) > 0', message: jwt needs at least one key in keys.signing, fieldPath: .jwt}
            - {rule: '!has(self.jwt) || !has(self.strictSigningKeyUsage)', message: with jwt this is set where that is signed; leave out strictSigningKeyUsage, fieldPath: .strictSigningKeyUsage}
            description: Its keys, its system account, and the way to its servers.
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
              publicKey: {type: string, description: The identity's public key.}
              signingKeys:
                type: array
                items: {type: string}
                description: The public keys of the signing keys, retiring ones included.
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
              seedSecrets:
                type: object
                properties:
                  identity: {type: string, description: The Secret with the identity's seed.}
                  signing:
                    type: array
                    items: {type: string}
                    description: The Secrets with the signing keys' seeds.
                description: The seeds that Sutler generated. Back them up.
              jwt: {type: string, description: 'The operator JWT, which servers are configured to trust.'}
              systemAccount:
                type: object
                properties:
                  name: {type: string, description: The name of the NatsSystemAccount.}
                  publicKey: {type: string, description: Its public key.}
                  jwt: {type: string, description: 'Its JWT, which servers preload.'}
                description: The system account that the JWT names.
              deletedAccounts:
                type: array
                items:
                  type: object
                  properties:
                    publicKey: {type: string, description: The account's public key.}
                    expires: {type: string, format: date-time, description: 'When its last JWT runs out, if ever.'}
                    retained: {type: boolean, description: 'The servers keep its streams, and let nobody in. It stays listed until it comes back.'}
                  required: [publicKey]
                description: Accounts that servers are told to close or forget, until their JWT runs out or they come back.
            description: The operator's identity, and what servers need to trust it.
            default: {observedGeneration: -1}
    subresources:
      status: {}
