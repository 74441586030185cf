# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: barbicansecretstores.barbican.openstack.c5c3.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: barbican.openstack.c5c3.io
  names: {kind: BarbicanSecretStore, listKind: BarbicanSecretStoreList, plural: barbicansecretstores, singular: barbicansecretstore, categories: [sutler]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Type, type: string, jsonPath: .spec.type}
    - {name: Default, type: boolean, jsonPath: .spec.isDefault}
    - {name: Barbican, type: string, jsonPath: .spec.barbicanRef.name}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason', priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        description: An OpenBao or Vault KV engine that holds a Barbican's secret material.
        x-kubernetes-validations:
        - {rule: has(self.spec), message: is required, fieldPath: .spec}
        - {rule: size(self.metadata.name) <= 55, message: metadata.name must be at most 55 characters}
        - {rule: '!(self.metadata.name in [''default'', ''database'', ''secretstore'', ''queue'', ''healthcheck''])', message: 'metadata.name must not be a section of barbican.conf: default, database, secretstore, queue, healthcheck'}
        properties:
          apiVersion: {type: string, description: Always barbican.openstack.c5c3.io/v1alpha1.}
          kind: {type: string, description: Always BarbicanSecretStore.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              barbicanRef:
                type: object
                properties:
                  name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                required: [name]
                description: The Barbican to attach to. It need not exist yet.
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
              type:
                type: string
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
                description: The kind of store. OpenBao also stands for Vault.
                enum: [OpenBao]
              isDefault: {type: boolean, description: Whether new secrets go here. A Barbican needs exactly one default store., default: false}
              openBao:
                type: object
                properties:
                  instanceRef:
                    type: object
                    properties:
                      name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                    required: [name]
                    description: An OpenBaoCluster in this namespace. Sutler mints and renews the AppRole's secret ID.
                  server:
                    type: object
                    properties:
                      url:
                        type: string
                        maxLength: 1024
                        pattern: ^https://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[!-~]*)?$
                        x-kubernetes-validations:
                        - {rule: '!isURL(self) || url(self).getPort() == '''' || int(url(self).getPort()) < 65536', message: the port must be below 65536}
                        description: The server's address, such as https://bao.example.com:8200.
                      credentialsSecretRef:
                        type: object
                        properties:
                          name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                        required: [name]
                        description: A Secret with an AppRole's `role-id` and `secret-id`.
                      caBundleSecretRef:
                        type: object
                        properties:
                          name: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', description: The object's name.}
                        required: [name]
                        description: A Secret whose `ca.crt` vouches for the server. Without it, the system's authorities do.
                    required: [url, credentialsSecretRef]
                    description: A server with an AppRole that you look after.
                  kvMountpoint:
                    type: string
                    maxLength: 255
                    pattern: ^[A-Za-z0-9_][A-Za-z0-9_.-]*(/[A-Za-z0-9_][A-Za-z0-9_.-]*)*/?$
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: cannot be changed; create a new resource instead}
                    description: Where the KV version 2 engine is mounted.
                    default: barbican
                  namespace: {type: string, maxLength: 255, pattern: '^[A-Za-z0-9_][A-Za-z0-9_.-]*(/[A-Za-z0-9_][A-Za-z0-9_.-]*)*/?$', description: The OpenBao namespace that holds the mount and the AppRole.}
                description: The server, and the place on it.
                x-kubernetes-validations:
                - {rule: has(self.instanceRef) != has(self.server), message: set exactly one of instanceRef and server}
                - {rule: has(self.instanceRef) == has(oldSelf.instanceRef), message: a store cannot move between instanceRef and server; create a new store instead}
                - {rule: '!has(self.instanceRef) || self.kvMountpoint == ''barbican'' && !has(self.__namespace__)', message: 'with instanceRef, kvMountpoint must be barbican and namespace must be left out'}
                x-kubernetes-map-type: atomic
              extraOptions:
                type: object
                additionalProperties: {type: string, maxLength: 1024, pattern: '^[^\r\n\x00]*$'}
                maxProperties: 32
                x-kubernetes-validations:
                - {rule: 'self.all(key, key.matches(''^[A-Za-z0-9_]{1,256}$''))', message: 'an option''s name is 1 to 256 letters, digits and underscores'}
                - {rule: '![''vault_url'', ''use_ssl'', ''ssl_ca_crt_file'', ''kv_mountpoint'', ''namespace'', ''approle_role_id'', ''approle_secret_id'', ''root_token_id'', ''secret_store_plugin'', ''crypto_plugin'', ''global_default''].exists(key, key in self)', message: 'Sutler sets these from the store''s own fields: vault_url, use_ssl, ssl_ca_crt_file, kv_mountpoint, namespace, approle_role_id, approle_secret_id, root_token_id, secret_store_plugin, crypto_plugin, global_default'}
                description: Further options for the `[vault_plugin]` section.
                x-kubernetes-map-type: atomic
            required: [barbicanRef, type]
            description: The store, and the Barbican that it is attached to.
            x-kubernetes-validations:
            - {rule: has(self.openBao), message: a store of type OpenBao needs openBao, fieldPath: .openBao}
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
              verifiedCredentials: {type: string, description: A digest of the credentials that last passed the check. Only those reach the pods.}
              mountId: {type: string, description: The server's ID for the KV engine that passed that check.}
              secretIdAccessor: {type: string, description: What OpenBao knows a managed store's current secret ID by. It is no secret.}
            description: Whether the store works, and whether its Barbican uses it.
            default: {observedGeneration: -1}
    subresources:
      status: {}
