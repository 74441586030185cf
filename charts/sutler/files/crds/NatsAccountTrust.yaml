# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsaccounttrusts.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: nats.mikluko.io
  names: {kind: NatsAccountTrust, listKind: NatsAccountTrustList, plural: natsaccounttrusts, singular: natsaccounttrust, categories: [sutler]}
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
        description: The local account to which a leaf NatsCluster binds a remote.
        properties:
          apiVersion: {type: string, description: Always nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsAccountTrust.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              accountRef:
                type: object
                properties:
                  name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                  namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                required: [name]
                description: A NatsAccount, whose key and JWT are then kept in this resource's status.
              publicKey: {type: string, maxLength: 256, description: The key of an account that lives elsewhere.}
              jwt: {type: string, maxLength: 1048576, description: 'That account''s JWT, so that a leaf can serve it before it reaches its hub.'}
            x-kubernetes-validations:
            - {rule: has(self.accountRef) != has(self.publicKey), message: set either accountRef or publicKey}
            - {rule: '!has(self.jwt) || has(self.publicKey)', message: jwt needs publicKey, fieldPath: .jwt}
            description: The account, by reference or by value.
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
              publicKey: {type: string, description: 'With accountRef: the account''s public key.'}
              jwt: {type: string, description: 'With accountRef: the account''s JWT.'}
            description: The account's public identity.
            default: {observedGeneration: -1}
    subresources:
      status: {}
