# What version 0.1.0 stored. Never edit this file.
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: Barbican
metadata:
  annotations:
    sutler.dev/first-uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
    sutler.dev/installed-image: registry.example.com/barbican:2025.2
    sutler.dev/installed-release: '2025.2'
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - barbican.openstack.c5c3.io/finalizer
  generation: 1
  name: full
  namespace: apps
  uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
spec:
  apiServer:
    uwsgi:
      harakiri: 20
      processes: 4
      threads: 2
  autoscaling:
    maxReplicas: 6
    minReplicas: 2
    targetCPUUtilization: 70
  cache:
    servers:
    - memcached.example.com:11211
  database:
    database: barbican
    host: db.example.com
    secretRef:
      name: db
    tls:
      caBundleSecretRef:
        name: db-tls
      clientCertSecretRef:
        name: db-tls
      mode: verify-full
  dbClean:
    retentionDays: 180
    schedule: '@weekly'
  deployment:
    resources:
      limits:
        memory: 1Gi
    terminationGracePeriodSeconds: 60
  extraConfig:
    quotas:
      quota_secrets: '1000'
  gateway:
    hostname: keys.example.com
    parentRef:
      name: edge
      namespace: gateways
  image:
    repository: registry.example.com/barbican
    tag: '2025.2'
  keystoneEndpoint: https://keystone.example.com/v3
  keystonePublicEndpoint: https://public.example.com/v3
  logging:
    format: json
    perLoggerLevels:
      sqlalchemy: WARNING
  middleware:
  - filterFactory: audit:factory
    name: audit
    position: after
  networkPolicy:
    ingress:
    - namespaceSelector:
        matchLabels:
          team: gateways
  openStackRelease: '2025.2'
  policyOverrides:
    rules:
      orders:post: role:admin
  region: one
  serviceUser:
    secretRef:
      name: keystone
status:
  attachedSecretStores:
  - full
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: NoOwnedKeysOverridden
    status: 'True'
    type: ExtraConfigHealthy
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: SecretsAvailable
    status: 'True'
    type: SecretsReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: AllStoresProjected
    status: 'True'
    type: SecretStoresReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: NetworkPolicyReady
    status: 'True'
    type: NetworkPolicyReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: deleted rows are purged at `@weekly`
    observedGeneration: 1
    reason: DBCleanScheduled
    status: 'True'
    type: DBCleanReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the schema is that of 2025.2
    observedGeneration: 1
    reason: DatabaseSynced
    status: 'True'
    type: DatabaseReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: waiting for 1 up-to-date and available pods
    observedGeneration: 1
    reason: WaitingForDeployment
    status: 'False'
    type: DeploymentReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: HPAReady
    status: 'True'
    type: HPAReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'HTTPRoute full is not accepted: no Gateway has answered; check spec.gateway.parentRef'
    observedGeneration: 1
    reason: HTTPRouteNotAccepted
    status: 'False'
    type: HTTPRouteReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no API pod is available
    observedGeneration: 1
    reason: EndpointNotReady
    status: 'False'
    type: BarbicanAPIReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'DeploymentReady: WaitingForDeployment: waiting for 1 up-to-date and available pods'
    observedGeneration: 1
    reason: NotAllReady
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'DeploymentReady: WaitingForDeployment: waiting for 1 up-to-date and available pods'
    observedGeneration: 1
    reason: NotAllReady
    status: 'True'
    type: Reconciling
  endpoint: https://keys.example.com
  installedImage: registry.example.com/barbican:2025.2
  installedRelease: '2025.2'
  observedGeneration: 1
  projectedSecretStoreHosts:
  - https://bao.example.com:8200
  projectedSecretStores:
  - full
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: Barbican
metadata:
  annotations:
    sutler.dev/first-uid: 233add49-d7fa-58b6-bbb1-b496c782717e
    sutler.dev/installed-image: registry.example.com/barbican:2025.2
    sutler.dev/installed-release: '2025.2'
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - barbican.openstack.c5c3.io/finalizer
  generation: 1
  name: managed
  namespace: apps
  uid: 233add49-d7fa-58b6-bbb1-b496c782717e
spec:
  cache:
    clusterRef:
      name: memcached
  database:
    clusterRef:
      name: mariadb
    database: barbican
    secretRef:
      name: db
  image:
    repository: registry.example.com/barbican
    tag: '2025.2'
  keystoneEndpoint: https://keystone.example.com/v3
  openStackRelease: '2025.2'
  serviceUser:
    secretRef:
      name: keystone
status:
  attachedSecretStores:
  - managed
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: NoOwnedKeysOverridden
    status: 'True'
    type: ExtraConfigHealthy
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: SecretsAvailable
    status: 'True'
    type: SecretsReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: AllStoresProjected
    status: 'True'
    type: SecretStoresReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: NetworkPolicyNotRequired
    status: 'True'
    type: NetworkPolicyReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: deleted rows are purged at `1 0 * * *`
    observedGeneration: 1
    reason: DBCleanScheduled
    status: 'True'
    type: DBCleanReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the schema is that of 2025.2
    observedGeneration: 1
    reason: DatabaseSynced
    status: 'True'
    type: DatabaseReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: waiting for 3 up-to-date and available pods
    observedGeneration: 1
    reason: WaitingForDeployment
    status: 'False'
    type: DeploymentReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: HPANotRequired
    status: 'True'
    type: HPAReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: HTTPRouteNotRequired
    status: 'True'
    type: HTTPRouteReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: no API pod is available
    observedGeneration: 1
    reason: EndpointNotReady
    status: 'False'
    type: BarbicanAPIReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'DeploymentReady: WaitingForDeployment: waiting for 3 up-to-date and available pods'
    observedGeneration: 1
    reason: NotAllReady
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'DeploymentReady: WaitingForDeployment: waiting for 3 up-to-date and available pods'
    observedGeneration: 1
    reason: NotAllReady
    status: 'True'
    type: Reconciling
  endpoint: http://managed.apps.svc.cluster.local:9311
  installedImage: registry.example.com/barbican:2025.2
  installedRelease: '2025.2'
  observedGeneration: 1
  projectedSecretStoreHosts:
  - https://bao.apps.svc:8200
  projectedSecretStores:
  - managed
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: BarbicanSecretStore
metadata:
  annotations:
    sutler.dev/first-uid: 8230aeb0-a55b-5894-8cef-2f195b484d10
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: full
  namespace: apps
  uid: 8230aeb0-a55b-5894-8cef-2f195b484d10
