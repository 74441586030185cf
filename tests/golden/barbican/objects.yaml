# Written by `./dev golden`. See tests/golden/README.md.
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
    behavior:
      scaleDown:
        selectPolicy: Min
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
    batchPauseMilliseconds: 0
    batchSize: 500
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
  - BarbicanAPIReady=False EndpointNotReady
  - DBCleanReady=True DBCleanScheduled
  - DBIndexReady=True DBIndexed
  - DatabaseReady=True DatabaseSynced
  - DeploymentReady=False WaitingForDeployment
  - ExtraConfigHealthy=True NoOwnedKeysOverridden
  - HPAReady=True HPAReady
  - HTTPRouteReady=False HTTPRouteNotAccepted
  - NetworkPolicyReady=True NetworkPolicyReady
  - Ready=False NotAllReady
  - Reconciling=True NotAllReady
  - SecretStoresReady=True AllStoresProjected
  - SecretsReady=True SecretsAvailable
  - VPAReady=True VPANotRequired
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
  deployment:
    nodeSelector:
      pool: keys
    tolerations:
    - key: keys
      operator: Exists
    verticalAutoscaling:
      maxAllowed:
        memory: 1Gi
      minAllowed:
        cpu: 50m
      minReplicas: 2
      updateMode: Initial
  image:
    repository: registry.example.com/barbican
    tag: '2025.2'
  jobs:
    nodeSelector: {}
    resources:
      requests:
        cpu: 70m
  keystoneEndpoint: https://keystone.example.com/v3
  openStackRelease: '2025.2'
  podDisruptionBudget:
    minAvailable: 50%
  serviceUser:
    secretRef:
      name: keystone
