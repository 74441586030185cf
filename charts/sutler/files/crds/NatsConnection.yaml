# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsconnections.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: nats.mikluko.io
  names: {kind: NatsConnection, listKind: NatsConnectionList, plural: natsconnections, singular: natsconnection, categories: [sutler], shortNames: [nconn]}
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
        description: How to reach a NATS system, and as which user. The servers need not be managed by Sutler.
        properties:
          apiVersion: {type: string, description: Always nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsConnection.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              servers:
                type: array
                items:
                  type: string
                  maxLength: 1024
                  x-kubernetes-validations:
                  - {rule: 'self.matches(''^((nats|tls|wss?)://)?([^/[:space:]]+@)?([-._a-zA-Z0-9]+|[[][0-9a-fA-F:.]+[]])(:[0-9]{1,5})?(/[^,[:space:]]*)?$'')', message: 'must be one URL such as nats://host:4222; also tls://, ws:// or wss://'}
                minItems: 1
                maxItems: 64
                description: The URLs to try, all of one NATS system.
              tls:
                type: object
                properties:
                  ca:
                    type: object
                    properties:
                      secretKeyRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                          key: {type: string, minLength: 1, maxLength: 253, description: 'The entry that holds the certificates, as PEM.', default: ca.crt}
                        required: [name]
                        description: An entry of a Secret in this namespace.
                    required: [secretKeyRef]
                    description: The authorities to check the servers' certificates against, in place of the system's.
                  handshakeFirst: {type: boolean, description: 'Begin with the TLS handshake, before the server''s greeting, for servers that set handshake_first.'}
                description: When present, even empty, a server that offers no TLS is refused.
                x-kubernetes-map-type: atomic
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
                description: The user to log in as, which decides the account. If omitted, Sutler connects anonymously.
            required: [servers]
            description: The servers and the identity.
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
            description: Whether Sutler is connected.
            default: {observedGeneration: -1}
    subresources:
      status: {}