spec:
  barbicanRef:
    name: full
  isDefault: true
  openBao:
    kvMountpoint: key-manager
    namespace: keys
    server:
      caBundleSecretRef:
        name: bao-tls-ca
      credentialsSecretRef:
        name: approle
      url: https://bao.example.com:8200
  type: OpenBao
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the login and the mount work
    observedGeneration: 1
    reason: CredentialsAvailable
    status: 'True'
    type: CredentialsReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: ConfigProjected
    status: 'True'
    type: ConfigProjected
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Barbican full keeps its secrets in key-manager/ on https://bao.example.com:8200
    observedGeneration: 1
    reason: AllReady
    status: 'True'
    type: Ready
  observedGeneration: 1
  verifiedCredentials: 725433029de6af21f3b7417f18f6af034ff221da974bb7bd9be995d67f893853
---
apiVersion: barbican.openstack.c5c3.io/v1alpha1
kind: BarbicanSecretStore
metadata:
  annotations:
    sutler.dev/first-uid: 36c81406-141a-5584-a3fc-74c26dea64ab
    sutler.dev/overlap: 1h
    sutler.dev/rotate: first
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: managed
  namespace: apps
  uid: 36c81406-141a-5584-a3fc-74c26dea64ab
spec:
  barbicanRef:
    name: managed
  isDefault: true
  openBao:
    instanceRef:
      name: bao
  type: OpenBao
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: Provisioned
    status: 'True'
    type: ProvisioningReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: the login and the mount work
    observedGeneration: 1
    reason: CredentialsAvailable
    status: 'True'
    type: CredentialsReady
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 1
    reason: ConfigProjected
    status: 'True'
    type: ConfigProjected
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Barbican managed keeps its secrets in barbican/ on https://bao.apps.svc:8200
    observedGeneration: 1
    reason: AllReady
    status: 'True'
    type: Ready
  credential:
    expiresAt: '2026-01-31T00:01:00Z'
    issuedAt: '2026-01-01T00:01:00Z'
    nextRotation: '2026-01-21T00:01:00Z'
    previous:
    - id: bee46991-88b2-4221-9d83-4dacb93f2b04
      replacedAt: '2026-01-01T00:01:00Z'
      until: '2026-01-01T01:01:00Z'
    revocable: true
    rotatedFor: first
    scope: barbican/ on bao
    secret: managed-approle
  observedGeneration: 1
  secretIdAccessor: 5618cb71-665e-40eb-8378-be87f024a0b2
  verifiedCredentials: 9e1ca9cb79e6dace55355c28c6062055c26246b1e438045106803a9d358d79c2
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    sutler.dev/applied: 3b995e2f4c3da169
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 2
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-db-clean
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 3c024fc2-d56b-5c39-9c6f-5a3b942be0fd
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: db-clean
        app.kubernetes.io/instance: full
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      activeDeadlineSeconds: 3600
      template:
        metadata:
          annotations:
            barbican.c5c3.io/db-connection-hash: 961840c93f44e2cb6c451776414df802adeb87777f3486a1e230da4cf1ab5c9f
          labels:
            app.kubernetes.io/component: db-clean
            app.kubernetes.io/instance: full
            app.kubernetes.io/managed-by: barbican-operator
            app.kubernetes.io/name: barbican
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - barbican-manage
            - db
            - clean
            - --min-days
            - '180'
            - --soft-delete-expired-secrets
            env:
            - name: OS_DATABASE__CONNECTION
              valueFrom:
                secretKeyRef:
                  key: connection
                  name: full-db-connection
            image: registry.example.com/barbican:2025.2
            name: db-clean
            resources:
              limits:
                memory: 1Gi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /etc/barbican
              name: config
              readOnly: true
            - mountPath: /tmp
              name: tmp
            - mountPath: /etc/barbican-db-tls
              name: db-tls
              readOnly: true
          enableServiceLinks: false
          restartPolicy: OnFailure
          securityContext:
            fsGroup: 42424
            runAsGroup: 42424
            runAsNonRoot: true
            runAsUser: 42424
            seccompProfile:
              type: RuntimeDefault
          volumes:
          - name: config
            secret:
              secretName: full-config-af2ac46a
          - emptyDir: {}
            name: tmp
          - name: db-tls
            projected:
              sources:
              - secret:
                  items:
                  - key: ca.crt
                    path: ca.crt
                  name: db-tls
              - secret:
                  items:
                  - key: tls.crt
                    path: tls.crt
                  - key: tls.key
                    path: tls.key
                  name: db-tls
  schedule: '@weekly'
  suspend: false
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    sutler.dev/applied: eb52179645f5ecef
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 2
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-db-clean
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 54f20b39-b5b2-5168-a5a6-6ac3df748a73
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: db-clean
        app.kubernetes.io/instance: managed
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      activeDeadlineSeconds: 3600
      template:
        metadata:
          annotations:
            barbican.c5c3.io/db-connection-hash: e73275ac0ee75fcccd0f18dcfa2e7a9de84fdf3e4aa3dc9ad329fe3680f4d546
          labels:
            app.kubernetes.io/component: db-clean
            app.kubernetes.io/instance: managed
            app.kubernetes.io/managed-by: barbican-operator
            app.kubernetes.io/name: barbican
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - barbican-manage
            - db
            - clean
            - --min-days
            - '90'
            - --soft-delete-expired-secrets
            env:
            - name: OS_DATABASE__CONNECTION
              valueFrom:
                secretKeyRef:
                  key: connection
                  name: managed-db-connection
            image: registry.example.com/barbican:2025.2
            name: db-clean
            resources:
              limits:
                cpu: 500m
                memory: 512Mi
              requests:
                cpu: 100m
                memory: 256Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /etc/barbican
              name: config
              readOnly: true
            - mountPath: /tmp
              name: tmp
          enableServiceLinks: false
          restartPolicy: OnFailure
          securityContext:
            fsGroup: 42424
            runAsGroup: 42424
            runAsNonRoot: true
            runAsUser: 42424
            seccompProfile:
              type: RuntimeDefault
          volumes:
          - name: config
            secret:
              secretName: managed-config-1cf876e6
          - emptyDir: {}
            name: tmp
  schedule: 1 0 * * *
  suspend: false
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Database
metadata:
  annotations:
    sutler.dev/applied: f5915aeffec15a5f
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 3702403e-36c0-55a3-89d5-2c4701e674e7
spec:
  characterSet: utf8
  cleanupPolicy: Skip
  collate: utf8_general_ci
  mariaDbRef:
    name: mariadb
  name: barbican
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    status: 'True'
    type: Ready
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    sutler.dev/accounts: 38fde1a34777d3df2b92853f3d0b381b3b55aad12f8dff1bf2b8b34529a9ed94,7ced327c795a17a397efaafacfd74018a365a5e9ac76b5778d1b02ba80236706,01a57590d5fb4e773e57ce726d7cdc8d39e078fb685b15680eb37f47ae8fd79c
    sutler.dev/applied: 0d06a5e01aad94a8
    sutler.dev/autoscaled: 'true'
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 5e669564-f037-51cf-8471-e70807fab9de
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: full
      app.kubernetes.io/name: barbican
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        barbican.c5c3.io/authtoken-hash: 11be084f7ba273da1a6fe7041b52569e4522fe909196ec9e60ac20c49080a8bd
        barbican.c5c3.io/db-connection-hash: 961840c93f44e2cb6c451776414df802adeb87777f3486a1e230da4cf1ab5c9f
        barbican.c5c3.io/secret-store-credentials-hash: c5eaf83d74eb706aedcf2a7e4664011be5a0689cd14c12a2ae7554d4cb18b6eb
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/instance: full
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - uwsgi
        - --http
        - :9311
        - --http-keepalive
        - --log-master
        - --disable-logging
        - --module
        - barbican.wsgi.api:application
        - --master
        - --lazy-apps
        - --need-app
        - --processes
        - '4'
        - --threads
        - '2'
        - --harakiri
        - '20'
        - --die-on-term
        - --hook-master-start
        - unix_signal:15 gracefully_kill_them_all
        - --max-fd
        - '16384'
        env:
        - name: OS_VAULT_PLUGIN__APPROLE_SECRET_ID
          valueFrom:
            secretKeyRef:
              key: secret-id
              name: full-store-secret-id
        - name: OS_KEYSTONE_AUTHTOKEN__PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: full-keystone-password
        - name: OS_DATABASE__CONNECTION
          valueFrom:
            secretKeyRef:
              key: connection
              name: full-db-connection
        image: registry.example.com/barbican:2025.2
        lifecycle:
          preStop:
            sleep:
              seconds: 5
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: 9311
          periodSeconds: 20
          timeoutSeconds: 10
        name: barbican-api
        ports:
        - containerPort: 9311
          name: barbican-api
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: 9311
          periodSeconds: 15
          timeoutSeconds: 10
        resources:
          limits:
            memory: 1Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 150
          httpGet:
            path: /healthcheck
            port: 9311
          periodSeconds: 2
          timeoutSeconds: 8
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/barbican
          name: config
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/barbican-db-tls
          name: db-tls
          readOnly: true
        - mountPath: /etc/barbican-secret-store-ca
          name: secret-store-ca
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 42424
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: api
            app.kubernetes.io/instance: full
            app.kubernetes.io/name: barbican
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: api
            app.kubernetes.io/instance: full
            app.kubernetes.io/name: barbican
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: config
        secret:
          secretName: full-config-af2ac46a
      - emptyDir: {}
        name: tmp
      - name: db-tls
        projected:
          sources:
          - secret:
              items:
              - key: ca.crt
                path: ca.crt
              name: db-tls
          - secret:
              items:
              - key: tls.crt
                path: tls.crt
              - key: tls.key
                path: tls.key
              name: db-tls
      - name: secret-store-ca
        projected:
          sources:
          - secret:
              items:
              - key: ca.crt
                path: ca.crt
              name: bao-tls-ca
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    sutler.dev/accounts: b7c4e0760f7dce791798f2d867a33d8bc60325bd5823aeec1a17dd74745953f9,7ced327c795a17a397efaafacfd74018a365a5e9ac76b5778d1b02ba80236706,7142d918ae7016758863e09d741fe9bdbc7f4ddc4d33a80ead1b64098a2abb16
    sutler.dev/applied: fccd95f3b2f93b3c
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 2
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: d99eb061-bcd8-570f-8818-4c03f9ba3041
spec:
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: managed
      app.kubernetes.io/name: barbican
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        barbican.c5c3.io/authtoken-hash: 11be084f7ba273da1a6fe7041b52569e4522fe909196ec9e60ac20c49080a8bd
        barbican.c5c3.io/db-connection-hash: e73275ac0ee75fcccd0f18dcfa2e7a9de84fdf3e4aa3dc9ad329fe3680f4d546
        barbican.c5c3.io/secret-store-credentials-hash: 0954f7461468ca7e3687618a220891f640acb6741540e82e81434fe7a98190e0
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/instance: managed
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - uwsgi
        - --http
        - :9311
        - --http-keepalive
        - --log-master
        - --log-format
        - '%(addr) %(method) %(uri) %(status) %(rsize)B %(msecs)ms'
        - --module
        - barbican.wsgi.api:application
        - --master
        - --lazy-apps
        - --need-app
        - --processes
        - '2'
        - --threads
        - '1'
        - --die-on-term
        - --hook-master-start
        - unix_signal:15 gracefully_kill_them_all
        - --max-fd
        - '16384'
        env:
        - name: OS_VAULT_PLUGIN__APPROLE_SECRET_ID
          valueFrom:
            secretKeyRef:
              key: secret-id
              name: managed-store-secret-id
        - name: OS_KEYSTONE_AUTHTOKEN__PASSWORD
          valueFrom:
            secretKeyRef:
              key: password
              name: managed-keystone-password
        - name: OS_DATABASE__CONNECTION
          valueFrom:
            secretKeyRef:
              key: connection
              name: managed-db-connection
        image: registry.example.com/barbican:2025.2
        lifecycle:
          preStop:
            sleep:
              seconds: 5
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: 9311
          periodSeconds: 20
          timeoutSeconds: 10
        name: barbican-api
        ports:
        - containerPort: 9311
          name: barbican-api
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: 9311
          periodSeconds: 15
          timeoutSeconds: 10
        resources:
          limits:
            cpu: 500m
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 150
          httpGet:
            path: /healthcheck
            port: 9311
          periodSeconds: 2
          timeoutSeconds: 8
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/barbican
          name: config
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/barbican-secret-store-ca
          name: secret-store-ca
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 42424
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: api
            app.kubernetes.io/instance: managed
            app.kubernetes.io/name: barbican
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: api
            app.kubernetes.io/instance: managed
            app.kubernetes.io/name: barbican
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: config
        secret:
          secretName: managed-config-1cf876e6
      - emptyDir: {}
        name: tmp
      - name: secret-store-ca
        projected:
          sources:
          - secret:
              items:
              - key: ca.crt
                path: ca.crt
              name: bao-tls-ca
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Grant
metadata:
  annotations:
    sutler.dev/applied: 274a945342b66161
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: ec17f02e-0249-5757-a56f-4f99a582557f
spec:
  cleanupPolicy: Skip
  database: barbican
  mariaDbRef:
    name: mariadb
  privileges:
  - ALL PRIVILEGES
  table: '*'
  username: managed
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    status: 'True'
    type: Ready
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    sutler.dev/applied: dfb74426f1d97947
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: ebb54279-2246-548a-b933-ceece151dc95
spec:
  hostnames:
  - keys.example.com
  parentRefs:
  - name: edge
    namespace: gateways
  rules:
  - backendRefs:
    - name: full
      port: 9311
    matches:
    - path:
        type: PathPrefix
        value: /
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  annotations:
    sutler.dev/applied: 83c4bd12418e2f57
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 8927288a-e48b-550a-bc23-683d9e682b58
spec:
  maxReplicas: 6
  metrics:
  - resource:
      name: cpu
      target:
        averageUtilization: 70
        type: Utilization
    type: Resource
  minReplicas: 2
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: full
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    cobaltcore.c5c3.io/pod-spec-hash: f89244e659c55f1a6be8af6755073afd48fb50540def0ad79f5442ee7086e8c5
    sutler.dev/applied: c1423832bcd5193e
    sutler.dev/installed-image: registry.example.com/barbican:2025.2
    sutler.dev/installed-release: '2025.2'
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/component: db-sync
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-db-sync
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 82b69750-84d9-5b20-82ab-73f03a3c2416
spec:
  backoffLimit: 4
  template:
    metadata:
      annotations:
        barbican.c5c3.io/db-connection-hash: 961840c93f44e2cb6c451776414df802adeb87777f3486a1e230da4cf1ab5c9f
      labels:
        app.kubernetes.io/component: db-sync
        app.kubernetes.io/instance: full
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - barbican-manage
        - db
        - upgrade
        env:
        - name: OS_DATABASE__CONNECTION
          valueFrom:
            secretKeyRef:
              key: connection
              name: full-db-sync-connection
        image: registry.example.com/barbican:2025.2
        name: db-sync
        resources:
          limits:
            memory: 1Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/barbican
          name: config
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/barbican-db-tls
          name: db-tls
          readOnly: true
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 42424
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - name: config
        secret:
          secretName: full-config-af2ac46a
      - emptyDir: {}
        name: tmp
      - name: db-tls
        projected:
          sources:
          - secret:
              items:
              - key: ca.crt
                path: ca.crt
              name: db-tls
          - secret:
              items:
              - key: tls.crt
                path: tls.crt
              - key: tls.key
                path: tls.key
              name: db-tls
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    status: 'True'
    type: Complete
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    cobaltcore.c5c3.io/pod-spec-hash: ed0a8e5506fa721e3fc1153479538bb7957a258d659cbffe0ed26b080506ed79
    sutler.dev/applied: 3343915a9bb75f9d
    sutler.dev/installed-image: registry.example.com/barbican:2025.2
    sutler.dev/installed-release: '2025.2'
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/component: db-sync
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-db-sync
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 9e2f2351-0cfa-5c89-965c-2306db36e454
spec:
  backoffLimit: 4
  template:
    metadata:
      annotations:
        barbican.c5c3.io/db-connection-hash: e73275ac0ee75fcccd0f18dcfa2e7a9de84fdf3e4aa3dc9ad329fe3680f4d546
      labels:
        app.kubernetes.io/component: db-sync
        app.kubernetes.io/instance: managed
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - barbican-manage
        - db
        - upgrade
        env:
        - name: OS_DATABASE__CONNECTION
          valueFrom:
            secretKeyRef:
              key: connection
              name: managed-db-sync-connection
        image: registry.example.com/barbican:2025.2
        name: db-sync
        resources:
          limits:
            cpu: 500m
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/barbican
          name: config
          readOnly: true
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 42424
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - name: config
        secret:
          secretName: managed-config-1cf876e6
      - emptyDir: {}
        name: tmp
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    status: 'True'
    type: Complete
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: mariadb
  namespace: apps
  uid: 1718241c-d257-5e6a-b87a-f8cdd7f2b9f5