status:
  attachedSecretStores:
  - managed
  conditions:
  - BarbicanAPIReady=False EndpointNotReady
  - DBCleanReady=True DBCleanScheduled
  - DBIndexReady=True DBIndexed
  - DatabaseReady=True DatabaseSynced
  - DeploymentReady=False WaitingForDeployment
  - ExtraConfigHealthy=True NoOwnedKeysOverridden
  - HPAReady=True HPANotRequired
  - HTTPRouteReady=True HTTPRouteNotRequired
  - NetworkPolicyReady=True NetworkPolicyNotRequired
  - Ready=False NotAllReady
  - Reconciling=True NotAllReady
  - SecretStoresReady=True AllStoresProjected
  - SecretsReady=True SecretsAvailable
  - VPAReady=True VPAReady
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
  finalizers:
  - sutler.dev/secret-ids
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
  - ConfigProjected=True ConfigProjected
  - CredentialsReady=True CredentialsAvailable
  - Ready=True AllReady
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
  finalizers:
  - sutler.dev/secret-ids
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
  - ConfigProjected=True ConfigProjected
  - CredentialsReady=True CredentialsAvailable
  - ProvisioningReady=True Provisioned
  - Ready=True AllReady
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
    sutler.dev/applied: 5b2013a63218e790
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
            - python3
            - -c
            - |
              import os, subprocess, sys

              split = sys.argv.index("--")
              command, optional = sys.argv[1:split], sys.argv[split + 1 :]
              known = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True).stdout.split()
              missing = [flag.partition("=")[0] for flag in optional if flag.partition("=")[0] not in known]
              if missing:
                  with open("/dev/termination-log", "w") as report:
                      report.write("the image does not support " + " ".join(missing))
              os.execvp(command[0], command + [flag for flag in optional if flag.partition("=")[0] in known])
            - barbican-manage
            - db
            - clean
            - --min-days
            - '180'
            - --soft-delete-expired-secrets
            - --
            - --batch-size=500
            - --batch-pause-ms=0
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
              secretName: full-config-9fed8b21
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
    sutler.dev/applied: d06cb39aa7841531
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
              requests:
                cpu: 70m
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
          tolerations:
          - key: keys
            operator: Exists
          volumes:
          - name: config
            secret:
              secretName: managed-config-1ad3e814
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
  - Ready=True
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    sutler.dev/accounts: 38fde1a34777d3df2b92853f3d0b381b3b55aad12f8dff1bf2b8b34529a9ed94,7ced327c795a17a397efaafacfd74018a365a5e9ac76b5778d1b02ba80236706,01a57590d5fb4e773e57ce726d7cdc8d39e078fb685b15680eb37f47ae8fd79c
    sutler.dev/applied: 4812cd71fc4e6e96
    sutler.dev/autoscaled: 'true'
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
    sutler.dev/timeouts: 'true'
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
        - name: OS_DATABASE__CONNECTION_PARAMETERS
          value: read_timeout=10&write_timeout=10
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
          secretName: full-config-9fed8b21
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
    sutler.dev/applied: 51448d197aacf6ea
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
    sutler.dev/timeouts: 'true'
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
        - name: OS_DATABASE__CONNECTION_PARAMETERS
          value: read_timeout=10&write_timeout=10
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
      nodeSelector:
        pool: keys
      securityContext:
        fsGroup: 42424
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 30
      tolerations:
      - key: keys
        operator: Exists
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
          secretName: managed-config-1ad3e814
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
  - Ready=True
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
    sutler.dev/applied: 05da112ae26b0e13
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
  behavior:
    scaleDown:
      selectPolicy: Min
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
    cobaltcore.c5c3.io/pod-spec-hash: e41e0cab7be64924c4f59d1c0d140522105c6b63f67872930c070d66f998751a
    sutler.dev/applied: b03543728d10a52d
    sutler.dev/indexes: 98c18dcfb0b84f3ad18d2a9bcea426b2559d073d8b2229e8bd4c433125534a71
    sutler.dev/owner: Barbican/apps/full/7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/component: db-index
    app.kubernetes.io/instance: full
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: full-db-index
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: 65a116eb-e5d7-5813-bd81-c021fc4ad32c
spec:
  backoffLimit: 4
  template:
    metadata:
      annotations:
        barbican.c5c3.io/db-connection-hash: 961840c93f44e2cb6c451776414df802adeb87777f3486a1e230da4cf1ab5c9f
      labels:
        app.kubernetes.io/component: db-index
        app.kubernetes.io/instance: full
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - python3
        - -c
        - |
          import os, sqlalchemy

          columns = ["project_id", "deleted", "created_at"]
          with sqlalchemy.create_engine(os.environ["OS_DATABASE__CONNECTION"]).begin() as database:
              for table in ("secrets", "orders", "containers"):
                  indexes = sqlalchemy.inspect(database).get_indexes(table)
                  if not any(index["column_names"][:3] == columns for index in indexes):
                      name = f"ix_{table}_project_deleted_created"
                      database.exec_driver_sql(f"CREATE INDEX {name} ON {table} ({', '.join(columns)})")
                      print("added", name)
        env:
        - name: OS_DATABASE__CONNECTION
          valueFrom:
            secretKeyRef:
              key: connection
              name: full-db-sync-connection
        image: registry.example.com/barbican:2025.2
        name: db-index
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
          secretName: full-config-9fed8b21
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
  - Complete=True
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    cobaltcore.c5c3.io/pod-spec-hash: 0fb704215b87bd99fdf0162d022a79bf2e4bd4c541dee9d13bab5bf4b817ef46
    sutler.dev/applied: f7858cc381a01c9e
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
          secretName: full-config-9fed8b21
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
  - Complete=True
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    cobaltcore.c5c3.io/pod-spec-hash: aedecc9c8404406057bddf2542377bb60eb4d3efca76645c8057b693c0bc5b33
    sutler.dev/applied: 055c94b56aef9ef4
    sutler.dev/indexes: 411461383d9e17ef3fb66f6702578620034d1b66a9cc204975eadbff30313fb3
    sutler.dev/owner: Barbican/apps/managed/233add49-d7fa-58b6-bbb1-b496c782717e
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    app.kubernetes.io/component: db-index
    app.kubernetes.io/instance: managed
    app.kubernetes.io/managed-by: barbican-operator
    app.kubernetes.io/name: barbican
  name: managed-db-index
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: dc5fb73f-38e4-5140-89e4-c431d6b4890d
spec:
  backoffLimit: 4
  template:
    metadata:
      annotations:
        barbican.c5c3.io/db-connection-hash: e73275ac0ee75fcccd0f18dcfa2e7a9de84fdf3e4aa3dc9ad329fe3680f4d546
      labels:
        app.kubernetes.io/component: db-index
        app.kubernetes.io/instance: managed
        app.kubernetes.io/managed-by: barbican-operator
        app.kubernetes.io/name: barbican
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - python3
        - -c
        - |
          import os, sqlalchemy

          columns = ["project_id", "deleted", "created_at"]
          with sqlalchemy.create_engine(os.environ["OS_DATABASE__CONNECTION"]).begin() as database:
              for table in ("secrets", "orders", "containers"):
                  indexes = sqlalchemy.inspect(database).get_indexes(table)
                  if not any(index["column_names"][:3] == columns for index in indexes):
                      name = f"ix_{table}_project_deleted_created"
                      database.exec_driver_sql(f"CREATE INDEX {name} ON {table} ({', '.join(columns)})")
                      print("added", name)
        env:
        - name: OS_DATABASE__CONNECTION
          valueFrom:
            secretKeyRef:
              key: connection
              name: managed-db-sync-connection
        image: registry.example.com/barbican:2025.2
        name: db-index
        resources:
          requests:
            cpu: 70m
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
      tolerations:
      - key: keys
        operator: Exists
      volumes:
      - name: config
        secret:
          secretName: managed-config-1ad3e814
      - emptyDir: {}
        name: tmp
