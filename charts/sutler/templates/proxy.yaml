{{- if .Values.s3.enabled }}
{{- $secrets := .Values.s3.secretsNamespace }}
{{- if has $secrets (append .Values.watchNamespaces .Release.Namespace) }}
{{- fail (printf "s3.secretsNamespace: the proxy may read every Secret in %s, so name a namespace that is used for nothing else" $secrets) }}
{{- end }}
{{- if .Values.s3.createNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ quote $secrets }}
  labels: {{- include "sutler.labels" (dict "service" "s3") | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
{{- end }}

{{- $rules := (include "sutler.services" . | fromJson).s3.proxyRules }}
{{- include "sutler.grant" (dict "name" "sutler-s3-proxy" "namespace" $secrets "rules" $rules "service" "s3" "home" .Release.Namespace "account" "sutler-s3-proxy") }}

{{- $args := list "proxy" (print "--namespace=" $secrets) "--listen=:8090" "--health-address=:8080" }}
{{- if .Values.proxy.tlsSecret }}
{{- $args = concat $args (list "--tls-cert=/etc/sutler/tls/tls.crt" "--tls-key=/etc/sutler/tls/tls.key") }}
{{- end }}
{{- $workload := dict "root" . "name" "sutler-s3-proxy" "app" "sutler-s3-proxy" "service" "s3" "values" .Values.proxy "args" $args }}
{{- /* The grace period covers --drain-delay and --drain-timeout. */}}
{{- $_ := merge $workload (dict "grace" 40 "tlsSecret" .Values.proxy.tlsSecret "ports" (dict "s3" 8090) "ingress" (dict "s3" .Values.networkPolicy.proxyFrom)) }}
{{- include "sutler.workload" $workload }}
---
apiVersion: v1
kind: Service
{{ include "sutler.metadata" $workload }}
  {{- with .Values.proxy.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.proxy.service.type }}
  selector:
    app.kubernetes.io/name: sutler-s3-proxy
  ports:
    - {name: s3, port: 8090, targetPort: s3}
{{- end }}
