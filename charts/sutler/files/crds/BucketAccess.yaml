# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: bucketaccesses.sutler.dev
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: sutler.dev
  names: {kind: BucketAccess, listKind: BucketAccessList, plural: bucketaccesses, singular: bucketaccess, categories: [sutler]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Access, type: string, jsonPath: .status.credential.scope}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: A Secret with a key to the buckets of one or more claims, limited by mode and prefix.
        properties:
          apiVersion: {type: string, description: Always sutler.dev/v1alpha1.}
          kind: {type: string, description: Always BucketAccess.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              grants:
                type: array
                items:
                  type: object
                  properties:
                    claimRef:
                      type: object
                      properties:
                        name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The name of the BucketClaim.}
                        namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: Its namespace; this resource's own if omitted. Another one needs the claim's `shareWith`.}
                      required: [name]
                      description: The claim whose bucket the key opens.
                    mode: {enum: [ReadOnly, ReadWrite, WriteOnly], type: string, description: 'ReadOnly reads and lists. WriteOnly uploads, and cannot read, list or delete. ReadWrite does all.', default: ReadOnly}
                    prefixes:
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 256
                        x-kubernetes-validations:
                        - {rule: '!self.matches(r''^/|//|(^|/) *[.][.]? *(/|$)|[\\[:cntrl:]]|%(2[eEfF]|5[cC])'')', message: 'cannot begin with /, or hold //, a . or .. segment, a backslash, a control character, or %2E, %2F or %5C; write it as in reports/2030/'}
                        - {rule: '!self.contains(''*'')', message: takes no wildcard; reports/ covers every key that begins with it}
                      minItems: 1
                      maxItems: 20
                      description: The key reaches only the objects whose keys begin with one of these; the whole bucket if omitted.
                  required: [claimRef]
                minItems: 1
                maxItems: 20
                description: What the key may do. Grants add up. The first one's bucket is `BUCKET_NAME` in the Secret.
            required: [grants]
            description: The access that is asked for.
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
              grants:
                type: array
                items:
                  type: object
                  properties:
                    claim: {type: string, description: The claim's namespace and name.}
                    bucket: {type: string, description: Its bucket.}
                    mode: {enum: [ReadOnly, ReadWrite, WriteOnly], type: string, description: The mode that is in force.}
                    prefixes:
                      type: array
                      items: {type: string}
                      description: The prefixes that are in force; the whole bucket if omitted.
                  required: [claim, bucket, mode]
                description: 'What the key may do now: the spec''s grants, cut down to what their claims share.'
              accessKeyId: {type: string, description: The current key's ID.}
            description: The access that the key has.
            default: {observedGeneration: -1}
    subresources:
      status: {}
