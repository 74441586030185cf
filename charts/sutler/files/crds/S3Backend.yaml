# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: s3backends.broker.stowage.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: broker.stowage.io
  names: {kind: S3Backend, listKind: S3BackendList, plural: s3backends, singular: s3backend, categories: [sutler], shortNames: [s3b]}
  scope: Cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Endpoint, type: string, jsonPath: .spec.endpoint}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Buckets, type: integer, jsonPath: .status.bucketCount}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        description: An object store in which namespaces may claim buckets.
        properties:
          apiVersion: {type: string, description: Always broker.stowage.io/v1alpha1.}
          kind: {type: string, description: Always S3Backend.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              endpoint: {type: string, maxLength: 1024, pattern: '^https?://.+', description: 'The store''s URL, which may end in a path prefix.'}
              region: {type: string, maxLength: 64, pattern: '^[-._a-zA-Z0-9]+$', description: 'The region that requests are signed for, and that new buckets are made in.', default: us-east-1}
              addressingStyle: {enum: [path, virtual], type: string, description: Whether a bucket is named in a request's path or in its host., default: path}
              adminCredentialsSecretRef:
                type: object
                properties:
                  name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Secret's name.}
                  namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: 'Its namespace: the operator''s own, or one named by `--s3-admin-namespace`.'}
                  accessKeyField: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: The key that holds the access key ID., default: AWS_ACCESS_KEY_ID}
                  secretKeyField: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: The key that holds the secret key., default: AWS_SECRET_ACCESS_KEY}
                  sessionTokenField: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: 'For a temporary key, the key that holds its token. Whatever renews it must update the Secret.'}
                required: [name, namespace]
                description: A key pair that may list, make and delete buckets, and use their objects. Applications never get it.
              tls:
                type: object
                properties:
                  insecureSkipVerify: {type: boolean, description: 'Accepts any certificate, so that whoever is on the path can read and alter the traffic.', default: false}
                  caBundleSecretRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Secret's name.}
                      namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: 'Its namespace, under the same rule as the admin Secret''s.'}
                      key: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: The key that holds the PEM certificates., default: ca.crt}
                    required: [name, namespace]
                    description: The authorities to trust, in place of the system's.
                description: How the operator and the proxy check the store's certificate.
                x-kubernetes-map-type: atomic
              bucketNameTemplate:
                type: string
                maxLength: 256
                x-kubernetes-validations:
                - {rule: 'self.matches(''^([^{}]|[{][{](- )? *[.](?P<name>Namespace|Name|Hash) *( -)?[}][}])*$'')', message: 'may hold only text, {{ .Namespace }}, {{ .Name }} and {{ .Hash }}, with no functions'}
                description: Names the bucket of a new claim, from text and `{{ .Namespace }}`, `{{ .Name }}` and `{{ .Hash }}`.
                default: '{{ .Namespace }}-{{ .Name }}'
              allowedNamespaces:
                type: array
                items: {type: string, maxLength: 63, pattern: '^[-.*a-z0-9]+$'}
                maxItems: 1000
                description: The namespaces that may claim, where `*` stands for any text; all if omitted. Claims in a namespace that is taken off the list lose their keys, and keep their buckets.
              maxQuota:
                x-kubernetes-int-or-string: true
                maxLength: 40
                pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                x-kubernetes-validations:
                - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                - {rule: 'type(self) == int ? self > 0 : sign(quantity(self)) > 0', message: must be more than 0}
                description: The largest hard quota that a claim may have, and the one that it gets if it names none.
              allowAnonymous: {type: boolean, description: Whether a claim may open its bucket to readers without a key., default: true}
              adoptions:
                type: array
                items:
                  type: object
                  properties:
                    namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: The namespace that may claim them.}
                    bucket: {type: string, maxLength: 63, pattern: '^[-.*a-z0-9]+$', description: 'A bucket''s name, in which `*` stands for any text.'}
                    allowDelete: {type: boolean, description: 'Whether `deletionPolicy: Delete` may remove such a bucket.', default: false}
                  required: [namespace, bucket]
                  description: Lets one namespace claim buckets that Sutler did not make for it.
                maxItems: 1000
                description: Without an entry here, a namespace can claim only new buckets and those that it retained.
            required: [endpoint, adminCredentialsSecretRef]
            description: The store, and what claims may ask of it.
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
              bucketCount: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: 'How many buckets the admin key saw at the last probe, claimed or not.'}
            description: The result of the last probe.
            default: {observedGeneration: -1}
    subresources:
      status: {}
