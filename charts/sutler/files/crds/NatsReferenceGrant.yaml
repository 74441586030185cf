# Written by `./dev generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: natsreferencegrants.nats.mikluko.io
  annotations: {helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/prune: disabled, argocd.argoproj.io/sync-options: 'Prune=false,Delete=false'}
spec:
  group: nats.mikluko.io
  names: {kind: NatsReferenceGrant, listKind: NatsReferenceGrantList, plural: natsreferencegrants, singular: natsreferencegrant, categories: [sutler], shortNames: [ngrant]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        description: This namespace's consent to references from other namespaces. Whoever may refer to a NatsConnection acts as its user, and a NatsCluster receives a copy of its creds.
        properties:
          apiVersion: {type: string, description: Always nats.mikluko.io/v1beta1.}
          kind: {type: string, description: Always NatsReferenceGrant.}
          metadata: {type: object}
          spec:
            type: object
            properties:
              from:
                type: array
                items:
                  type: object
                  properties:
                    group: {type: string, minLength: 1, maxLength: 253, description: 'The API group of the resources that refer, such as jetstream.nats.mikluko.io.'}
                    kind: {type: string, minLength: 1, maxLength: 253, description: 'Their kind, such as NatsStream.'}
                    namespace: {type: string, minLength: 1, maxLength: 253, description: Their namespace. There are no wildcards.}
                  required: [group, kind, namespace]
                minItems: 1
                description: Who may refer. Each entry may use every entry of `to`.
              to:
                type: array
                items:
                  type: object
                  properties:
                    group: {type: string, minLength: 1, maxLength: 253, description: 'The API group of the resources referred to, such as nats.mikluko.io.'}
                    kind: {type: string, minLength: 1, maxLength: 253, description: 'Their kind, such as NatsConnection.'}
                    name: {type: string, description: Narrows the grant to the one resource of this name.}
                  required: [group, kind]
                minItems: 1
                description: What they may refer to, in this namespace.
            required: [from, to]
            description: The references allowed.
