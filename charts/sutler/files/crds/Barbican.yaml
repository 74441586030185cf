# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: barbicans.barbican.openstack.c5c3.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: barbican.openstack.c5c3.io
  names: {kind: Barbican, listKind: BarbicanList, plural: barbicans, singular: barbican, categories: [sutler]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Release, type: string, jsonPath: .status.installedRelease}
    - {name: Endpoint, type: string, jsonPath: .status.endpoint}
    - {name: Suspended, type: boolean, jsonPath: .spec.suspend}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        description: 'An OpenStack key manager: its API pods, schema migrations and clean-up.'
        x-kubernetes-validations:
        - {rule: has(self.spec), message: is required, fieldPath: .spec}
        - {rule: 'self.metadata.name.matches(''^[a-z][-a-z0-9]{0,42}$'')', message: 'metadata.name names a Service and a CronJob, so it must start with a letter, hold no dot and be at most 43 characters'}
        - {rule: '!has(self.spec) || !has(self.spec.deployment.topologySpreadConstraints) || self.spec.deployment.topologySpreadConstraints.all(rule, has(rule.labelSelector) && has(rule.labelSelector.matchLabels) && ''app.kubernetes.io/instance'' in rule.labelSelector.matchLabels && rule.labelSelector.matchLabels[''app.kubernetes.io/instance''] == self.metadata.name)', message: each needs labelSelector.matchLabels with 'app.kubernetes.io/instance' set to this Barbican's name, fieldPath: .spec.deployment.topologySpreadConstraints}
        properties:
          apiVersion: {type: string, description: Always barbican.openstack.c5c3.io/v1alpha1.}
          kind: {type: string, description: Always Barbican.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              openStackRelease: {type: string, maxLength: 6, pattern: '^[0-9]{4}\.[12]$', description: 'The release in the image, such as "2025.2". It can move forward one release at a time.'}
              image:
                type: object
                properties:
                  repository: {type: string, maxLength: 255, pattern: '^[A-Za-z0-9][A-Za-z0-9._:/-]*$', description: 'The image''s name, without a tag.'}
                  tag: {type: string, maxLength: 128, pattern: '^[A-Za-z0-9_][A-Za-z0-9._-]*$', description: 'A tag. If it reads as a release, it must be openStackRelease.'}
                  digest: {type: string, maxLength: 71, pattern: '^sha256:[a-f0-9]{64}$', description: 'A digest. Beside a tag, the digest is what runs.'}
                  pullPolicy: {enum: [Always, IfNotPresent, Never], type: string, description: When a node pulls the image. By default Kubernetes decides.}
                required: [repository]
                description: The image of the API pods and the Jobs.
                x-kubernetes-validations:
                - {rule: has(self.tag) || has(self.digest), message: 'set tag, digest or both'}
              database:
                type: object
                properties:
                  clusterRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                    description: A MariaDB of the MariaDB operator. Sutler asks it for the schema, and a Static login.
                    x-kubernetes-validations:
                    - {rule: has(self.name), message: is required, fieldPath: .name}
                    x-kubernetes-map-type: atomic
                  host: {type: string, maxLength: 253, pattern: '^[A-Za-z0-9_.:-]+$', description: A server on which the schema and its user exist already.}
                  port: {type: integer, maximum: 65535, minimum: 1, format: int32, description: The server's port., default: 3306}
                  database: {type: string, maxLength: 64, pattern: '^[A-Za-z0-9_]+$', description: The schema's name.}
                  secretRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Secret's name.}
                      key: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: 'The key within it, where the field that refers to it says that one is read.'}
                    required: [name]
                    description: A Secret with `password`, and with `username` unless Sutler creates the user. `key` is not read.
                  credentialsMode: {enum: [Static, Dynamic], type: string, description: 'With Dynamic, something else renews the login in secretRef, and Sutler creates no user or grant.'}
                  tls:
                    type: object
                    properties:
                      mode: {enum: [disabled, prefer, require, verify-ca, verify-full], type: string, description: 'Every mode but disabled checks the server''s certificate. verify-full, the default, also its name.'}
                      caBundleSecretRef:
                        type: object
                        properties:
                          name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Secret's name.}
                          key: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: 'The key within it, where the field that refers to it says that one is read.'}
                        required: [name]
                        description: The authorities that vouch for the server, under `key` or else `ca.crt`.
                      clientCertSecretRef:
                        type: object
                        properties:
                          name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Secret's name.}
                          key: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: 'The key within it, where the field that refers to it says that one is read.'}
                        required: [name]
                        description: A Secret with `tls.crt` and `tls.key`.
                    required: [caBundleSecretRef, clientCertSecretRef]
                    description: TLS to the database.
                  replicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: 'Has no effect: Sutler runs no database server.', default: 3}
                  storageSize: {type: string, description: 'Has no effect: Sutler runs no database server.', default: 100Gi}
                required: [database, secretRef]
                description: The schema that holds the secrets' metadata.
                x-kubernetes-validations:
                - {rule: has(self.clusterRef) != has(self.host), message: set exactly one of clusterRef and host}
                - {rule: '!has(self.credentialsMode) || self.credentialsMode != ''Dynamic'' || has(self.clusterRef)', message: credentialsMode Dynamic needs clusterRef}
              cache:
                type: object
                properties:
                  clusterRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                    description: A Service in this namespace that serves memcached on port 11211.
                    x-kubernetes-validations:
                    - {rule: has(self.name), message: is required, fieldPath: .name}
                  servers:
                    type: array
                    items: {type: string, maxLength: 270, pattern: '^[A-Za-z0-9_.:\[\]-]+$'}
                    maxItems: 64
                    description: Servers as host:port.
                  backend: {type: string, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: 'Has no effect: Keystone''s middleware talks to memcached itself.', default: dogpile.cache.pymemcache}
                  replicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: 'Has no effect: Sutler runs no cache.', default: 3}
                description: Where validated Keystone tokens are kept.
                x-kubernetes-validations:
                - {rule: has(self.clusterRef) != (has(self.servers) && size(self.servers) > 0), message: set exactly one of clusterRef and servers}
                x-kubernetes-map-type: atomic
              keystoneEndpoint:
                type: string
                maxLength: 1024
                pattern: ^https?://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[!-~]*)?$
                x-kubernetes-validations:
                - {rule: '!isURL(self) || url(self).getPort() == '''' || int(url(self).getPort()) < 65536', message: the port must be below 65536}
                description: Keystone's address, as the pods reach it.
              keystonePublicEndpoint:
                type: string
                maxLength: 1024
                pattern: ^https?://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[!-~]*)?$
                x-kubernetes-validations:
                - {rule: '!isURL(self) || url(self).getPort() == '''' || int(url(self).getPort()) < 65536', message: the port must be below 65536}
                description: Keystone's address, as callers without a token are told it. The default is keystoneEndpoint.
              region: {type: string, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: The region in which Keystone is looked up in the catalogue.}
              serviceUser:
                type: object
                properties:
                  username: {type: string, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: The user's name., default: barbican}
                  projectName: {type: string, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: The project in which it has its role., default: service}
                  userDomainName: {type: string, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: The user's domain., default: Default}
                  projectDomainName: {type: string, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: The project's domain., default: Default}
                  secretRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Secret's name.}
                      key: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$', description: 'The key within it, where the field that refers to it says that one is read.'}
                    required: [name]
                    description: The user's password, under `key` or else `password`.
                required: [secretRef]
                description: The Keystone user with which Barbican validates tokens.
              deployment:
                type: object
                properties:
                  replicas: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: 'The number of pods. With autoscaling, the default for its minimum.', default: 3}
                  resources:
                    type: object
                    properties:
                      requests:
                        type: object
                        additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                        description: What must be available.
                      limits:
                        type: object
                        additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                        description: What may be used at most.
                      claims:
                        type: array
                        items:
                          type: object
                          properties:
                            name: {type: string, description: The claim's name in the pod.}
                            request: {type: string, description: 'One request of the claim, or all if omitted.'}
                          required: [name]
                          description: One of the pod's resource claims.
                        description: Dynamically allocated resources that the container uses.
                    description: By default a pod requests 100m and 256Mi, and is limited to 500m and 512Mi.
                    x-kubernetes-validations:
                    - {rule: '!has(self.requests) || !has(self.limits) || !(''cpu'' in self.requests) || !(''cpu'' in self.limits) || !quantity(string(self.requests[''cpu''])).isGreaterThan(quantity(string(self.limits[''cpu''])))', message: the cpu request must not exceed its limit}
                    - {rule: '!has(self.requests) || !has(self.limits) || !(''memory'' in self.requests) || !(''memory'' in self.limits) || !quantity(string(self.requests[''memory''])).isGreaterThan(quantity(string(self.limits[''memory''])))', message: the memory request must not exceed its limit}
                  terminationGracePeriodSeconds: {type: integer, minimum: 10, format: int64, description: How long a pod may take to stop., default: 30}
                  preStopSleepSeconds: {type: integer, minimum: 0, format: int64, description: 'How long a stopping pod keeps serving, while it is taken out of the Service.', default: 5}
                  strategy:
                    type: object
                    properties:
                      type: {enum: [RollingUpdate, Recreate], type: string, description: 'A few at a time, or all at once.', default: RollingUpdate}
                      rollingUpdate:
                        type: object
                        properties:
                          maxSurge: {x-kubernetes-int-or-string: true, description: 'Pods above it, as a number or a percentage.'}
                          maxUnavailable: {x-kubernetes-int-or-string: true, description: 'Pods below it, as a number or a percentage.'}
                        description: The pace of a RollingUpdate.
                    description: By default a new pod is ready before an old one stops.
                    x-kubernetes-validations:
                    - {rule: self.type != 'Recreate' || !has(self.rollingUpdate), message: Recreate takes no rollingUpdate}
                  topologySpreadConstraints:
                    type: array
                    items:
                      type: object
                      properties:
                        maxSkew: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: How many more pods one domain may hold than another.}
                        topologyKey: {type: string, description: The node label whose values are the domains.}
                        whenUnsatisfiable: {enum: [DoNotSchedule, ScheduleAnyway], type: string, description: What happens to a pod that would exceed the skew.}
                        labelSelector:
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties: {type: string}
                              description: Labels that must have exactly these values.
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                properties:
                                  key: {type: string, description: The label.}
                                  operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                  values:
                                    type: array
                                    items: {type: string}
                                    description: The values for In and NotIn.
                                required: [key, operator]
                                description: A test on one label.
                              description: Further tests.
                          description: The pods that are counted.
                        matchLabelKeys:
                          type: array
                          items: {type: string}
                          description: Labels whose values a pod must share with the new one to be counted.
                        minDomains: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: 'With fewer domains than this, the emptiest counts as holding no pod.'}
                        nodeAffinityPolicy: {enum: [Honor, Ignore], type: string, description: Whether only nodes that match the pod's affinity count.}
                        nodeTaintsPolicy: {enum: [Honor, Ignore], type: string, description: Whether only nodes whose taints the pod tolerates count.}
                      required: [maxSkew, topologyKey, whenUnsatisfiable]
                      description: Spreads pods over the values of a node label.
                    maxItems: 16
                    description: By default pods spread over zones and nodes where they can. An empty list turns that off.
                  priorityClassName: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: A PriorityClass for the pods.}
                  nodeSelector:
                    type: object
                    additionalProperties: {type: string, maxLength: 63, pattern: '^([A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$'}
                    maxProperties: 64
                    x-kubernetes-validations:
                    - {rule: 'self.all(key, key.matches(''^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?$''))', message: 'each key must be a label''s, such as example.com/pool'}
                    description: Labels that a node must have.
                  tolerations:
                    type: array
                    items:
                      type: object
                      properties:
                        key: {type: string, maxLength: 317, pattern: '^(([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$', description: The taint's key; any if omitted.}
                        operator: {enum: [Equal, Exists, ''], type: string, description: Equal if omitted.}
                        value: {type: string, maxLength: 63, pattern: '^([A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$', description: 'The taint''s value, for Equal.'}
                        effect: {enum: [NoSchedule, PreferNoSchedule, NoExecute, ''], type: string, description: The taint's effect; any if omitted.}
                        tolerationSeconds: {type: integer, format: int64, description: How long a pod stays once the taint appears; for ever if omitted.}
                      description: Lets the pods run on nodes with a matching taint.
                      x-kubernetes-validations:
                      - {rule: 'has(self.operator) && self.operator == ''Exists'' ? !has(self.value) || self.value == '''' : has(self.key) && self.key != ''''', message: 'set a key, or else the operator Exists, which takes no value'}
                      - {rule: '!has(self.tolerationSeconds) || has(self.effect) && self.effect == ''NoExecute''', message: needs the effect NoExecute, fieldPath: .tolerationSeconds}
                    maxItems: 64
                    description: Taints that a node may have.
                  affinity:
                    type: object
                    properties:
                      nodeAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: object
                            properties:
                              nodeSelectorTerms:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on labels.
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on fields.
                                  description: Selects the nodes that pass every test.
                                description: The terms.
                            required: [nodeSelectorTerms]
                            description: The nodes that a pod may start on.
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                weight: {type: integer, maximum: 100, minimum: 1, format: int32, description: How much.}
                                preference:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on labels.
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on fields.
                                  description: The nodes.
                              required: [weight, preference]
                              description: Nodes to prefer.
                            description: The nodes that it had better start on.
                        description: Nodes to run on.
                      podAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                topologyKey: {type: string, description: The node label whose value must be the same.}
                                labelSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: The pods.
                                namespaces:
                                  type: array
                                  items: {type: string}
                                  description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                namespaceSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: Their namespaces, by label.
                                matchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must share with the new pod.
                                mismatchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must not share with it.
                              required: [topologyKey]
                              description: Selects other pods, and says what counts as near them.
                            description: Terms that must all hold for a pod to start.
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                weight: {type: integer, maximum: 100, minimum: 1, format: int32, description: How much it counts.}
                                podAffinityTerm:
                                  type: object
                                  properties:
                                    topologyKey: {type: string, description: The node label whose value must be the same.}
                                    labelSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: The pods.
                                    namespaces:
                                      type: array
                                      items: {type: string}
                                      description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                    namespaceSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: Their namespaces, by label.
                                    matchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must share with the new pod.
                                    mismatchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must not share with it.
                                  required: [topologyKey]
                                  description: The term.
                              required: [weight, podAffinityTerm]
                              description: A term that may be broken.
                            description: Terms that had better hold.
                        description: Pods to run near.
                      podAntiAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                topologyKey: {type: string, description: The node label whose value must be the same.}
                                labelSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: The pods.
                                namespaces:
                                  type: array
                                  items: {type: string}
                                  description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                namespaceSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: Their namespaces, by label.
                                matchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must share with the new pod.
                                mismatchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must not share with it.
                              required: [topologyKey]
                              description: Selects other pods, and says what counts as near them.
                            description: Terms that must all hold for a pod to start.
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                weight: {type: integer, maximum: 100, minimum: 1, format: int32, description: How much it counts.}
                                podAffinityTerm:
                                  type: object
                                  properties:
                                    topologyKey: {type: string, description: The node label whose value must be the same.}
                                    labelSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: The pods.
                                    namespaces:
                                      type: array
                                      items: {type: string}
                                      description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                    namespaceSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: Their namespaces, by label.
                                    matchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must share with the new pod.
                                    mismatchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must not share with it.
                                  required: [topologyKey]
                                  description: The term.
                              required: [weight, podAffinityTerm]
                              description: A term that may be broken.
                            description: Terms that had better hold.
                        description: Pods to keep away from.
                    description: The pods' affinity, as in a pod spec.
                  verticalAutoscaling:
                    type: object
                    properties:
                      updateMode: {enum: ['Off', Initial, Recreate, InPlaceOrRecreate, Auto], type: string, description: When a pod gets the recommended requests. With Off they are only reported.}
                      minReplicas: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: The fewest live pods with which one may be evicted to resize it.}
                      minAllowed:
                        type: object
                        additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                        maxProperties: 2
                        x-kubernetes-validations:
                        - {rule: 'self.all(name, name in [''cpu'', ''memory''])', message: name only cpu and memory}
                        description: The lowest requests, for cpu and memory.
                      maxAllowed:
                        type: object
                        additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                        maxProperties: 2
                        x-kubernetes-validations:
                        - {rule: 'self.all(name, name in [''cpu'', ''memory''])', message: name only cpu and memory}
                        description: The highest requests, for cpu and memory.
                    required: [updateMode]
                    description: Sizes the pods' requests by their load. It cannot be combined with spec.autoscaling.
                    x-kubernetes-validations:
                    - {rule: '!has(self.minAllowed) || !has(self.maxAllowed) || !(''cpu'' in self.minAllowed) || !(''cpu'' in self.maxAllowed) || !quantity(string(self.minAllowed[''cpu''])).isGreaterThan(quantity(string(self.maxAllowed[''cpu''])))', message: minAllowed cpu must not exceed maxAllowed cpu}
                    - {rule: '!has(self.minAllowed) || !has(self.maxAllowed) || !(''memory'' in self.minAllowed) || !(''memory'' in self.maxAllowed) || !quantity(string(self.minAllowed[''memory''])).isGreaterThan(quantity(string(self.maxAllowed[''memory''])))', message: minAllowed memory must not exceed maxAllowed memory}
                description: The API pods.
                x-kubernetes-validations:
                - {rule: self.preStopSleepSeconds < self.terminationGracePeriodSeconds, message: must be less than terminationGracePeriodSeconds, fieldPath: .preStopSleepSeconds}
                default: {terminationGracePeriodSeconds: 30, preStopSleepSeconds: 5}
                x-kubernetes-map-type: atomic
              apiServer:
                type: object
                properties:
                  uwsgi:
                    type: object
                    properties:
                      processes: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: Worker processes., default: 2}
                      threads: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: Threads in each worker., default: 1}
                      httpKeepAlive: {type: boolean, description: Whether a client may send several requests over one connection., default: true}
                      httpKeepAliveTimeout: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: Seconds after which an idle connection is closed. uWSGI's least is 2.}
                      harakiri: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: Seconds after which a worker stuck on one request is replaced.}
                    description: The uWSGI server in each pod.
                    x-kubernetes-validations:
                    - {rule: self.httpKeepAlive || !has(self.httpKeepAliveTimeout), message: has no meaning while httpKeepAlive is false, fieldPath: .httpKeepAliveTimeout}
                    default: {httpKeepAlive: true}
                    x-kubernetes-map-type: atomic
                description: The web server in them.
                default: {}
              autoscaling:
                type: object
                properties:
                  minReplicas: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: The fewest pods. The default is deployment.replicas.}
                  maxReplicas: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: The most pods.}
                  targetCPUUtilization: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: 'The average CPU use to aim for, in percent of the request. It may be over 100.'}
                  targetMemoryUtilization: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: 'The average memory use to aim for, in percent of the request. It may be over 100.'}
                  behavior:
                    type: object
                    properties:
                      scaleUp:
                        type: object
                        properties:
                          stabilizationWindowSeconds: {type: integer, maximum: 3600, minimum: 0, format: int32, description: How far back the autoscaler looks for a more cautious recommendation.}
                          selectPolicy: {enum: [Max, Min, Disabled], type: string, description: Whether the policy that allows the most or the least counts. Disabled stops this direction.}
                          policies:
                            type: array
                            items:
                              type: object
                              properties:
                                type: {enum: [Pods, Percent], type: string, description: What `value` counts.}
                                value: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: The largest change.}
                                periodSeconds: {type: integer, maximum: 1800, minimum: 1, format: int32, description: The period.}
                              required: [type, value, periodSeconds]
                              description: A limit on the change within a period.
                            minItems: 1
                            maxItems: 16
                            description: Limits on the change.
                          tolerance: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$', description: 'The relative distance from the target that is ignored, on clusters that support it.'}
                        description: For adding pods.
                      scaleDown:
                        type: object
                        properties:
                          stabilizationWindowSeconds: {type: integer, maximum: 3600, minimum: 0, format: int32, description: How far back the autoscaler looks for a more cautious recommendation.}
                          selectPolicy: {enum: [Max, Min, Disabled], type: string, description: Whether the policy that allows the most or the least counts. Disabled stops this direction.}
                          policies:
                            type: array
                            items:
                              type: object
                              properties:
                                type: {enum: [Pods, Percent], type: string, description: What `value` counts.}
                                value: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: The largest change.}
                                periodSeconds: {type: integer, maximum: 1800, minimum: 1, format: int32, description: The period.}
                              required: [type, value, periodSeconds]
                              description: A limit on the change within a period.
                            minItems: 1
                            maxItems: 16
                            description: Limits on the change.
                          tolerance: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$', description: 'The relative distance from the target that is ignored, on clusters that support it.'}
                        description: For removing pods.
                    description: The pace of scaling.
                    x-kubernetes-map-type: atomic
                required: [maxReplicas]
                description: Scales the API pods with their load.
                x-kubernetes-validations:
                - {rule: has(self.targetCPUUtilization) || has(self.targetMemoryUtilization), message: 'set targetCPUUtilization, targetMemoryUtilization or both'}
              podDisruptionBudget:
                type: object
                properties:
                  minAvailable:
                    x-kubernetes-int-or-string: true
                    maxLength: 4
                    pattern: ^(100|[1-9]?[0-9])%$
                    x-kubernetes-validations:
                    - {rule: type(self) == string || self >= 0 && self < 2147483648, message: must be from 0 to 2147483647}
                    description: The pods that must stay, as a number or a percentage.
                  maxUnavailable:
                    x-kubernetes-int-or-string: true
                    maxLength: 4
                    pattern: ^(100|[1-9]?[0-9])%$
                    x-kubernetes-validations:
                    - {rule: type(self) == string || self >= 0 && self < 2147483648, message: must be from 0 to 2147483647}
                    description: The pods that may go, as a number or a percentage.
                description: By default one API pod must stay, unless there may be only one.
                x-kubernetes-validations:
                - {rule: has(self.minAvailable) != has(self.maxUnavailable), message: set exactly one of minAvailable and maxUnavailable}
                - {rule: '!has(self.maxUnavailable) || !(string(self.maxUnavailable) in [''0'', ''0%''])', message: 'allows no eviction, so no node could be drained; set it to 1 or more', fieldPath: .maxUnavailable}
                x-kubernetes-map-type: atomic
              jobs:
                type: object
                properties:
                  resources:
                    type: object
                    properties:
                      requests:
                        type: object
                        additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                        description: What must be available.
                      limits:
                        type: object
                        additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 40, pattern: '^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$'}
                        description: What may be used at most.
                      claims:
                        type: array
                        items:
                          type: object
                          properties:
                            name: {type: string, description: The claim's name in the pod.}
                            request: {type: string, description: 'One request of the claim, or all if omitted.'}
                          required: [name]
                          description: One of the pod's resource claims.
                        description: Dynamically allocated resources that the container uses.
                    description: Their requests and limits.
                    x-kubernetes-validations:
                    - {rule: '!has(self.requests) || !has(self.limits) || !(''cpu'' in self.requests) || !(''cpu'' in self.limits) || !quantity(string(self.requests[''cpu''])).isGreaterThan(quantity(string(self.limits[''cpu''])))', message: the cpu request must not exceed its limit}
                    - {rule: '!has(self.requests) || !has(self.limits) || !(''memory'' in self.requests) || !(''memory'' in self.limits) || !quantity(string(self.requests[''memory''])).isGreaterThan(quantity(string(self.limits[''memory''])))', message: the memory request must not exceed its limit}
                  priorityClassName: {type: string, maxLength: 253, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$', description: A PriorityClass.}
                  nodeSelector:
                    type: object
                    additionalProperties: {type: string, maxLength: 63, pattern: '^([A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$'}
                    maxProperties: 64
                    x-kubernetes-validations:
                    - {rule: 'self.all(key, key.matches(''^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?$''))', message: 'each key must be a label''s, such as example.com/pool'}
                    description: Labels that a node must have.
                  tolerations:
                    type: array
                    items:
                      type: object
                      properties:
                        key: {type: string, maxLength: 317, pattern: '^(([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$', description: The taint's key; any if omitted.}
                        operator: {enum: [Equal, Exists, ''], type: string, description: Equal if omitted.}
                        value: {type: string, maxLength: 63, pattern: '^([A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?)?$', description: 'The taint''s value, for Equal.'}
                        effect: {enum: [NoSchedule, PreferNoSchedule, NoExecute, ''], type: string, description: The taint's effect; any if omitted.}
                        tolerationSeconds: {type: integer, format: int64, description: How long a pod stays once the taint appears; for ever if omitted.}
                      description: Lets the pods run on nodes with a matching taint.
                      x-kubernetes-validations:
                      - {rule: 'has(self.operator) && self.operator == ''Exists'' ? !has(self.value) || self.value == '''' : has(self.key) && self.key != ''''', message: 'set a key, or else the operator Exists, which takes no value'}
                      - {rule: '!has(self.tolerationSeconds) || has(self.effect) && self.effect == ''NoExecute''', message: needs the effect NoExecute, fieldPath: .tolerationSeconds}
                    maxItems: 64
                    description: Taints that a node may have.
                  affinity:
                    type: object
                    properties:
                      nodeAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: object
                            properties:
                              nodeSelectorTerms:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on labels.
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on fields.
                                  description: Selects the nodes that pass every test.
                                description: The terms.
                            required: [nodeSelectorTerms]
                            description: The nodes that a pod may start on.
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                weight: {type: integer, maximum: 100, minimum: 1, format: int32, description: How much.}
                                preference:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on labels.
                                    matchFields:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label or field.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt], type: string, description: How it is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values to compare with.
                                        required: [key, operator]
                                        description: A test on one of a node's labels or fields.
                                      description: Tests on fields.
                                  description: The nodes.
                              required: [weight, preference]
                              description: Nodes to prefer.
                            description: The nodes that it had better start on.
                        description: Nodes to run on.
                      podAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                topologyKey: {type: string, description: The node label whose value must be the same.}
                                labelSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: The pods.
                                namespaces:
                                  type: array
                                  items: {type: string}
                                  description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                namespaceSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: Their namespaces, by label.
                                matchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must share with the new pod.
                                mismatchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must not share with it.
                              required: [topologyKey]
                              description: Selects other pods, and says what counts as near them.
                            description: Terms that must all hold for a pod to start.
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                weight: {type: integer, maximum: 100, minimum: 1, format: int32, description: How much it counts.}
                                podAffinityTerm:
                                  type: object
                                  properties:
                                    topologyKey: {type: string, description: The node label whose value must be the same.}
                                    labelSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: The pods.
                                    namespaces:
                                      type: array
                                      items: {type: string}
                                      description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                    namespaceSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: Their namespaces, by label.
                                    matchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must share with the new pod.
                                    mismatchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must not share with it.
                                  required: [topologyKey]
                                  description: The term.
                              required: [weight, podAffinityTerm]
                              description: A term that may be broken.
                            description: Terms that had better hold.
                        description: Pods to run near.
                      podAntiAffinity:
                        type: object
                        properties:
                          requiredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                topologyKey: {type: string, description: The node label whose value must be the same.}
                                labelSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: The pods.
                                namespaces:
                                  type: array
                                  items: {type: string}
                                  description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                namespaceSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      additionalProperties: {type: string}
                                      description: Labels that must have exactly these values.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          key: {type: string, description: The label.}
                                          operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                          values:
                                            type: array
                                            items: {type: string}
                                            description: The values for In and NotIn.
                                        required: [key, operator]
                                        description: A test on one label.
                                      description: Further tests.
                                  description: Their namespaces, by label.
                                matchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must share with the new pod.
                                mismatchLabelKeys:
                                  type: array
                                  items: {type: string}
                                  description: Labels whose values they must not share with it.
                              required: [topologyKey]
                              description: Selects other pods, and says what counts as near them.
                            description: Terms that must all hold for a pod to start.
                          preferredDuringSchedulingIgnoredDuringExecution:
                            type: array
                            items:
                              type: object
                              properties:
                                weight: {type: integer, maximum: 100, minimum: 1, format: int32, description: How much it counts.}
                                podAffinityTerm:
                                  type: object
                                  properties:
                                    topologyKey: {type: string, description: The node label whose value must be the same.}
                                    labelSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: The pods.
                                    namespaces:
                                      type: array
                                      items: {type: string}
                                      description: Their namespaces, by name. Without this and namespaceSelector, the pod's own.
                                    namespaceSelector:
                                      type: object
                                      properties:
                                        matchLabels:
                                          type: object
                                          additionalProperties: {type: string}
                                          description: Labels that must have exactly these values.
                                        matchExpressions:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              key: {type: string, description: The label.}
                                              operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                              values:
                                                type: array
                                                items: {type: string}
                                                description: The values for In and NotIn.
                                            required: [key, operator]
                                            description: A test on one label.
                                          description: Further tests.
                                      description: Their namespaces, by label.
                                    matchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must share with the new pod.
                                    mismatchLabelKeys:
                                      type: array
                                      items: {type: string}
                                      description: Labels whose values they must not share with it.
                                  required: [topologyKey]
                                  description: The term.
                              required: [weight, podAffinityTerm]
                              description: A term that may be broken.
                            description: Terms that had better hold.
                        description: Pods to keep away from.
                    description: Their affinity, as in a pod spec. Of that in spec.deployment, they follow only nodeAffinity.
                description: The pods of the Jobs and the CronJob.
                x-kubernetes-map-type: atomic
              gateway:
                type: object
                properties:
                  parentRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The Gateway's name.}
                      namespace: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$', description: 'Its namespace, if not this one.'}
                      sectionName: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: One of its listeners.}
                    required: [name]
                    description: The Gateway that is to carry the route.
                  hostname: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: 'The public name. Barbican''s links to its secrets begin with https:// and this name.'}
                  path: {type: string, maxLength: 1024, pattern: '^/[!-~]*$', description: The path prefix that the route matches. Requests are passed on unchanged., default: /}
                  annotations:
                    type: object
                    additionalProperties: {type: string}
                    description: Annotations for the HTTPRoute.
                    x-kubernetes-map-type: atomic
                required: [parentRef, hostname]
                description: Publishes the API through the Gateway API.
              networkPolicy:
                type: object
                properties:
                  ingress:
                    type: array
                    items:
                      type: object
                      properties:
                        namespaceSelector:
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties: {type: string}
                              description: Labels that must have exactly these values.
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                properties:
                                  key: {type: string, description: The label.}
                                  operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                  values:
                                    type: array
                                    items: {type: string}
                                    description: The values for In and NotIn.
                                required: [key, operator]
                                description: A test on one label.
                              description: Further tests.
                          description: Their namespaces.
                        podSelector:
                          type: object
                          properties:
                            matchLabels:
                              type: object
                              additionalProperties: {type: string}
                              description: Labels that must have exactly these values.
                            matchExpressions:
                              type: array
                              items:
                                type: object
                                properties:
                                  key: {type: string, description: The label.}
                                  operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                  values:
                                    type: array
                                    items: {type: string}
                                    description: The values for In and NotIn.
                                required: [key, operator]
                                description: A test on one label.
                              description: Further tests.
                          description: The pods within those, if not all.
                      required: [namespaceSelector]
                      description: Pods that may call the API.
                    minItems: 1
                    maxItems: 64
                    description: Who may call the API. Sutler's own health check always may, and so may the Gateway's namespace.
                  additionalEgress:
                    type: array
                    items:
                      type: object
                      properties:
                        to:
                          type: array
                          items:
                            type: object
                            properties:
                              podSelector:
                                type: object
                                properties:
                                  matchLabels:
                                    type: object
                                    additionalProperties: {type: string}
                                    description: Labels that must have exactly these values.
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        key: {type: string, description: The label.}
                                        operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                        values:
                                          type: array
                                          items: {type: string}
                                          description: The values for In and NotIn.
                                      required: [key, operator]
                                      description: A test on one label.
                                    description: Further tests.
                                description: Pods, in the policy's namespace unless `namespaceSelector` is set.
                              namespaceSelector:
                                type: object
                                properties:
                                  matchLabels:
                                    type: object
                                    additionalProperties: {type: string}
                                    description: Labels that must have exactly these values.
                                  matchExpressions:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        key: {type: string, description: The label.}
                                        operator: {enum: [In, NotIn, Exists, DoesNotExist], type: string, description: How the label is tested.}
                                        values:
                                          type: array
                                          items: {type: string}
                                          description: The values for In and NotIn.
                                      required: [key, operator]
                                      description: A test on one label.
                                    description: Further tests.
                                description: The namespaces of the pods.
                              ipBlock:
                                type: object
                                properties:
                                  cidr: {type: string, description: 'The range, such as 10.0.0.0/8.'}
                                  except:
                                    type: array
                                    items: {type: string}
                                    description: Parts of the range to leave out.
                                required: [cidr]
                                description: Addresses, in place of the selectors.
                            description: 'The other end of a connection: pods, or a range of addresses.'
                          description: Destinations; all if omitted.
                        ports:
                          type: array
                          items:
                            type: object
                            properties:
                              protocol: {enum: [TCP, UDP, SCTP], type: string, description: TCP if omitted.}
                              port: {x-kubernetes-int-or-string: true, description: A number or a name; every port if omitted.}
                              endPort: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: The last port of a range that starts at `port`.}
                            description: A port or a range of ports.
                          description: Ports; all if omitted.
                      description: Outgoing traffic to allow.
                    maxItems: 64
                    description: Allowed besides the ports of DNS, the database, Keystone, the cache and the store.
                required: [ingress]
                description: Limits who can reach the pods, and what they can reach.
              dbClean:
                type: object
                properties:
                  retentionDays: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: How long deleted rows are kept. The default is 90.}
                  schedule: {type: string, maxLength: 255, pattern: '^([0-9A-Za-z*?/,-]+( +[0-9A-Za-z*?/,-]+){4}|@(yearly|annually|monthly|weekly|daily|midnight|hourly|every [0-9a-z.]+))$', description: 'Five cron fields, or a word such as @daily. The default is `1 0 * * *`.'}
                  softDeleteExpiredSecrets: {type: boolean, description: Whether expired secrets are marked as deleted too. The default is true.}
                  cleanUnassociatedProjects: {type: boolean, description: Whether projects that own nothing are removed. The default is false.}
                  suspend: {type: boolean, description: Pauses the CronJob.}
                  batchSize: {type: integer, maximum: 2147483647, minimum: 1, format: int32, description: 'Rows to purge at a time, if the image''s barbican-manage has --batch-size.'}
                  batchPauseMilliseconds: {type: integer, maximum: 2147483647, minimum: 0, format: int32, description: 'The pause between batches, if the image''s barbican-manage has --batch-pause-ms.'}
                description: Tunes the CronJob that purges deleted rows. It exists with or without this.
                x-kubernetes-map-type: atomic
              logging:
                type: object
                properties:
                  format: {enum: [text, json], type: string, description: The format of each line., default: text}
                  level: {enum: [DEBUG, INFO, WARNING, ERROR, CRITICAL], type: string, description: The least severe level that is logged., default: INFO}
                  debug: {type: boolean, description: 'Turns on oslo''s debug mode, which includes SQL. It overrides `level`.', default: false}
                  perLoggerLevels:
                    type: object
                    additionalProperties: {enum: [DEBUG, INFO, WARNING, ERROR, CRITICAL], type: string}
                    maxProperties: 128
                    x-kubernetes-validations:
                    - {rule: 'self.all(key, key.matches(''^[A-Za-z0-9_][A-Za-z0-9_.-]*$''))', message: 'a name holds only letters, digits and _ . -'}
                    description: Levels for single Python loggers, such as `keystonemiddleware`.
                    x-kubernetes-map-type: atomic
                description: What is logged.
                default: {}
              policyOverrides:
                type: object
                properties:
                  rules:
                    type: object
                    additionalProperties: {type: string, minLength: 1, maxLength: 4096}
                    maxProperties: 512
                    x-kubernetes-validations:
                    - {rule: '!('''' in self)', message: a rule needs a name}
                    description: Rules by name. They win over the ConfigMap's.
                  configMapRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                    description: A ConfigMap with rules under the key `policy.yaml`.
                    x-kubernetes-validations:
                    - {rule: has(self.name), message: is required, fieldPath: .name}
                description: Changes who may do what.
                x-kubernetes-validations:
                - {rule: has(self.rules) || has(self.configMapRef), message: 'set rules, configMapRef or both'}
                x-kubernetes-map-type: atomic
              middleware:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 63
                      pattern: ^[A-Za-z0-9_][A-Za-z0-9_.-]*$
                      x-kubernetes-validations:
                      - {rule: '!(self in [''cors'', ''request_id'', ''http_proxy_to_wsgi'', ''authtoken'', ''context'', ''microversion'', ''apiapp'', ''versionapp'', ''healthcheck''])', message: this name belongs to one of Barbican's own filters}
                      description: The filter's name in the pipeline.
                    filterFactory: {type: string, maxLength: 255, pattern: '^[A-Za-z0-9_.]+(:[A-Za-z0-9_.]+)?$', description: 'The factory, as module:callable.'}
                    position: {enum: [before, after], type: string, description: 'Whether it runs before or after all of Barbican''s own filters, authentication among them.'}
                    config:
                      type: object
                      additionalProperties: {type: string, maxLength: 4096, pattern: '^[^\r\n\x00]*$'}
                      maxProperties: 128
                      x-kubernetes-validations:
                      - {rule: 'self.all(key, key.matches(''^[A-Za-z0-9_][A-Za-z0-9_.-]*$''))', message: 'a name holds only letters, digits and _ . -'}
                      description: Options passed to the factory.
                      x-kubernetes-map-type: atomic
                  required: [name, filterFactory, position]
                  description: A WSGI filter in front of the API. Its code must be in the image.
                maxItems: 32
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                description: Further WSGI filters, in order.
              plugins:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, minLength: 1, maxLength: 255, pattern: '^[^\r\n\x00]*$', description: A name for people to know it by.}
                    configSection: {type: string, maxLength: 255, pattern: '^[A-Za-z0-9_][A-Za-z0-9_.:-]*$', description: The section.}
                    config:
                      type: object
                      additionalProperties: {type: string, maxLength: 4096, pattern: '^[^\r\n\x00]*$'}
                      maxProperties: 128
                      x-kubernetes-validations:
                      - {rule: 'self.all(key, key.matches(''^[A-Za-z0-9_][A-Za-z0-9_.-]*$''))', message: 'a name holds only letters, digits and _ . -'}
                      description: The section's options. Those that Sutler sets win over them.
                      x-kubernetes-map-type: atomic
                  required: [name, configSection]
                  description: A section of barbican.conf for a plugin.
                  x-kubernetes-validations:
                  - {rule: '!has(self.config) || !(self.configSection.lowerAscii() == ''keystone_authtoken'' && ''password'' in self.config) && !(self.configSection.lowerAscii() == ''vault_plugin'' && (''approle_secret_id'' in self.config || ''root_token_id'' in self.config))', message: '[keystone_authtoken] password, [vault_plugin] approle_secret_id and [vault_plugin] root_token_id cannot be set here; use serviceUser.secretRef or a BarbicanSecretStore'}
                maxItems: 32
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [configSection]
                description: Sections of barbican.conf for plugins.
              extraConfig:
                type: object
                additionalProperties:
                  type: object
                  additionalProperties: {type: string, maxLength: 4096, pattern: '^[^\r\n\x00]*$'}
                  maxProperties: 128
                  x-kubernetes-validations:
                  - {rule: 'self.all(key, key.matches(''^[A-Za-z0-9_][A-Za-z0-9_.-]*$''))', message: 'a name holds only letters, digits and _ . -'}
                maxProperties: 64
                x-kubernetes-validations:
                - {rule: 'self.all(section, section.matches(''^[A-Za-z0-9_][A-Za-z0-9_.:-]*$''))', message: 'a section''s name holds only letters, digits and _ . : -'}
                - {rule: 'self.all(section, !(section.lowerAscii() == ''keystone_authtoken'' && ''password'' in self[section]) && !(section.lowerAscii() == ''vault_plugin'' && (''approle_secret_id'' in self[section] || ''root_token_id'' in self[section])))', message: '[keystone_authtoken] password, [vault_plugin] approle_secret_id and [vault_plugin] root_token_id cannot be set here; use serviceUser.secretRef or a BarbicanSecretStore'}
                description: Options for barbican.conf, by section. They win over everything else. Unknown names are reported.
                x-kubernetes-map-type: atomic
              secretStoreRef:
                type: object
                properties:
                  kind: {enum: [ClusterSecretStore, SecretStore], type: string, description: The store's kind., default: ClusterSecretStore}
                  name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The store's name.}
                required: [name]
                description: An External Secrets store to wait for. It has nothing to do with BarbicanSecretStore.
              targetClusterRef:
                type: object
                properties:
                  name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                required: [name]
                description: Another cluster for the pods, by its kubeconfig Secret in Sutler's --clusters-namespace.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
              suspend: {type: boolean, description: 'While true, Sutler changes, repairs and renews nothing. The pods and the CronJob run on.'}
            required: [openStackRelease, image, database, cache, keystoneEndpoint, serviceUser]
            description: The release to run, and what it needs.
            x-kubernetes-validations:
            - {rule: has(self.targetClusterRef) == has(oldSelf.targetClusterRef), message: targetClusterRef cannot be added or removed; create a new Barbican instead}
            - {rule: '!has(self.apiServer.uwsgi.harakiri) || self.apiServer.uwsgi.harakiri < self.deployment.terminationGracePeriodSeconds - self.deployment.preStopSleepSeconds', message: must be less than terminationGracePeriodSeconds minus preStopSleepSeconds, fieldPath: .apiServer.uwsgi.harakiri}
            - {rule: '!has(self.autoscaling) || self.autoscaling.maxReplicas >= (has(self.autoscaling.minReplicas) ? self.autoscaling.minReplicas : self.deployment.replicas)', message: 'must be at least minReplicas, whose default is deployment.replicas', fieldPath: .autoscaling.maxReplicas}
            - {rule: '!has(self.autoscaling) || !has(self.deployment.verticalAutoscaling)', message: 'would work against spec.autoscaling, which reads the same load; remove one of the two', fieldPath: .deployment.verticalAutoscaling}
            - {rule: '!has(self.podDisruptionBudget) || !has(self.podDisruptionBudget.minAvailable) || (type(self.podDisruptionBudget.minAvailable) == int ? self.podDisruptionBudget.minAvailable < (has(self.autoscaling) && has(self.autoscaling.minReplicas) ? self.autoscaling.minReplicas : self.deployment.replicas) : int(self.podDisruptionBudget.minAvailable.replace(''%'', '''')) * (has(self.autoscaling) && has(self.autoscaling.minReplicas) ? self.autoscaling.minReplicas : self.deployment.replicas) <= 100 * ((has(self.autoscaling) && has(self.autoscaling.minReplicas) ? self.autoscaling.minReplicas : self.deployment.replicas) - 1))', message: 'allows no eviction at the fewest pods, so no node could be drained; lower it, add replicas, or use maxUnavailable', fieldPath: .podDisruptionBudget.minAvailable}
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
              endpoint: {type: string, description: The API's address.}
              installedRelease: {type: string, description: The release that the database was last migrated to.}
              installedImage: {type: string, description: The image that migrated it.}
              targetRelease: {type: string, description: The release that an upgrade under way is heading for.}
              attachedSecretStores:
                type: array
                items: {type: string}
                description: The stores that name this Barbican, usable or not.
              projectedSecretStores:
                type: array
                items: {type: string}
                description: The stores in the pods' config.
              projectedSecretStoreHosts:
                type: array
                items: {type: string}
                description: Their servers' addresses.
            description: What is installed, and where it answers.
            default: {observedGeneration: -1}
    subresources:
      status: {}
