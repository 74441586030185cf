image:
  repository: sutler
  # Defaults to the chart's appVersion. A digest takes precedence.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in the release's namespace.
  pullSecrets: []

crds:
  # The CRDs are upgraded with the chart, and stay when it is removed.
  install: true

# If not empty, Sutler has rights only in these namespaces, its own and those under s3.
watchNamespaces: []

# The kubelets' clusterDomain, which ends the full names of Services.
clusterDomain: cluster.local

# Gives each service its own Deployment and ServiceAccount.
separateDeployments: false

# A service that is switched off gets no CRDs and no rights.
nats:
  enabled: true
s3:
  enabled: true
  # Holds the S3 Secrets and nothing else, since the proxy reads all of it. It stays when the chart is removed.
  secretsNamespace: sutler-s3
  createNamespace: true
  # Where an S3Backend's admin Secret may lie, besides the release's namespace.
  adminNamespaces: []
qdrant:
  enabled: true
barbican:
  enabled: true
  # The OpenBaoClusters of managed stores, as {namespace, name}. Sutler may create tokens for their
  # ServiceAccounts NAME-provisioner, and for no others.
  openBaoInstances: []
# Restarts the workloads that ask for it when their credentials rotate.
workloads:
  enabled: true

operator:
  # One leads, and the others stand by.
  replicas: 2
  logLevel: info
  # More flags for `sutler run`.
  extraArgs: []
  extraEnv: []
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 1Gi}
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# The S3 proxy, which runs when s3.enabled is true.
proxy:
  replicas: 2
  # The endpoint that applications find in their Secrets. Defaults to the proxy's Service.
  url: ""
  # A kubernetes.io/tls Secret in the release's namespace. With it the proxy serves HTTPS.
  tlsSecret: ""
  service:
    type: ClusterIP
    annotations: {}
  # More flags for `sutler proxy`.
  extraArgs: []
  extraEnv: []
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 512Mi}
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# The user of Sutler's own pods. Null leaves it to the platform, as OpenShift requires, and does the same for
# the pods of NATS, Qdrant and Barbican.
runAsUser: 65532

webhook:
  # Checks Barbican's rules that need a second object at admission. Without it they show in conditions.
  enabled: true

rbac:
  # Adds Sutler's kinds to the roles view, edit and admin.
  aggregate: true

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach the metrics. Empty admits the release's namespace, the namespace
  # monitoring, and namespaces with the label `metrics: enabled`.
  metricsFrom: []
  # NetworkPolicy peers that may reach the S3 port. Empty admits all.
  proxyFrom: []

monitoring:
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor: false
  alerts: false
  # A ConfigMap labelled for Grafana's dashboard sidecar.
  dashboard: false
  # Added to all three, for the selectors of your Prometheus.
  labels: {}
