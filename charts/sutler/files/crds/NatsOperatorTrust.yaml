# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsoperatortrusts.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: nats.mikluko.io
  names: {kind: NatsOperatorTrust, listKind: NatsOperatorTrustList, plural: natsoperatortrusts, singular: natsoperatortrust, categories: [sutler]}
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
        description: The two JWTs that a NatsCluster needs in order to trust an operator.
        properties:
          apiVersion: {type: string, description: Always nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsOperatorTrust.}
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
                description: A NatsOperator, whose JWTs are then kept in this resource's status.
              operatorJWT: {type: string, maxLength: 1048576, description: The JWT of an operator that lives elsewhere.}
              systemAccountJWT: {type: string, maxLength: 1048576, description: The JWT of that operator's system account.}
            x-kubernetes-validations:
            - {rule: has(self.operatorJWT) == has(self.systemAccountJWT), message: operatorJWT and systemAccountJWT go together}
            - {rule: has(self.operatorRef) != (has(self.operatorJWT) || has(self.systemAccountJWT)), message: 'set either operatorRef, or operatorJWT and systemAccountJWT'}
            description: The operator, by reference or by value.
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
              operatorJWT: {type: string, description: 'With operatorRef: the operator''s JWT.'}
              systemAccountJWT: {type: string, description: 'With operatorRef: its system account''s JWT.'}
            description: The public JWTs of the operator and its system account.
            default: {observedGeneration: -1}
    subresources:
      status: {}