status:
  conditions:
  - status: 'True'
    type: Ready
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: f0e7cdca27fb2448
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 2
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 6b10a4ac-81dd-53ef-a1de-fbe0fcc45cf5
spec:
  egress:
  - ports:
    - port: 53
      protocol: UDP
    - port: 53
      protocol: TCP
    - port: 443
      protocol: TCP
    - port: 3306
      protocol: TCP
    - port: 8200
      protocol: TCP
    - port: 11211
      protocol: TCP
  ingress:
  - from:
    - namespaceSelector:
        matchLabels:
          team: gateways
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: sutler-system
      podSelector:
        matchLabels:
          app.kubernetes.io/name: sutler
    ports:
    - port: 9311
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: full
      app.kubernetes.io/name: barbican
  policyTypes:
  - Ingress
  - Egress
---
apiVersion: openbao.org/v1alpha1
kind: OpenBaoCluster
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: bao
  namespace: apps
  uid: a7186c1e-b2b7-5e7f-9db2-4fc49d6b7003
status:
  conditions:
  - status: 'True'
    type: Available
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 5670ffd52f891aa9
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: eb344458-ae3d-5b32-a3b8-36bc46f2476e
spec:
  minAvailable: 1
  selector:
    matchExpressions:
    - key: batch.kubernetes.io/job-name
      operator: DoesNotExist
    matchLabels:
      app.kubernetes.io/instance: full
      app.kubernetes.io/name: barbican
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    sutler.dev/applied: 6523ae09319d37c3
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 176ba775-c5c1-53d5-8373-fa602ce47e6f
spec:
  minAvailable: 1
  selector:
    matchExpressions:
    - key: batch.kubernetes.io/job-name
      operator: DoesNotExist
    matchLabels:
      app.kubernetes.io/instance: managed
      app.kubernetes.io/name: barbican
