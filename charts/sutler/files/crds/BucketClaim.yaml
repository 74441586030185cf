# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: bucketclaims.broker.stowage.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: broker.stowage.io
  names: {kind: BucketClaim, listKind: BucketClaimList, plural: bucketclaims, singular: bucketclaim, categories: [sutler], shortNames: [bc]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Bucket, type: string, jsonPath: .status.bucketName}
    - {name: Phase, type: string, jsonPath: .status.phase}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Size, type: string, jsonPath: .status.usage.size}
    - {name: Objects, type: integer, jsonPath: .status.usage.objects}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        description: A bucket, and a Secret with a key that opens this bucket alone.
        properties:
          apiVersion: {type: string, description: Always broker.stowage.io/v1alpha1.}
          kind: {type: string, description: Always BucketClaim.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              backendRef:
                type: object
                properties:
                  name:
                    type: string
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
                    description: The name of the S3Backend.
                required: [name]
                description: The store that holds the bucket.
              bucketName: {type: string, maxLength: 63, pattern: '^([a-z0-9][a-z0-9.-]{2,62})?$', description: 'The bucket''s name, in place of the one from the backend''s template.'}
              deletionPolicy: {enum: [Retain, Delete], type: string, description: What deleting the claim does to the bucket. Its keys end either way., default: Retain}
              forceDelete: {type: boolean, description: 'Lets Delete remove a bucket that is not empty, with every object, version and unfinished upload.', default: false}
              writeConnectionSecretToRef:
                type: object
                properties:
                  name: {type: string, maxLength: 253, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$', description: The Secret's name; the claim's name followed by `-s3` if omitted.}
                description: Where the application finds its key, the endpoint and the bucket's name.
                x-kubernetes-map-type: atomic
              rotationPolicy:
                type: object
                properties:
                  mode: {enum: [Manual, TimeBased], type: string, description: TimeBased replaces the key every `intervalDays`. An annotation can ask for a new key in either mode., default: Manual}
                  intervalDays: {type: integer, maximum: 36500, minimum: 1, format: int32, description: 'The age at which a key is replaced, under TimeBased.', default: 90}
                  overlapSeconds: {type: integer, maximum: 2147483647, minimum: 0, format: int32, description: How long a replaced key works on. 0 ends it at once., default: 300}
                x-kubernetes-validations:
                - {rule: self.mode != 'TimeBased' || self.intervalDays >= 7, message: must be at least 7; for shorter periods use the annotation sutler.dev/rotate-every, fieldPath: .intervalDays}
                description: When the key is replaced. It wins over sutler.dev/rotate-every and sutler.dev/overlap.
                x-kubernetes-map-type: atomic
              anonymousAccess:
                type: object
                properties:
                  mode: {enum: [None, ReadOnly], type: string, description: 'ReadOnly lets anyone who reaches the proxy list and read the bucket, if it runs with `--anonymous`.', default: None}
                  perSourceIPRPS: {type: integer, maximum: 2147483647, minimum: 0, format: int32, description: Requests a second from one address. 0 leaves it to the proxy., default: 0}
                description: What requests without a key may do.
                x-kubernetes-map-type: atomic
              quota:
                type: object
                properties:
                  soft:
                    x-kubernetes-int-or-string: true
                    maxLength: 40
                    pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                    x-kubernetes-validations:
                    - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                    - {rule: 'type(self) == int ? self >= 0 : sign(quantity(self)) >= 0', message: cannot be negative}
                    description: Above this the proxy warns. 0 is no limit.
                  hard:
                    x-kubernetes-int-or-string: true
                    maxLength: 40
                    pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                    x-kubernetes-validations:
                    - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                    - {rule: 'type(self) == int ? self >= 0 : sign(quantity(self)) >= 0', message: cannot be negative}
                    description: The proxy refuses an upload that would take the bucket above this. 0 is no limit.
                x-kubernetes-validations:
                - {rule: '!has(self.soft) || !has(self.hard) || sign(quantity(string(self.hard))) == 0 || !quantity(string(self.soft)).isGreaterThan(quantity(string(self.hard)))', message: cannot be more than hard, fieldPath: .soft}
                description: Limits on the total size of the bucket's objects.
                x-kubernetes-map-type: atomic
              shareWith:
                type: array
                items:
                  type: object
                  properties:
                    namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: The namespace whose BucketAccess resources may name this claim.}
                    mode: {enum: [ReadOnly, ReadWrite, WriteOnly], type: string, description: The widest mode that they get., default: ReadOnly}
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
                      description: They reach only the objects whose keys begin with one of these; the whole bucket if omitted.
                  required: [namespace]
                maxItems: 200
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [namespace]
                description: The other namespaces that may get a key to the bucket, through a BucketAccess.
              versioning: {type: boolean, description: 'True keeps an object''s old versions, and false suspends that. If omitted, the bucket stays as it is.'}
              expiry:
                type: array
                items:
                  type: object
                  properties:
                    prefix:
                      type: string
                      minLength: 1
                      maxLength: 256
                      x-kubernetes-validations:
                      - {rule: '!self.matches(r''^/|//|(^|/) *[.][.]? *(/|$)|[\\[:cntrl:]]|%(2[eEfF]|5[cC])'')', message: 'cannot begin with /, or hold //, a . or .. segment, a backslash, a control character, or %2E, %2F or %5C; write it as in reports/2030/'}
                      - {rule: '!self.contains(''*'')', message: takes no wildcard; reports/ covers every key that begins with it}
                      description: The rule covers the objects whose keys begin with this; the whole bucket if omitted.
                    days: {type: integer, maximum: 36500, minimum: 1, format: int32, description: 'The age at which an object is deleted. With versioning, it then becomes an old version.'}
                    noncurrentDays: {type: integer, maximum: 36500, minimum: 1, format: int32, description: How long an old version is kept after it was replaced or deleted.}
                  x-kubernetes-validations:
                  - {rule: has(self.days) || has(self.noncurrentDays), message: 'needs days, noncurrentDays or both'}
                maxItems: 100
                description: Rules by which the store deletes objects and old versions. Rules that Sutler did not make stay.
              abortUploadsAfterDays: {type: integer, maximum: 36500, minimum: 0, format: int32, description: 'The age at which an unfinished multipart upload is aborted; 7 if omitted, and never if 0.'}
              cors:
                type: array
                items:
                  type: object
                  properties:
                    allowedOrigins:
                      type: array
                      items:
                        type: string
                        maxLength: 256
                        x-kubernetes-validations:
                        - {rule: 'self.matches(''^([*]|[a-zA-Z][-+.a-zA-Z0-9]*://([-*._a-zA-Z0-9]+|[[][:a-fA-F0-9]+[]])(:[*0-9]+)?)$'')', message: 'must be * or a scheme and a host with no path, not even /, as in https://shop.example.com'}
                        - {rule: '!self.matches(''[*].*[*]'')', message: may have only one *}
                      minItems: 1
                      maxItems: 50
                      description: The pages' origins. One `*` stands for any text, as in `https://*.example.com`.
                    allowedMethods:
                      type: array
                      items: {enum: [GET, HEAD, PUT, POST, DELETE], type: string}
                      minItems: 1
                      maxItems: 5
                      description: The methods that they may use.
                    allowedHeaders:
                      type: array
                      items: {type: string, minLength: 1, maxLength: 128, pattern: '^[-._a-zA-Z0-9]*[*]?[-._a-zA-Z0-9]*$'}
                      maxItems: 50
                      description: The headers that they may send, in which one `*` stands for any text; all if omitted.
                    exposeHeaders:
                      type: array
                      items: {type: string, maxLength: 128, pattern: '^([*]|[-._a-zA-Z0-9]+)$'}
                      maxItems: 50
                      description: The headers that they may read; ETag, x-amz-version-id and x-amz-request-id if omitted.
                    maxAgeSeconds: {type: integer, maximum: 2147483647, minimum: 0, format: int32, description: How long a browser may remember the answer to a preflight request., default: 600}
                  required: [allowedOrigins, allowedMethods]
                maxItems: 20
                description: The pages that may use the bucket from a browser. The first rule that fits a request applies.
            required: [backendRef]
            x-kubernetes-validations:
            - {rule: '(has(self.bucketName) ? self.bucketName : '''') == (has(oldSelf.bucketName) ? oldSelf.bucketName : '''')', message: 'cannot be changed, added or removed; create a new claim instead', fieldPath: .bucketName}
            - {rule: '!self.forceDelete || self.deletionPolicy == ''Delete''', message: 'needs deletionPolicy: Delete', fieldPath: .forceDelete}
            description: The bucket and its limits.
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
              phase: {enum: [Pending, Creating, Bound, Failed, Deleting], type: string, description: The Ready condition in one word.}
              bucketName: {type: string, description: 'The bucket, once it is bound. It never changes.'}
              proxyEndpoint: {type: string, description: The URL at which the key works.}
              boundSecretName: {type: string, description: The Secret that holds the key.}
              accessKeyId: {type: string, description: The current key's ID.}
              rotatedAt: {type: string, format: date-time, description: When the current key was issued.}
              usage:
                type: object
                properties:
                  bytes: {type: integer, format: int64, description: The size of the objects and their old versions.}
                  size: {type: string, description: 'The same, rounded for people.'}
                  objects: {type: integer, format: int64, description: 'How many objects there are, without old versions.'}
                required: [bytes, size, objects]
                description: What the bucket holds. It is measured from time to time, and not for each upload.
            description: The bucket and key that the claim has.
            default: {observedGeneration: -1}
    subresources:
      status: {}
