# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: qdrantaccesskeys.qdrant.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: qdrant.io
  names: {kind: QdrantAccessKey, listKind: QdrantAccessKeyList, plural: qdrantaccesskeys, singular: qdrantaccesskey, categories: [sutler], shortNames: [qak]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Cluster, type: string, jsonPath: .spec.clusterRef.name}
    - {name: Access, type: string, jsonPath: .spec.access}
    - {name: Phase, type: string, jsonPath: .status.phase}
    - {name: Secret, type: string, jsonPath: .status.secretRef.name}
    - {name: Expires, type: string, jsonPath: .status.expiresAt}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: Keeps a token for a QdrantCluster in a Secret, renews it, and revokes it when deleted.
        properties:
          apiVersion: {type: string, description: Always qdrant.io/v1alpha1.}
          kind: {type: string, description: Always QdrantAccessKey.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              clusterRef:
                type: object
                properties:
                  name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: Its name.}
                  namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: This one if omitted. A cluster elsewhere must list this one in sutler.dev/allow-namespaces.}
                required: [name]
                description: A QdrantCluster that has `apiKey.jwtRbac` on.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
              access: {enum: [r, m], type: string, description: 'Rights on the whole cluster: r reads, m manages. Set this or `collections`.'}
              collections:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, minLength: 1, maxLength: 255, description: The collection's exact name. It need not exist yet.}
                    access: {enum: [r, rw, prw], type: string, description: 'r reads; rw also writes points, indexes and snapshots; prw reads and writes points only.'}
                  required: [name, access]
                  description: Rights on one collection.
                maxItems: 256
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                description: Rights on single collections. Set this or `access`.
              subject: {type: string, maxLength: 255, description: The token's claims `sub` and `subject`. Qdrant's audit log shows the latter.}
              ttl: {type: string, maxLength: 64, pattern: '^([0-9]+d([0-9]+[hms])*|([0-9]+[hms])+)$', description: 'How long each token works, such as 1h30m or 30d. If omitted or zero, it works until it is revoked.'}
              renewBefore: {type: string, maxLength: 64, pattern: '^([0-9]+d([0-9]+[hms])*|([0-9]+[hms])+)$', description: How long before it expires a token is replaced. A third of `ttl` if omitted or zero.}
              valueExists:
                type: object
                properties:
                  collection: {type: string, minLength: 1, maxLength: 255, description: The collection to look in.}
                  matches:
                    type: array
                    items:
                      type: object
                      properties:
                        key: {type: string, minLength: 1, maxLength: 255, pattern: '^([\pL\pN_-]+|"[^"\\]*")(\.([\pL\pN_-]+|"[^"\\]*")|\[[0-9]*\])*$', description: 'A payload path, such as owner or tags[].name. Put a part with other characters in double quotes.'}
                        value: {description: 'A string, a whole number or a boolean.', x-kubernetes-preserve-unknown-fields: true}
                      required: [key, value]
                      description: One field of a point's payload.
                    minItems: 1
                    maxItems: 32
                    description: What the point's payload must hold.
                required: [collection, matches]
                description: A point of your own that must exist for the token to work. Sutler cannot revoke such a token. A cluster in another namespace must list this one in sutler.dev/allow-irrevocable.
              secretName:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
                description: The Secret to write, named like this resource if omitted. It cannot be changed.
            required: [clusterRef]
            description: What the token allows, and for how long.
            x-kubernetes-validations:
            - {rule: has(self.access) != has(self.collections), message: set exactly one of access and collections}
            - {rule: '!has(self.collections) || size(self.collections) > 0', message: list at least one, fieldPath: .collections}
            - {rule: '!has(self.renewBefore) || has(self.ttl)', message: renewBefore needs ttl, fieldPath: .renewBefore}
            - {rule: '!has(self.renewBefore) || !has(self.ttl) || !self.renewBefore.matches(''[1-9]'') || (timestamp((self.renewBefore.contains(''d'') ? int(self.renewBefore.split(''d'')[0]) : 0) * 82800) + duration(self.renewBefore.replace(''d'', ''h''))) < (timestamp((self.ttl.contains(''d'') ? int(self.ttl.split(''d'')[0]) : 0) * 82800) + duration(self.ttl.replace(''d'', ''h'')))', message: renewBefore must be shorter than ttl, fieldPath: .renewBefore}
            - {rule: has(self.secretName) == has(oldSelf.secretName), message: secretName cannot be changed; create a new resource instead, fieldPath: .secretName}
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
              phase: {enum: [Pending, Ready, Failed], type: string, description: 'Pending waits for something else; Failed needs an edit here, or is being retried.'}
              secretRef:
                type: object
                properties:
                  name: {type: string, description: The Secret.}
                  key: {type: string, description: Always token.}
                description: Where the token is.
              issuedAt: {type: string, format: date-time, description: When the token was signed.}
              expiresAt: {type: string, format: date-time, description: When it expires.}
              renewAt: {type: string, format: date-time, description: When it is replaced.}
              keyFingerprint: {type: string, description: 'The start of the SHA-256 of the API key that signed it, in hex.'}
              tokenIds:
                type: array
                items: {type: string}
                description: The tokens of this key that Qdrant was last seen to have points for.
              error: {type: string, description: 'The cause and its fix, unless the phase is Ready.'}
            description: What Sutler last saw.
            default: {observedGeneration: -1}
    subresources:
      status: {}