---
apiVersion: v1
data:
  role-id: dGhlLXJvbGUtaWQ=
  secret-id: dGhlLXNlY3JldC1pZA==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: approle
  namespace: apps
  uid: 974d3ae7-5951-54a5-ba7e-5b86ffeace0e
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: bao-tls-ca
  namespace: apps
  uid: 6a422b8f-43c5-512f-95fd-532eefd4439e
---
apiVersion: v1
data:
  password: cEBzcy93b3JkJA==
  username: YmFyYmljYW4=
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: db
  namespace: apps
  uid: 42ebc6cf-7f2f-5256-b255-53f24925045a
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJhakNDQVErZ0F3SUJBZ0lVRFlydC9qNHZqUFZ3UjdOdmtZSlk1c080MjBFd0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFCkRaRGJBYTBKbVlMUVhwa0kzakxzcC8raFJuMWNNVzRaZXFlSkxBaUtKZGxnWHhkbUV4VlM1VDBRSGtWQ2JOL00KaXVQQXdNNUVBRU5jeVlJNVVoUVE0Nk5GTUVNd0hRWURWUjBPQkJZRUZNWjhldGM4ZjJaVGsyc2NiMHYzZ1k5VApobG5qTUJJR0ExVWRFd0VCL3dRSU1BWUJBZjhDQVFBd0RnWURWUjBQQVFIL0JBUURBZ0dHTUFvR0NDcUdTTTQ5CkJBTUNBMGtBTUVZQ0lRQ1dBSjZ3alJpMnpEdzVhaGs1aG4rUlBGekxFdUZrK2ZrNlQ5VFpwOVZyZHdJaEFQemkKaFY0SU9FT3N5UGJYcWloSnllalpXSUJWN1FsZ3IrT1dncHhnKzBaTwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJ2RENDQVdLZ0F3SUJBZ0lVQzhCS1REb0hvUlZhdEgxSEE0UXZ2RVE2Mlo4d0NnWUlLb1pJemowRUF3SXcKRVRFUE1BMEdBMVVFQXd3R1oyOXNaR1Z1TUI0WERUSTFNVEl6TVRJek5UVXdNRm9YRFRNMU1USXpNREF3TURBdwpNRm93RXpFUk1BOEdBMVVFQXd3SVltRnlZbWxqWVc0d1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DCkFBVGc5cU93NGJkaEpLN3ZoTnJLeE5rTUE2N3lsSVpwRmp3VzZic2hhSWNyYlA3Y0dEVnJNWUs5dVlUUTN5eTkKUjVvcHVJczlGWkhFN29WNnRERjQ3ejIwbzRHVk1JR1NNQjBHQTFVZERnUVdCQlFEVWJIWWo4R1VDN1BRYS8rUwpZRUpieXcwVWp6QU1CZ05WSFJNQkFmOEVBakFBTUE0R0ExVWREd0VCL3dRRUF3SUhnREFkQmdOVkhTVUVGakFVCkJnZ3JCZ0VGQlFjREFRWUlLd1lCQlFVSEF3SXdFd1lEVlIwUkJBd3dDb0lJWW1GeVltbGpZVzR3SHdZRFZSMGoKQkJnd0ZvQVV4bng2MXp4L1psT1RheHh2Uy9lQmoxT0dXZU13Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUloQU5lSgpjdUszYzY0NFhZOWxsekhhQmdLZXE0eS8yRXB1OFZvZTdhZllWYytDQWlCUlQ3TkN4R2JCSEVoR3hUUkR1cEIrCkZ4UVlQZmJrSXFTYWJaeTZ1QW9JUkE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ0ovOHlIcGYzb2NrZ2RTTDcKUXM2WVh0S09ERnZ6WFllVzh3VGhubXpmNU1xaFJBTkNBQVRnOXFPdzRiZGhKSzd2aE5yS3hOa01BNjd5bElacApGandXNmJzaGFJY3JiUDdjR0RWck1ZSzl1WVRRM3l5OVI1b3B1SXM5RlpIRTdvVjZ0REY0N3oyMAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: db-tls
  namespace: apps
  uid: 185c843d-027a-5dba-94bd-22f5f9a5b953