status:
  conditions:
  - Complete=True
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    cobaltcore.c5c3.io/pod-spec-hash: b23ef7429a6fc8ca4a5d73c81fbc351d5f860248834fc69fadda1ad8f6756a21
    sutler.dev/applied: f068bdf8052d8a92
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
          requests:
            cpu: 70m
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
      tolerations:
      - key: keys
        operator: Exists
      volumes:
      - name: config
        secret:
          secretName: managed-config-1ad3e814
      - emptyDir: {}
        name: tmp
status:
  conditions:
  - Complete=True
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
  - Ready=True
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    sutler.dev/applied: 70420a768453b672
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
          kubernetes.io/metadata.name: gateways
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
  - Available=True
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
    sutler.dev/applied: 868eca23f8d7521a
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
  minAvailable: 50%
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
  role-id: the-role-id
  secret-id: the-secret-id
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
  ca.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBajCCAQ+gAwIBAgIUDYrt/j4vjPVwR7NvkYJY5sO420EwCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowETEPMA0GA1UEAwwGZ29sZGVuMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE
    DZDbAa0JmYLQXpkI3jLsp/+hRn1cMW4ZeqeJLAiKJdlgXxdmExVS5T0QHkVCbN/M
    iuPAwM5EAENcyYI5UhQQ46NFMEMwHQYDVR0OBBYEFMZ8etc8f2ZTk2scb0v3gY9T
    hlnjMBIGA1UdEwEB/wQIMAYBAf8CAQAwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49
    BAMCA0kAMEYCIQCWAJ6wjRi2zDw5ahk5hn+RPFzLEuFk+fk6T9TZp9VrdwIhAPzi
    hV4IOEOsyPbXqihJyejZWIBV7Qlgr+OWgpxg+0ZO
    -----END CERTIFICATE-----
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
  password: p@ss/word$
  username: barbican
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
  ca.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBajCCAQ+gAwIBAgIUDYrt/j4vjPVwR7NvkYJY5sO420EwCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowETEPMA0GA1UEAwwGZ29sZGVuMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE
    DZDbAa0JmYLQXpkI3jLsp/+hRn1cMW4ZeqeJLAiKJdlgXxdmExVS5T0QHkVCbN/M
    iuPAwM5EAENcyYI5UhQQ46NFMEMwHQYDVR0OBBYEFMZ8etc8f2ZTk2scb0v3gY9T
    hlnjMBIGA1UdEwEB/wQIMAYBAf8CAQAwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49
    BAMCA0kAMEYCIQCWAJ6wjRi2zDw5ahk5hn+RPFzLEuFk+fk6T9TZp9VrdwIhAPzi
    hV4IOEOsyPbXqihJyejZWIBV7Qlgr+OWgpxg+0ZO
    -----END CERTIFICATE-----
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBvDCCAWKgAwIBAgIUC8BKTDoHoRVatH1HA4QvvEQ62Z8wCgYIKoZIzj0EAwIw
    ETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw
    MFowEzERMA8GA1UEAwwIYmFyYmljYW4wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNC
    AATg9qOw4bdhJK7vhNrKxNkMA67ylIZpFjwW6bshaIcrbP7cGDVrMYK9uYTQ3yy9
    R5opuIs9FZHE7oV6tDF47z20o4GVMIGSMB0GA1UdDgQWBBQDUbHYj8GUC7PQa/+S
    YEJbyw0UjzAMBgNVHRMBAf8EAjAAMA4GA1UdDwEB/wQEAwIHgDAdBgNVHSUEFjAU
    BggrBgEFBQcDAQYIKwYBBQUHAwIwEwYDVR0RBAwwCoIIYmFyYmljYW4wHwYDVR0j
    BBgwFoAUxnx61zx/ZlOTaxxvS/eBj1OGWeMwCgYIKoZIzj0EAwIDSAAwRQIhANeJ
    cuK3c644XY9llzHaBgKeq4y/2Epu8Voe7afYVc+CAiBRT7NCxGbBHEhGxTRDupB+
    FxQYPfbkIqSabZy6uAoIRA==
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgJ/8yHpf3ockgdSL7
    Qs6YXtKODFvzXYeW8wThnmzf5MqhRANCAATg9qOw4bdhJK7vhNrKxNkMA67ylIZp
    FjwW6bshaIcrbP7cGDVrMYK9uYTQ3yy9R5opuIs9FZHE7oV6tDF47z20
    -----END PRIVATE KEY-----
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
  barbican-api-paste.ini: |
    [app:apiapp]
    paste.app_factory = barbican.api.app:create_main_app

    [app:healthcheck]
    backends = disable_by_file
    disable_by_file_path = /etc/barbican/healthcheck_disable
    paste.app_factory = oslo_middleware:Healthcheck.app_factory

    [app:versionapp]
    paste.app_factory = barbican.api.app:create_version_app

    [composite:main]
    / = barbican_version
    /healthcheck = healthcheck
    /v1 = barbican-api-keystone
    use = egg:Paste#urlmap

    [filter:audit]
    paste.filter_factory = audit:factory

    [filter:authtoken]
    paste.filter_factory = keystonemiddleware.auth_token:filter_factory

    [filter:context]
    paste.filter_factory = barbican.api.middleware.context:ContextMiddleware.factory

    [filter:cors]
    oslo_config_project = barbican
    paste.filter_factory = oslo_middleware.cors:filter_factory

    [filter:http_proxy_to_wsgi]
    paste.filter_factory = oslo_middleware:HTTPProxyToWSGI.factory

    [filter:microversion]
    paste.filter_factory = barbican.api.middleware.microversion:MicroversionMiddleware.factory

    [pipeline:barbican-api-keystone]
    pipeline = cors http_proxy_to_wsgi authtoken context microversion audit apiapp

    [pipeline:barbican_version]
    pipeline = cors http_proxy_to_wsgi microversion versionapp
  barbican.conf: |
    [DEFAULT]
    db_auto_create = false
    default_log_levels = keystoneauth=WARNING,keystonemiddleware=WARNING,root=INFO,sqlalchemy=WARNING,stevedore=WARNING,urllib3=WARNING
    host_href = https://keys.example.com
    use_json = true

    [database]
    connection = mysql+pymysql://placeholder
    connection_recycle_time = 600
    max_retries = -1

    [keystone_authtoken]
    auth_type = password
    auth_url = https://keystone.example.com/v3
    http_connect_timeout = 10
    memcached_servers = memcached.example.com:11211
    project_domain_name = Default
    project_name = service
    region_name = one
    user_domain_name = Default
    username = barbican
    www_authenticate_uri = https://public.example.com/v3

    [oslo_policy]
    policy_file = /etc/barbican/policy.yaml

    [queue]
    enable = false

    [quotas]
    quota_secrets = 1000

    [secretstore]
    enable_multiple_secret_stores = true
    stores_lookup_suffix = full

    [secretstore:full]
    global_default = True
    secret_store_plugin = vault_plugin

    [vault_plugin]
    approle_role_id = the-role-id
    kv_mountpoint = key-manager
    namespace = keys
    ssl_ca_crt_file = /etc/barbican-secret-store-ca/ca.crt
    use_ssl = true
    vault_url = https://bao.example.com:8200
  policy.yaml: |
    "orders:post": "role:admin"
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
  name: full-config-9fed8b21
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: full
    uid: 7bec2d2d-f1e4-57f4-8f7f-a2fdabfbaea9
  uid: cdc284aa-dc3f-5dab-8f70-73f56fcd9f33
