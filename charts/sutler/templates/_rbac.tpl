{{/* A Role, or without .namespace a ClusterRole. Takes name, rules, and optionally service and labels. */}}
{{- define "sutler.role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if not .namespace }}Cluster{{ end }}Role
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "sutler.labels" . | nindent 4 }}
    {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
rules: {{- toYaml .rules | nindent 2 }}
{{- end }}

{{/* Binds the role .name to .account of the namespace .home. With .clusterRole, that role is a ClusterRole. */}}
{{- define "sutler.binding" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if not .namespace }}Cluster{{ end }}RoleBinding
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "sutler.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ if or .clusterRole (not .namespace) }}Cluster{{ end }}Role
  name: {{ .name }}
subjects:
  - {kind: ServiceAccount, namespace: {{ quote .home }}, name: {{ .account }}}
{{- end }}

{{/* Both of the above, unless there are no rules. */}}
{{- define "sutler.grant" }}
{{- if .rules }}{{ include "sutler.role" . }}{{ include "sutler.binding" . }}{{ end }}
{{- end }}