type: kubernetes.io/tls
---
apiVersion: v1
data:
  barbican-api-paste.ini: W2FwcDphcGlhcHBdCnBhc3RlLmFwcF9mYWN0b3J5ID0gYmFyYmljYW4uYXBpLmFwcDpjcmVhdGVfbWFpbl9hcHAKClthcHA6aGVhbHRoY2hlY2tdCmJhY2tlbmRzID0gZGlzYWJsZV9ieV9maWxlCmRpc2FibGVfYnlfZmlsZV9wYXRoID0gL2V0Yy9iYXJiaWNhbi9oZWFsdGhjaGVja19kaXNhYmxlCnBhc3RlLmFwcF9mYWN0b3J5ID0gb3Nsb19taWRkbGV3YXJlOkhlYWx0aGNoZWNrLmFwcF9mYWN0b3J5CgpbYXBwOnZlcnNpb25hcHBdCnBhc3RlLmFwcF9mYWN0b3J5ID0gYmFyYmljYW4uYXBpLmFwcDpjcmVhdGVfdmVyc2lvbl9hcHAKCltjb21wb3NpdGU6bWFpbl0KLyA9IGJhcmJpY2FuX3ZlcnNpb24KL2hlYWx0aGNoZWNrID0gaGVhbHRoY2hlY2sKL3YxID0gYmFyYmljYW4tYXBpLWtleXN0b25lCnVzZSA9IGVnZzpQYXN0ZSN1cmxtYXAKCltmaWx0ZXI6YXVkaXRdCnBhc3RlLmZpbHRlcl9mYWN0b3J5ID0gYXVkaXQ6ZmFjdG9yeQoKW2ZpbHRlcjphdXRodG9rZW5dCnBhc3RlLmZpbHRlcl9mYWN0b3J5ID0ga2V5c3RvbmVtaWRkbGV3YXJlLmF1dGhfdG9rZW46ZmlsdGVyX2ZhY3RvcnkKCltmaWx0ZXI6Y29udGV4dF0KcGFzdGUuZmlsdGVyX2ZhY3RvcnkgPSBiYXJiaWNhbi5hcGkubWlkZGxld2FyZS5jb250ZXh0OkNvbnRleHRNaWRkbGV3YXJlLmZhY3RvcnkKCltmaWx0ZXI6Y29yc10Kb3Nsb19jb25maWdfcHJvamVjdCA9IGJhcmJpY2FuCnBhc3RlLmZpbHRlcl9mYWN0b3J5ID0gb3Nsb19taWRkbGV3YXJlLmNvcnM6ZmlsdGVyX2ZhY3RvcnkKCltmaWx0ZXI6aHR0cF9wcm94eV90b193c2dpXQpwYXN0ZS5maWx0ZXJfZmFjdG9yeSA9IG9zbG9fbWlkZGxld2FyZTpIVFRQUHJveHlUb1dTR0kuZmFjdG9yeQoKW2ZpbHRlcjptaWNyb3ZlcnNpb25dCnBhc3RlLmZpbHRlcl9mYWN0b3J5ID0gYmFyYmljYW4uYXBpLm1pZGRsZXdhcmUubWljcm92ZXJzaW9uOk1pY3JvdmVyc2lvbk1pZGRsZXdhcmUuZmFjdG9yeQoKW3BpcGVsaW5lOmJhcmJpY2FuLWFwaS1rZXlzdG9uZV0KcGlwZWxpbmUgPSBjb3JzIGh0dHBfcHJveHlfdG9fd3NnaSBhdXRodG9rZW4gY29udGV4dCBtaWNyb3ZlcnNpb24gYXVkaXQgYXBpYXBwCgpbcGlwZWxpbmU6YmFyYmljYW5fdmVyc2lvbl0KcGlwZWxpbmUgPSBjb3JzIGh0dHBfcHJveHlfdG9fd3NnaSBtaWNyb3ZlcnNpb24gdmVyc2lvbmFwcAo=
  barbican.conf: W0RFRkFVTFRdCmRiX2F1dG9fY3JlYXRlID0gZmFsc2UKZGVmYXVsdF9sb2dfbGV2ZWxzID0ga2V5c3RvbmVhdXRoPVdBUk5JTkcsa2V5c3RvbmVtaWRkbGV3YXJlPVdBUk5JTkcscm9vdD1JTkZPLHNxbGFsY2hlbXk9V0FSTklORyxzdGV2ZWRvcmU9V0FSTklORyx1cmxsaWIzPVdBUk5JTkcKaG9zdF9ocmVmID0gaHR0cHM6Ly9rZXlzLmV4YW1wbGUuY29tCnVzZV9qc29uID0gdHJ1ZQoKW2RhdGFiYXNlXQpjb25uZWN0aW9uID0gbXlzcWwrcHlteXNxbDovL3BsYWNlaG9sZGVyCmNvbm5lY3Rpb25fcmVjeWNsZV90aW1lID0gNjAwCm1heF9yZXRyaWVzID0gLTEKCltrZXlzdG9uZV9hdXRodG9rZW5dCmF1dGhfdHlwZSA9IHBhc3N3b3JkCmF1dGhfdXJsID0gaHR0cHM6Ly9rZXlzdG9uZS5leGFtcGxlLmNvbS92MwptZW1jYWNoZWRfc2VydmVycyA9IG1lbWNhY2hlZC5leGFtcGxlLmNvbToxMTIxMQpwcm9qZWN0X2RvbWFpbl9uYW1lID0gRGVmYXVsdApwcm9qZWN0X25hbWUgPSBzZXJ2aWNlCnJlZ2lvbl9uYW1lID0gb25lCnVzZXJfZG9tYWluX25hbWUgPSBEZWZhdWx0CnVzZXJuYW1lID0gYmFyYmljYW4Kd3d3X2F1dGhlbnRpY2F0ZV91cmkgPSBodHRwczovL3B1YmxpYy5leGFtcGxlLmNvbS92MwoKW29zbG9fcG9saWN5XQpwb2xpY3lfZmlsZSA9IC9ldGMvYmFyYmljYW4vcG9saWN5LnlhbWwKCltxdWV1ZV0KZW5hYmxlID0gZmFsc2UKCltxdW90YXNdCnF1b3RhX3NlY3JldHMgPSAxMDAwCgpbc2VjcmV0c3RvcmVdCmVuYWJsZV9tdWx0aXBsZV9zZWNyZXRfc3RvcmVzID0gdHJ1ZQpzdG9yZXNfbG9va3VwX3N1ZmZpeCA9IGZ1bGwKCltzZWNyZXRzdG9yZTpmdWxsXQpnbG9iYWxfZGVmYXVsdCA9IFRydWUKc2VjcmV0X3N0b3JlX3BsdWdpbiA9IHZhdWx0X3BsdWdpbgoKW3ZhdWx0X3BsdWdpbl0KYXBwcm9sZV9yb2xlX2lkID0gdGhlLXJvbGUtaWQKa3ZfbW91bnRwb2ludCA9IGtleS1tYW5hZ2VyCm5hbWVzcGFjZSA9IGtleXMKc3NsX2NhX2NydF9maWxlID0gL2V0Yy9iYXJiaWNhbi1zZWNyZXQtc3RvcmUtY2EvY2EuY3J0CnVzZV9zc2wgPSB0cnVlCnZhdWx0X3VybCA9IGh0dHBzOi8vYmFvLmV4YW1wbGUuY29tOjgyMDAK
  policy.yaml: Im9yZGVyczpwb3N0IjogInJvbGU6YWRtaW4iCg==