type: Opaque
---
apiVersion: v1
data:
  connection: mysql+pymysql://barbican:p%40ss%2Fword%24@db.example.com:3306/barbican?charset=utf8&ssl_ca=/etc/barbican-db-tls/ca.crt&ssl_cert=/etc/barbican-db-tls/tls.crt&ssl_key=/etc/barbican-db-tls/tls.key&ssl_check_hostname=true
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
  connection: mysql+pymysql://barbican:p%40ss%2Fword%24@db.example.com:3306/barbican?charset=utf8&ssl_ca=/etc/barbican-db-tls/ca.crt&ssl_cert=/etc/barbican-db-tls/tls.crt&ssl_key=/etc/barbican-db-tls/tls.key&ssl_check_hostname=true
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
  password: the \$keystone password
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
  record: '{"database":"db.example.com:3306/barbican","installed":{"release":"2025.2","image":"registry.example.com/barbican:2025.2"},"store":{"url":"https://bao.example.com:8200","namespace":"keys","mount":"key-manager","roleId":"the-role-id","ca":"-----BEGIN CERTIFICATE-----\nMIIBajCCAQ+gAwIBAgIUDYrt/j4vjPVwR7NvkYJY5sO420EwCgYIKoZIzj0EAwIw\nETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw\nMFowETEPMA0GA1UEAwwGZ29sZGVuMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE\nDZDbAa0JmYLQXpkI3jLsp/+hRn1cMW4ZeqeJLAiKJdlgXxdmExVS5T0QHkVCbN/M\niuPAwM5EAENcyYI5UhQQ46NFMEMwHQYDVR0OBBYEFMZ8etc8f2ZTk2scb0v3gY9T\nhlnjMBIGA1UdEwEB/wQIMAYBAf8CAQAwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49\nBAMCA0kAMEYCIQCWAJ6wjRi2zDw5ahk5hn+RPFzLEuFk+fk6T9TZp9VrdwIhAPzi\nhV4IOEOsyPbXqihJyejZWIBV7Qlgr+OWgpxg+0ZO\n-----END CERTIFICATE-----\n"}}'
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
  name: full-record
  namespace: apps
  uid: f27904e9-1f4e-5153-a2e4-3067b89faea5
