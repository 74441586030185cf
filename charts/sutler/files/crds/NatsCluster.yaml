# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsclusters.cluster.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: cluster.nats.mikluko.io
  names: {kind: NatsCluster, listKind: NatsClusterList, plural: natsclusters, singular: natscluster, categories: [sutler]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Version, type: string, jsonPath: .spec.version}
    - {name: Replicas, type: integer, jsonPath: .spec.replicas}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Settled, type: string, jsonPath: '.status.conditions[?(@.type=="Settled")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: Runs NATS servers, each in a StatefulSet of its own.
        x-kubernetes-validations:
        - {rule: 'size(self.metadata.name) <= 49 && self.metadata.name.matches(''^[a-z][^.]*$'')', message: 'the name goes into DNS labels: at most 49 characters, a letter first, and no dot'}
        properties:
          apiVersion: {type: string, description: Always cluster.nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsCluster.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              version:
                type: string
                maxLength: 64
                x-kubernetes-validations:
                - {rule: 'self.matches(''^[0-9]{1,3}[.][0-9]{1,3}[.][0-9]{1,3}(-[-.0-9A-Za-z]+)?$'') && self.startsWith(''2.'') && int(self.split(''.'')[1]) >= 14', message: 'must be a version of nats-server 2 from 2.14.0 on, such as 2.15.3, with no v in front'}
                - {rule: '!self.matches(''^[0-9]{1,3}[.][0-9]{1,3}[.][0-9]{1,3}(-[-.0-9A-Za-z]+)?$'') || (int(self.split(''.'')[1]) - int(oldSelf.split(''.'')[1]) <= 1 && int(oldSelf.split(''.'')[1]) - int(self.split(''.'')[1]) <= 1)', message: can move by one minor version at a time; go through the versions in between}
                description: The version of nats-server, 2.14.0 or later. It can move by one minor version at a time.
              image:
                type: object
                properties:
                  repository: {type: string, maxLength: 255, pattern: '^[-._:/a-zA-Z0-9]*$', description: docker.io/library/nats if omitted.}
                  digest: {type: string, maxLength: 71, pattern: '^sha256:[a-f0-9]{64}$', description: Pins the image.}
                description: The image of nats-server. Its tag is `version`.
                x-kubernetes-map-type: atomic
              replicas: {type: integer, maximum: 100, minimum: 1, format: int32, description: The number of servers.}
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
                description: Of the nats-server container. GOMEMLIMIT becomes 90% of limits.memory.
                x-kubernetes-map-type: atomic
              jetstream:
                type: object
                properties:
                  domain: {type: string, maxLength: 255, pattern: "^[^.*> \t\r\n]*$", description: 'The JetStream domain, which tells a leaf''s streams from its hub''s.'}
                  limits:
                    type: object
                    properties:
                      maxMemoryStore:
                        x-kubernetes-int-or-string: true
                        maxLength: 40
                        pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                        x-kubernetes-validations:
                        - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                        description: In memory. If omitted, 75% of resources.limits.memory.
                      maxFileStore:
                        x-kubernetes-int-or-string: true
                        maxLength: 40
                        pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                        x-kubernetes-validations:
                        - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                        description: On disk. If omitted, 90% of the volume less 128Mi, and at least half of it.
                    description: How much each server may store.
                  volumeClaimTemplate:
                    type: object
                    properties:
                      metadata:
                        type: object
                        properties:
                          labels:
                            type: object
                            additionalProperties: {type: string}
                            description: Labels to add.
                          annotations:
                            type: object
                            additionalProperties: {type: string}
                            description: Annotations to add.
                        description: Metadata that is passed on to a rendered object.
                      spec:
                        type: object
                        properties:
                          accessModes:
                            type: array
                            items: {type: string}
                            description: How it can be mounted, such as ReadWriteOnce.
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
                            description: Its size, as `requests.storage`.
                          storageClassName: {type: string, description: The StorageClass; the default one if omitted.}
                          selector:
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
                            description: The existing volumes that may be bound.
                          volumeName: {type: string, description: One existing volume to bind.}
                          volumeMode: {type: string, description: 'Filesystem, which is the default, or Block.'}
                          volumeAttributesClassName: {type: string, description: The VolumeAttributesClass.}
                          dataSource:
                            type: object
                            properties:
                              apiGroup: {type: string, description: Its API group; the core group if omitted.}
                              kind: {type: string, description: Its kind.}
                              name: {type: string, description: Its name.}
                            required: [kind, name]
                            description: A snapshot or claim to fill it from.
                          dataSourceRef:
                            type: object
                            properties:
                              apiGroup: {type: string, description: Its API group; the core group if omitted.}
                              kind: {type: string, description: Its kind.}
                              name: {type: string, description: Its name.}
                              namespace: {type: string, description: Its namespace; the same one if omitted.}
                            required: [kind, name]
                            description: Any object that a populator can fill it from.
                        description: What is asked of a volume.
                    required: [spec]
                    description: Each server's volume. A larger size expands it in place, if its class allows. Any other change of its spec replaces the servers one at a time.
                  ephemeral: {type: boolean, description: Asks for no volumes. A server then loses its files with its pod.}
                  syncInterval:
                    type: string
                    maxLength: 16
                    x-kubernetes-validations:
                    - {rule: 'self.matches(''^(always|[1-9][0-9]{0,5}(ms|s|m|h)|[1-9][0-9]{0,3}d)$'')', message: 'must be always, or such as 10s'}
                    description: 'How often files are flushed to disk: a duration, or `always` for before each acknowledgement. If omitted: `always`, or 2m for servers without volumes.'
                description: Turns JetStream on. Without volumeClaimTemplate, the servers keep the volumes that they have, and those of a new cluster get 10Gi of the default class.
                x-kubernetes-validations:
                - {rule: '!(has(self.ephemeral) && self.ephemeral && has(self.volumeClaimTemplate))', message: 'set ephemeral or volumeClaimTemplate, not both'}
                x-kubernetes-map-type: atomic
              serverTags:
                type: object
                additionalProperties: {type: string, maxLength: 255}
                maxProperties: 64
                description: Each becomes the tag KEY:VALUE on every server, for placing streams.
                x-kubernetes-map-type: atomic
              maxPayload:
                x-kubernetes-int-or-string: true
                maxLength: 40
                pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                x-kubernetes-validations:
                - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                - {rule: '(type(self) == int ? double(self) : quantity(self).asApproximateFloat()) >= 1024.0 && (type(self) == int ? double(self) : quantity(self).asApproximateFloat()) <= 67108864.0', message: must be from 1Ki to 64Mi}
                description: The largest message. The server's default is 1Mi.
              podTemplate:
                type: object
                properties:
                  metadata:
                    type: object
                    properties:
                      labels:
                        type: object
                        additionalProperties: {type: string}
                        description: Labels to add.
                      annotations:
                        type: object
                        additionalProperties: {type: string}
                        description: Annotations to add.
                    description: Metadata that is passed on to a rendered object.
                  spec: {type: object, description: 'Part of a pod spec. Containers, volumes and variables merge by name; `affinity` replaces Sutler''s.', x-kubernetes-preserve-unknown-fields: true}
                description: Merged over each server's pod. It can ask for any privilege that the namespace admits.
                x-kubernetes-map-type: atomic
              exporter:
                type: object
                properties:
                  enabled: {type: boolean, description: Whether it runs., default: true}
                  image:
                    type: object
                    properties:
                      repository: {type: string, maxLength: 255, pattern: '^[-._:/a-zA-Z0-9]*$', description: docker.io/natsio/prometheus-nats-exporter if omitted.}
                      tag: {type: string, maxLength: 255, pattern: '^[-._:/a-zA-Z0-9]*$', description: 'The version that Sutler is tested with, if omitted.'}
                      digest: {type: string, maxLength: 71, pattern: '^sha256:[a-f0-9]{64}$', description: Pins the image.}
                    description: The image of prometheus-nats-exporter.
                  from:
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
                    description: Who may scrape it, besides pods in Sutler's namespace.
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
                    description: In place of requests of 10m and 32Mi, and limits of 100m and 128Mi.
                description: The sidecar that serves Prometheus metrics on port 7777. It runs unless turned off.
                x-kubernetes-map-type: atomic
              monitor:
                type: object
                properties:
                  networkPolicy: {type: boolean, description: 'Whether a NetworkPolicy keeps routes to the servers, and monitoring to Sutler''s namespace. It also closes any port that podTemplate adds.', default: true}
                description: Access to the monitoring port 8222, which asks for no login.
                x-kubernetes-map-type: atomic
              tls:
                type: object
                properties:
                  secretRef:
                    type: object
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                    required: [name]
                    description: A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt.
                  certManager:
                    type: object
                    properties:
                      issuerRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: 'The name of an Issuer in this namespace, or of a ClusterIssuer.'}
                          kind: {type: string, description: Issuer if omitted.}
                          group: {type: string, description: cert-manager.io if omitted.}
                        required: [name]
                        description: An issuer that cert-manager knows.
                      extraNames:
                        type: array
                        items: {type: string, maxLength: 253, pattern: '^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$'}
                        maxItems: 64
                        description: More DNS names and IP addresses for the certificate, such as that of a load balancer.
                    required: [issuerRef]
                    description: Sutler creates a Certificate, which cert-manager issues and renews.
                x-kubernetes-validations:
                - {rule: has(self.secretRef) != has(self.certManager), message: set either secretRef or certManager}
                description: For clients. Sutler verifies it against the Secret's ca.crt, or else the system's authorities.
                x-kubernetes-map-type: atomic
              routes:
                type: object
                properties:
                  tls:
                    type: object
                    properties:
                      secretRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                        required: [name]
                        description: A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt.
                      certManager:
                        type: object
                        properties:
                          issuerRef:
                            type: object
                            properties:
                              name: {type: string, minLength: 1, maxLength: 253, description: 'The name of an Issuer in this namespace, or of a ClusterIssuer.'}
                              kind: {type: string, description: Issuer if omitted.}
                              group: {type: string, description: cert-manager.io if omitted.}
                            required: [name]
                            description: An issuer that cert-manager knows.
                          extraNames:
                            type: array
                            items: {type: string, maxLength: 253, pattern: '^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$'}
                            maxItems: 64
                            description: More DNS names and IP addresses for the certificate, such as that of a load balancer.
                        required: [issuerRef]
                        description: Sutler creates a Certificate, which cert-manager issues and renews.
                      enabled: {type: boolean, description: Whether servers encrypt and verify their connections to each other., default: true}
                    description: With neither secretRef nor certManager, Sutler issues and renews the certificate itself.
                    x-kubernetes-validations:
                    - {rule: '!(has(self.secretRef) && has(self.certManager))', message: 'set secretRef or certManager, not both'}
                    - {rule: self.enabled || !(has(self.secretRef) || has(self.certManager)), message: 'a certificate needs enabled: true'}
                description: The connections between the servers. If omitted they use TLS, with a certificate from Sutler.
                x-kubernetes-map-type: atomic
              auth:
                type: object
                properties:
                  trustRef:
                    type: object
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                      namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                    required: [name]
                    description: The NatsOperatorTrust to trust.
                  systemCredentials:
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
                    description: A system user with the preset cluster-controller. Sutler needs it to reload and to remove servers.
                  resolver: {enum: [Full, Cache], type: string, description: 'Full stores every account; Cache fetches those in use. If omitted: Cache for a leaf that preloads no account, otherwise Full.'}
                required: [trustRef]
                description: Puts the servers under a NATS operator. If omitted, anyone who can connect has every right.
              gateway:
                type: object
                properties:
                  discovery: {enum: [Explicit, Gossip], type: string, description: Explicit admits only the listed members. Gossip also admits those that they tell of.}
                  remotes:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string, minLength: 1, maxLength: 253, pattern: "^[^ \t\r\n]+$", description: The name of the member's cluster.}
                        url:
                          type: string
                          maxLength: 300
                          x-kubernetes-validations:
                          - {rule: 'self.matches(''^(nats|tls|nats-gateway)://([-._a-zA-Z0-9]+|[[][0-9a-fA-F:.]+[]]):[0-9]{1,5}/?$'')', message: 'must be one URL with a port, such as tls://nats.example.com:7222'}
                          description: Where to dial it. The host in this cluster's own entry goes on its certificate.
                      required: [name, url]
                    minItems: 1
                    maxItems: 128
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    description: The members. One list can serve them all, since a cluster does not dial itself.
                  tls:
                    type: object
                    properties:
                      secretRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                        required: [name]
                        description: A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt.
                      certManager:
                        type: object
                        properties:
                          issuerRef:
                            type: object
                            properties:
                              name: {type: string, minLength: 1, maxLength: 253, description: 'The name of an Issuer in this namespace, or of a ClusterIssuer.'}
                              kind: {type: string, description: Issuer if omitted.}
                              group: {type: string, description: cert-manager.io if omitted.}
                            required: [name]
                            description: An issuer that cert-manager knows.
                          extraNames:
                            type: array
                            items: {type: string, maxLength: 253, pattern: '^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$'}
                            maxItems: 64
                            description: More DNS names and IP addresses for the certificate, such as that of a load balancer.
                        required: [issuerRef]
                        description: Sutler creates a Certificate, which cert-manager issues and renews.
                    x-kubernetes-validations:
                    - {rule: has(self.secretRef) != has(self.certManager), message: set either secretRef or certManager}
                    description: Members verify each other against its ca.crt. Required, unless Sutler runs with --allow-gateway-without-tls.
                    x-kubernetes-map-type: atomic
                  service:
                    type: object
                    properties:
                      type: {enum: [ClusterIP, NodePort, LoadBalancer], type: string, description: ClusterIP if omitted.}
                      annotations:
                        type: object
                        additionalProperties: {type: string}
                        description: Annotations for the Service, such as those of a load balancer.
                    description: If set, the Service NAME-gateway is created.
                    x-kubernetes-map-type: atomic
                  advertise:
                    type: string
                    maxLength: 260
                    x-kubernetes-validations:
                    - {rule: 'self.matches(''^(([-._a-zA-Z0-9]+|[[][0-9a-fA-F:.]+[]])(:[0-9]{1,5})?)?$'')', message: 'must be HOST:PORT, such as nats.example.com:7222'}
                    description: The HOST:PORT that other members are told to dial, in place of the pods' addresses.
                required: [discovery, remotes]
                description: Makes the cluster a member of a supercluster, under the NatsCluster's name.
              leafnodes:
                type: object
                properties:
                  tls:
                    type: object
                    properties:
                      secretRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                        required: [name]
                        description: A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt.
                      certManager:
                        type: object
                        properties:
                          issuerRef:
                            type: object
                            properties:
                              name: {type: string, minLength: 1, maxLength: 253, description: 'The name of an Issuer in this namespace, or of a ClusterIssuer.'}
                              kind: {type: string, description: Issuer if omitted.}
                              group: {type: string, description: cert-manager.io if omitted.}
                            required: [name]
                            description: An issuer that cert-manager knows.
                          extraNames:
                            type: array
                            items: {type: string, maxLength: 253, pattern: '^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$'}
                            maxItems: 64
                            description: More DNS names and IP addresses for the certificate, such as that of a load balancer.
                        required: [issuerRef]
                        description: Sutler creates a Certificate, which cert-manager issues and renews.
                    x-kubernetes-validations:
                    - {rule: has(self.secretRef) != has(self.certManager), message: set either secretRef or certManager}
                    description: If omitted, leaf connections are not encrypted.
                  service:
                    type: object
                    properties:
                      type: {enum: [ClusterIP, NodePort, LoadBalancer], type: string, description: ClusterIP if omitted.}
                      annotations:
                        type: object
                        additionalProperties: {type: string}
                        description: Annotations for the Service, such as those of a load balancer.
                    description: The Service through which others reach the listener.
                  advertise:
                    type: string
                    maxLength: 260
                    x-kubernetes-validations:
                    - {rule: 'self.matches(''^(([-._a-zA-Z0-9]+|[[][0-9a-fA-F:.]+[]])(:[0-9]{1,5})?)?$'')', message: 'must be HOST:PORT, such as nats.example.com:7222'}
                    description: The HOST:PORT that leaf nodes are told to dial, in place of the pods' addresses.
                description: 'Makes the cluster a hub: leaf nodes connect to the Service NAME-leafnodes, on port 7422.'
                x-kubernetes-map-type: atomic
              leafRemotes:
                type: array
                items:
                  type: object
                  properties:
                    connectionRef:
                      type: object
                      properties:
                        name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                        namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                      required: [name]
                      description: The NatsConnection with the hub's URLs, CA and creds. The servers get a copy of the creds.
                    localAccountTrustRef:
                      type: object
                      properties:
                        name: {type: string, minLength: 1, maxLength: 253, description: Its name.}
                        namespace: {type: string, maxLength: 63, description: 'Its namespace, by default this resource''s. Any other must hold a NatsReferenceGrant that allows it.'}
                      required: [name]
                      description: The NatsAccountTrust of the local account to join to the hub.
                    localSystemAccount: {type: boolean, description: 'Joins the system account to the hub, over which this cluster then fetches accounts.'}
                  required: [connectionRef]
                  description: A hub to dial. It is joined to the global account, unless a local account is named.
                  x-kubernetes-validations:
                  - {rule: '!(has(self.localAccountTrustRef) && has(self.localSystemAccount) && self.localSystemAccount)', message: 'set localAccountTrustRef or localSystemAccount, not both'}
                maxItems: 64
                description: The hubs that this cluster dials as a leaf.
              websocket:
                type: object
                properties:
                  tls:
                    type: object
                    properties:
                      secretRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                        required: [name]
                        description: A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt.
                      certManager:
                        type: object
                        properties:
                          issuerRef:
                            type: object
                            properties:
                              name: {type: string, minLength: 1, maxLength: 253, description: 'The name of an Issuer in this namespace, or of a ClusterIssuer.'}
                              kind: {type: string, description: Issuer if omitted.}
                              group: {type: string, description: cert-manager.io if omitted.}
                            required: [name]
                            description: An issuer that cert-manager knows.
                          extraNames:
                            type: array
                            items: {type: string, maxLength: 253, pattern: '^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$'}
                            maxItems: 64
                            description: More DNS names and IP addresses for the certificate, such as that of a load balancer.
                        required: [issuerRef]
                        description: Sutler creates a Certificate, which cert-manager issues and renews.
                    x-kubernetes-validations:
                    - {rule: has(self.secretRef) != has(self.certManager), message: set either secretRef or certManager}
                    description: If omitted, these connections are not encrypted.
                  allowedOrigins:
                    type: array
                    items: {type: string, maxLength: 300, pattern: '^https?://[^/ ]+$'}
                    maxItems: 64
                    description: The sites, such as https://app.example.com, whose pages may connect. Any if omitted.
                description: Accepts clients over WebSocket, on port 8080 of the client Service.
                x-kubernetes-map-type: atomic
              mqtt:
                type: object
                properties:
                  tls:
                    type: object
                    properties:
                      secretRef:
                        type: object
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253, description: The Secret's name.}
                        required: [name]
                        description: A Secret with tls.crt and tls.key. For routes and gateways it also needs ca.crt.
                      certManager:
                        type: object
                        properties:
                          issuerRef:
                            type: object
                            properties:
                              name: {type: string, minLength: 1, maxLength: 253, description: 'The name of an Issuer in this namespace, or of a ClusterIssuer.'}
                              kind: {type: string, description: Issuer if omitted.}
                              group: {type: string, description: cert-manager.io if omitted.}
                            required: [name]
                            description: An issuer that cert-manager knows.
                          extraNames:
                            type: array
                            items: {type: string, maxLength: 253, pattern: '^(([*][.])?[-.a-zA-Z0-9]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$'}
                            maxItems: 64
                            description: More DNS names and IP addresses for the certificate, such as that of a load balancer.
                        required: [issuerRef]
                        description: Sutler creates a Certificate, which cert-manager issues and renews.
                    x-kubernetes-validations:
                    - {rule: has(self.secretRef) != has(self.certManager), message: set either secretRef or certManager}
                    description: If omitted, these connections are not encrypted.
                description: Accepts MQTT 3.1.1 clients, on port 1883 of the client Service.
                x-kubernetes-map-type: atomic
              rollout:
                type: object
                properties:
                  paused: {type: boolean, description: No further server is restarted or removed. A removal that has begun is finished.}
                description: Steers restarts and removals.
                x-kubernetes-map-type: atomic
            required: [version, replicas]
            description: The servers to run.
            x-kubernetes-validations:
            - {rule: '!has(self.leafnodes) || has(self.auth)', message: 'leafnodes needs auth, or anyone could join as a leaf'}
            - {rule: '!has(self.leafRemotes) || size(self.leafRemotes) == 0 || !has(self.jetstream) || (has(self.jetstream.domain) && self.jetstream.domain != '''')', message: leafRemotes with jetstream needs a jetstream.domain that differs from the hub's}
            - {rule: '!has(self.mqtt) || has(self.jetstream)', message: 'mqtt needs jetstream, where it keeps sessions'}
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
              version: {type: string, description: The last version that every server ran.}
              replicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many servers there should be.}
              readyReplicas: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many servers are ready.}
              endpoints:
                type: object
                properties:
                  client: {type: string, description: The URL for clients.}
                  monitor: {type: string, description: The URL of the servers' monitoring pages.}
                  gateway: {type: string, description: The address that is advertised to other members of the supercluster.}
                description: Where the cluster is reached.
              config:
                type: object
                properties:
                  revision: {type: string, description: 'A digest of their config, pods and certificates. Servers report it as config_revision.'}
                  appliedBy: {enum: [Reload, Restart], type: string, description: How the servers get there.}
                  restartReason: {type: string, description: Why a reload would not do.}
                description: What the servers should run.
              rollout:
                type: object
                properties:
                  targetRevision: {type: string, description: The revision that servers are moving to.}
                  updated:
                    type: array
                    items: {type: string}
                    description: The servers that have it.
                  current: {type: string, description: The server being worked on.}
                  pending:
                    type: array
                    items: {type: string}
                    description: The servers still to come, in order.
                  gate:
                    type: object
                    properties:
                      waitingFor: {type: string, description: 'Settled, Ready, TargetRevision or Evacuated.'}
                      since: {type: string, format: date-time, description: When the wait began.}
                    description: What the next step waits for.
                description: The restarts and removals under way.
              removals:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, description: The server.}
                    phase: {enum: [Requested, Evacuating, Removed, Deleting, Rejoining], type: string, description: 'Requested: awaits its turn. Evacuating: its streams are moving away. Removed: it has left the meta group. Deleting: its pod and volume are going. Rejoining: its successor is catching up.'}
                    since: {type: string, format: date-time, description: When the phase began.}
                    requested: {type: boolean, description: 'Whether an annotation asked for it, and not a change of the spec.'}
                  required: [name, phase]
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                description: The servers that are being removed or replaced.
              spare: {type: string, description: 'A server beyond `replicas`, which takes the streams of those that are being replaced.'}
              jetstream:
                type: object
                properties:
                  metaLeader: {type: string, description: 'The server that leads the meta group, if any does.'}
                  limits:
                    type: object
                    properties:
                      maxMemoryStore:
                        x-kubernetes-int-or-string: true
                        maxLength: 40
                        pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                        x-kubernetes-validations:
                        - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                        description: In memory. If omitted, 75% of resources.limits.memory.
                      maxFileStore:
                        x-kubernetes-int-or-string: true
                        maxLength: 40
                        pattern: ^([+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                        x-kubernetes-validations:
                        - {rule: type(self) == int || isQuantity(self) && quantity(self).asApproximateFloat() < 9e18 && (quantity(self).isInteger() || quantity(self).asApproximateFloat() > 1e14 || quantity(self).sub(int(quantity(self).asApproximateFloat() + 0.5)).asApproximateFloat() == 0.0), message: 'must be a whole number of bytes below 8Ei, such as 1048576, 512Mi or 10G'}
                        description: On disk. If omitted, 90% of the volume less 128Mi, and at least half of it.
                    description: The limits in force, derived or given.
                description: The state of JetStream.
              gateways:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, description: The member's name.}
                    connected: {type: boolean, description: Whether every server here has a connection to it.}
                    inbound: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many connections come from it.}
                    outbound: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many connections go to it.}
                  required: [name]
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                description: The other members of the supercluster, listed or discovered.
              leafRemotes:
                type: array
                items:
                  type: object
                  properties:
                    connectionNamespace: {type: string, description: The namespace of the remote's NatsConnection.}
                    connectionName: {type: string, description: The name of that NatsConnection.}
                    connected: {type: integer, maximum: 2147483647, minimum: -2147483648, format: int32, description: How many servers are connected to the hub.}
                    account: {type: string, description: The public key of the hub's account that the creds log in to.}
                  required: [connectionNamespace, connectionName]
                description: The hubs that this cluster dials.
              servers:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string, description: The server's name.}
                    version: {type: string, description: The version that it reports.}
                    ready: {type: boolean, description: Whether its pod is ready.}
                    configRevision: {type: string, description: The revision that it reports.}
                  required: [name]
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                description: Each server.
              certificates:
                type: array
                items:
                  type: object
                  properties:
                    listener: {type: string, description: 'client, routes, gateway, leafnodes, websocket or mqtt.'}
                    secret: {type: string, description: The Secret that holds the certificate.}
                    issuedAt: {type: string, format: date-time, description: When it became valid.}
                    expiresAt: {type: string, format: date-time, description: When it expires.}
                  required: [listener, secret, issuedAt, expiresAt]
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [listener]
                description: The certificate of each listener that has TLS.
            description: What Sutler last saw.
            default: {observedGeneration: -1}
    subresources:
      status: {}