immutable: true
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
    cobaltcore.c5c3.io/config-base: full-config
  name: full-config-af2ac46a
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 20b80f09-8df5-5a76-8c21-e2b2f93307dd
type: Opaque
---
apiVersion: v1
data:
  connection: bXlzcWwrcHlteXNxbDovL2JhcmJpY2FuOnAlNDBzcyUyRndvcmQlMjRAZGIuZXhhbXBsZS5jb206MzMwNi9iYXJiaWNhbj9jaGFyc2V0PXV0Zjgmc3NsX2NhPS9ldGMvYmFyYmljYW4tZGItdGxzL2NhLmNydCZzc2xfY2VydD0vZXRjL2JhcmJpY2FuLWRiLXRscy90bHMuY3J0JnNzbF9rZXk9L2V0Yy9iYXJiaWNhbi1kYi10bHMvdGxzLmtleSZzc2xfY2hlY2tfaG9zdG5hbWU9dHJ1ZQ==
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-db-connection
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 53e89755-4bef-5e15-bc79-ff46d664c75e
type: Opaque
---
apiVersion: v1
data:
  connection: bXlzcWwrcHlteXNxbDovL2JhcmJpY2FuOnAlNDBzcyUyRndvcmQlMjRAZGIuZXhhbXBsZS5jb206MzMwNi9iYXJiaWNhbj9jaGFyc2V0PXV0Zjgmc3NsX2NhPS9ldGMvYmFyYmljYW4tZGItdGxzL2NhLmNydCZzc2xfY2VydD0vZXRjL2JhcmJpY2FuLWRiLXRscy90bHMuY3J0JnNzbF9rZXk9L2V0Yy9iYXJiaWNhbi1kYi10bHMvdGxzLmtleSZzc2xfY2hlY2tfaG9zdG5hbWU9dHJ1ZQ==
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-db-sync-connection
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 8ed7bcaa-eaae-5ba3-b32e-8e305c96e6e7
type: Opaque
---
apiVersion: v1
data:
  password: dGhlIFwka2V5c3RvbmUgcGFzc3dvcmQ=
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-keystone-password
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 6aa0353f-ed4a-5c5d-96cb-610db6166c86
type: Opaque
---
apiVersion: v1
data:
  secret-id: dGhlLXNlY3JldC1pZA==
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-store-secret-id
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 7b9c56d4-1caf-5694-a048-db6066e85c35
type: Opaque
---
apiVersion: v1
data:
  password: dGhlICRrZXlzdG9uZSBwYXNzd29yZA==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: keystone
  namespace: apps
  uid: 19c2d069-ec9e-5243-8afd-a0a8a39779f3