type: Opaque
---
apiVersion: v1
data:
  secret-id: the-secret-id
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
  password: the $keystone password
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
  role-id: the-role-id
  secret-id: af117191-8d60-4d5d-9512-7c9c23bbb1de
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
  barbican-api-paste.ini: |
    [app:apiapp]
    paste.app_factory = barbican.api.app:create_main_app

    [app:healthcheck]
    backends = disable_by_file
    disable_by_file_path = /etc/barbican/healthcheck_disable
    paste.app_factory = oslo_middleware:Healthcheck.app_factory

    [app:versionapp]
    paste.app_factory = barbican.api.app:create_version_app

    [composite:main]
    / = barbican_version
    /healthcheck = healthcheck
    /v1 = barbican-api-keystone
    use = egg:Paste#urlmap

    [filter:authtoken]
    paste.filter_factory = keystonemiddleware.auth_token:filter_factory

    [filter:context]
    paste.filter_factory = barbican.api.middleware.context:ContextMiddleware.factory

    [filter:cors]
    oslo_config_project = barbican
    paste.filter_factory = oslo_middleware.cors:filter_factory

    [filter:http_proxy_to_wsgi]
    paste.filter_factory = oslo_middleware:HTTPProxyToWSGI.factory

    [filter:microversion]
    paste.filter_factory = barbican.api.middleware.microversion:MicroversionMiddleware.factory

    [pipeline:barbican-api-keystone]
    pipeline = cors http_proxy_to_wsgi authtoken context microversion apiapp

    [pipeline:barbican_version]
    pipeline = cors http_proxy_to_wsgi microversion versionapp
  barbican.conf: |
    [DEFAULT]
    db_auto_create = false
    host_href = http://managed.apps.svc.cluster.local:9311

    [database]
    connection = mysql+pymysql://placeholder
    connection_recycle_time = 600
    max_retries = -1

    [keystone_authtoken]
    auth_type = password
    auth_url = https://keystone.example.com/v3
    http_connect_timeout = 10
    memcached_servers = memcached:11211
    project_domain_name = Default
    project_name = service
    user_domain_name = Default
    username = barbican
    www_authenticate_uri = https://keystone.example.com/v3

    [queue]
    enable = false

    [secretstore]
    enable_multiple_secret_stores = true
    stores_lookup_suffix = managed

    [secretstore:managed]
    global_default = True
    secret_store_plugin = vault_plugin

    [vault_plugin]
    approle_role_id = the-role-id
    kv_mountpoint = barbican
    ssl_ca_crt_file = /etc/barbican-secret-store-ca/ca.crt
    use_ssl = true
    vault_url = https://bao.apps.svc:8200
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
  name: managed-config-1ad3e814
  namespace: apps
  ownerReferences:
  - apiVersion: barbican.openstack.c5c3.io/v1alpha1
    controller: true
    kind: Barbican
    name: managed
    uid: 233add49-d7fa-58b6-bbb1-b496c782717e
  uid: 5ef4cdf8-7363-5896-a108-240de9186b31