---
apiVersion: v1
data:
  role-id: dGhlLXJvbGUtaWQ=
  secret-id: YWYxMTcxOTEtOGQ2MC00ZDVkLTk1MTItN2M5YzIzYmJiMWRl
kind: Secret
metadata:
  annotations:
    barbican.c5c3.io/secret-id-minted-at: '2026-01-01T00:01:00Z'
    barbican.c5c3.io/secret-id-ttl-seconds: '2592000'
    sutler.dev/ledger: '{"issuedAt":"2026-01-01T00:01:00Z","rotatedFor":"first","retired":[{"id":"bee46991-88b2-4221-9d83-4dacb93f2b04","replacedAt":"2026-01-01T00:01:00Z","until":"2026-01-01T01:01:00Z"}]}'
    sutler.dev/owner: BarbicanSecretStore/apps/managed/36c81406-141a-5584-a3fc-74c26dea64ab
    sutler.dev/secret-id-accessor: 5618cb71-665e-40eb-8378-be87f024a0b2
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: managed-approle
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: BarbicanSecretStore
    name: managed
    uid: 36c81406-141a-5584-a3fc-74c26dea64ab
  uid: 70cfd816-4385-55a6-8620-a6c2c8271caf
type: Opaque
---
apiVersion: v1
data:
  barbican-api-paste.ini: W2FwcDphcGlhcHBdCnBhc3RlLmFwcF9mYWN0b3J5ID0gYmFyYmljYW4uYXBpLmFwcDpjcmVhdGVfbWFpbl9hcHAKClthcHA6aGVhbHRoY2hlY2tdCmJhY2tlbmRzID0gZGlzYWJsZV9ieV9maWxlCmRpc2FibGVfYnlfZmlsZV9wYXRoID0gL2V0Yy9iYXJiaWNhbi9oZWFsdGhjaGVja19kaXNhYmxlCnBhc3RlLmFwcF9mYWN0b3J5ID0gb3Nsb19taWRkbGV3YXJlOkhlYWx0aGNoZWNrLmFwcF9mYWN0b3J5CgpbYXBwOnZlcnNpb25hcHBdCnBhc3RlLmFwcF9mYWN0b3J5ID0gYmFyYmljYW4uYXBpLmFwcDpjcmVhdGVfdmVyc2lvbl9hcHAKCltjb21wb3NpdGU6bWFpbl0KLyA9IGJhcmJpY2FuX3ZlcnNpb24KL2hlYWx0aGNoZWNrID0gaGVhbHRoY2hlY2sKL3YxID0gYmFyYmljYW4tYXBpLWtleXN0b25lCnVzZSA9IGVnZzpQYXN0ZSN1cmxtYXAKCltmaWx0ZXI6YXV0aHRva2VuXQpwYXN0ZS5maWx0ZXJfZmFjdG9yeSA9IGtleXN0b25lbWlkZGxld2FyZS5hdXRoX3Rva2VuOmZpbHRlcl9mYWN0b3J5CgpbZmlsdGVyOmNvbnRleHRdCnBhc3RlLmZpbHRlcl9mYWN0b3J5ID0gYmFyYmljYW4uYXBpLm1pZGRsZXdhcmUuY29udGV4dDpDb250ZXh0TWlkZGxld2FyZS5mYWN0b3J5CgpbZmlsdGVyOmNvcnNdCm9zbG9fY29uZmlnX3Byb2plY3QgPSBiYXJiaWNhbgpwYXN0ZS5maWx0ZXJfZmFjdG9yeSA9IG9zbG9fbWlkZGxld2FyZS5jb3JzOmZpbHRlcl9mYWN0b3J5CgpbZmlsdGVyOmh0dHBfcHJveHlfdG9fd3NnaV0KcGFzdGUuZmlsdGVyX2ZhY3RvcnkgPSBvc2xvX21pZGRsZXdhcmU6SFRUUFByb3h5VG9XU0dJLmZhY3RvcnkKCltmaWx0ZXI6bWljcm92ZXJzaW9uXQpwYXN0ZS5maWx0ZXJfZmFjdG9yeSA9IGJhcmJpY2FuLmFwaS5taWRkbGV3YXJlLm1pY3JvdmVyc2lvbjpNaWNyb3ZlcnNpb25NaWRkbGV3YXJlLmZhY3RvcnkKCltwaXBlbGluZTpiYXJiaWNhbi1hcGkta2V5c3RvbmVdCnBpcGVsaW5lID0gY29ycyBodHRwX3Byb3h5X3RvX3dzZ2kgYXV0aHRva2VuIGNvbnRleHQgbWljcm92ZXJzaW9uIGFwaWFwcAoKW3BpcGVsaW5lOmJhcmJpY2FuX3ZlcnNpb25dCnBpcGVsaW5lID0gY29ycyBodHRwX3Byb3h5X3RvX3dzZ2kgbWljcm92ZXJzaW9uIHZlcnNpb25hcHAK
  barbican.conf: W0RFRkFVTFRdCmRiX2F1dG9fY3JlYXRlID0gZmFsc2UKaG9zdF9ocmVmID0gaHR0cDovL21hbmFnZWQuYXBwcy5zdmMuY2x1c3Rlci5sb2NhbDo5MzExCgpbZGF0YWJhc2VdCmNvbm5lY3Rpb24gPSBteXNxbCtweW15c3FsOi8vcGxhY2Vob2xkZXIKY29ubmVjdGlvbl9yZWN5Y2xlX3RpbWUgPSA2MDAKbWF4X3JldHJpZXMgPSAtMQoKW2tleXN0b25lX2F1dGh0b2tlbl0KYXV0aF90eXBlID0gcGFzc3dvcmQKYXV0aF91cmwgPSBodHRwczovL2tleXN0b25lLmV4YW1wbGUuY29tL3YzCm1lbWNhY2hlZF9zZXJ2ZXJzID0gbWVtY2FjaGVkOjExMjExCnByb2plY3RfZG9tYWluX25hbWUgPSBEZWZhdWx0CnByb2plY3RfbmFtZSA9IHNlcnZpY2UKdXNlcl9kb21haW5fbmFtZSA9IERlZmF1bHQKdXNlcm5hbWUgPSBiYXJiaWNhbgp3d3dfYXV0aGVudGljYXRlX3VyaSA9IGh0dHBzOi8va2V5c3RvbmUuZXhhbXBsZS5jb20vdjMKCltxdWV1ZV0KZW5hYmxlID0gZmFsc2UKCltzZWNyZXRzdG9yZV0KZW5hYmxlX211bHRpcGxlX3NlY3JldF9zdG9yZXMgPSB0cnVlCnN0b3Jlc19sb29rdXBfc3VmZml4ID0gbWFuYWdlZAoKW3NlY3JldHN0b3JlOm1hbmFnZWRdCmdsb2JhbF9kZWZhdWx0ID0gVHJ1ZQpzZWNyZXRfc3RvcmVfcGx1Z2luID0gdmF1bHRfcGx1Z2luCgpbdmF1bHRfcGx1Z2luXQphcHByb2xlX3JvbGVfaWQgPSB0aGUtcm9sZS1pZAprdl9tb3VudHBvaW50ID0gYmFyYmljYW4Kc3NsX2NhX2NydF9maWxlID0gL2V0Yy9iYXJiaWNhbi1zZWNyZXQtc3RvcmUtY2EvY2EuY3J0CnVzZV9zc2wgPSB0cnVlCnZhdWx0X3VybCA9IGh0dHBzOi8vYmFvLmFwcHMuc3ZjOjgyMDAK
immutable: true
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
    cobaltcore.c5c3.io/config-base: managed-config
  name: managed-config-1cf876e6
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 5ad291eb-661f-5f41-9719-383769b33806
type: Opaque
---
apiVersion: v1
data:
  connection: bXlzcWwrcHlteXNxbDovL21hbmFnZWQ6cCU0MHNzJTJGd29yZCUyNEBtYXJpYWRiLmFwcHMuc3ZjOjMzMDYvYmFyYmljYW4/Y2hhcnNldD11dGY4
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-db-connection
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 5211cef6-eb2c-583b-858a-cc71d73f3307
type: Opaque
---
apiVersion: v1
data:
  connection: bXlzcWwrcHlteXNxbDovL21hbmFnZWQ6cCU0MHNzJTJGd29yZCUyNEBtYXJpYWRiLmFwcHMuc3ZjOjMzMDYvYmFyYmljYW4/Y2hhcnNldD11dGY4
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-db-sync-connection
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 165e034f-979c-5825-9be7-bab425a66b51
type: Opaque
---
apiVersion: v1
data:
  password: dGhlIFwka2V5c3RvbmUgcGFzc3dvcmQ=
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-keystone-password
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 982dc13a-a843-597a-a4eb-eaa6783741b4
type: Opaque
---
apiVersion: v1
data:
  secret-id: YWYxMTcxOTEtOGQ2MC00ZDVkLTk1MTItN2M5YzIzYmJiMWRl
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-store-secret-id
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: bee8b7f9-daca-56b1-b934-41ce26bdd33f
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 9a06f37c1db601ff
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: a5c2835b-2f9f-539b-82fe-05bfca245514
spec:
  ports:
  - name: barbican-api
    port: 9311
    protocol: TCP
    targetPort: 9311
  selector:
    app.kubernetes.io/component: api
    app.kubernetes.io/instance: full
    app.kubernetes.io/name: barbican
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    sutler.dev/applied: 183f27d4b1153fa4
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 91623381-33a4-5e7c-a49b-f6e34caa15a0
spec:
  ports:
  - name: barbican-api
    port: 9311
    protocol: TCP
    targetPort: 9311
  selector:
    app.kubernetes.io/component: api
    app.kubernetes.io/instance: managed
    app.kubernetes.io/name: barbican
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: User
metadata:
  annotations:
    sutler.dev/applied: 8e13960e8677ba1d
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: af694ff8-7397-541f-8589-a8d8c55e10b0
spec:
  cleanupPolicy: Skip
  mariaDbRef:
    name: mariadb
  maxUserConnections: 10
  passwordSecretKeyRef:
    key: password
    name: db
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    status: 'True'
    type: Ready