type: Opaque
---
apiVersion: v1
data:
  connection: mysql+pymysql://managed:p%40ss%2Fword%24@mariadb.apps.svc:3306/barbican?charset=utf8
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
  connection: mysql+pymysql://managed:p%40ss%2Fword%24@mariadb.apps.svc:3306/barbican?charset=utf8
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
  password: the \$keystone password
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
  record: '{"database":"mariadb.apps.svc:3306/barbican","installed":{"release":"2025.2","image":"registry.example.com/barbican:2025.2"},"store":{"url":"https://bao.apps.svc:8200","mount":"barbican","roleId":"the-role-id","ca":"-----BEGIN CERTIFICATE-----\nMIIBajCCAQ+gAwIBAgIUDYrt/j4vjPVwR7NvkYJY5sO420EwCgYIKoZIzj0EAwIw\nETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw\nMFowETEPMA0GA1UEAwwGZ29sZGVuMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE\nDZDbAa0JmYLQXpkI3jLsp/+hRn1cMW4ZeqeJLAiKJdlgXxdmExVS5T0QHkVCbN/M\niuPAwM5EAENcyYI5UhQQ46NFMEMwHQYDVR0OBBYEFMZ8etc8f2ZTk2scb0v3gY9T\nhlnjMBIGA1UdEwEB/wQIMAYBAf8CAQAwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49\nBAMCA0kAMEYCIQCWAJ6wjRi2zDw5ahk5hn+RPFzLEuFk+fk6T9TZp9VrdwIhAPzi\nhV4IOEOsyPbXqihJyejZWIBV7Qlgr+OWgpxg+0ZO\n-----END CERTIFICATE-----\n","mintedBy":"36c81406-141a-5584-a3fc-74c26dea64ab"}}'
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
  name: managed-record
  namespace: apps
  uid: 92d3b761-b39f-57db-ab3d-47fecf7c1237
type: Opaque
---
apiVersion: v1
data:
  secret-id: af117191-8d60-4d5d-9512-7c9c23bbb1de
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
data:
  record: '{"namespace":"apps","instance":"bao","url":"https://bao.apps.svc:8200","ca":"-----BEGIN CERTIFICATE-----\nMIIBajCCAQ+gAwIBAgIUDYrt/j4vjPVwR7NvkYJY5sO420EwCgYIKoZIzj0EAwIw\nETEPMA0GA1UEAwwGZ29sZGVuMB4XDTI1MTIzMTIzNTUwMFoXDTM1MTIzMDAwMDAw\nMFowETEPMA0GA1UEAwwGZ29sZGVuMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE\nDZDbAa0JmYLQXpkI3jLsp/+hRn1cMW4ZeqeJLAiKJdlgXxdmExVS5T0QHkVCbN/M\niuPAwM5EAENcyYI5UhQQ46NFMEMwHQYDVR0OBBYEFMZ8etc8f2ZTk2scb0v3gY9T\nhlnjMBIGA1UdEwEB/wQIMAYBAf8CAQAwDgYDVR0PAQH/BAQDAgGGMAoGCCqGSM49\nBAMCA0kAMEYCIQCWAJ6wjRi2zDw5ahk5hn+RPFzLEuFk+fk6T9TZp9VrdwIhAPzi\nhV4IOEOsyPbXqihJyejZWIBV7Qlgr+OWgpxg+0ZO\n-----END CERTIFICATE-----\n","accessors":["bee46991-88b2-4221-9d83-4dacb93f2b04","5618cb71-665e-40eb-8378-be87f024a0b2"],"expiresAt":"2026-01-31T00:01:00Z","token":"a-token","renewsAt":"2026-01-17T00:00:00Z","uid":"1b140a3b-437d-5a6e-b02f-67efbb508995"}'
kind: Secret
metadata:
  annotations:
    sutler.dev/owner: BarbicanSecretStore/apps/managed/36c81406-141a-5584-a3fc-74c26dea64ab
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  labels:
    sutler.dev/secret-ids: in-use
  name: barbican-store-972575c5718d6186e6e8
  namespace: sutler-system
  uid: 1b140a3b-437d-5a6e-b02f-67efbb508995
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
  - Ready=True
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  annotations:
    sutler.dev/applied: eab5bd0553fd9627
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
  uid: 3cd531c4-ce5b-5806-bd01-226df361c868
spec:
  resourcePolicy:
    containerPolicies:
    - containerName: '*'
      controlledResources:
      - cpu
      - memory
      controlledValues: RequestsOnly
      maxAllowed:
        memory: 1Gi
      minAllowed:
        cpu: 50m
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: managed
  updatePolicy:
    minReplicas: 2
    updateMode: Initial
