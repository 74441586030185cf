{{- if and .Values.barbican.enabled .Values.webhook.enabled }}
apiVersion: v1
kind: Service
{{ include "sutler.metadata" (dict "root" . "name" "sutler-webhook" "service" "barbican") }}
spec:
  selector:
    app.kubernetes.io/name: sutler
    app.kubernetes.io/instance: {{ include "sutler.operatorOf" (list . "barbican") }}
  ports:
    - {name: webhook, port: 443, targetPort: webhook}
---
# The leader makes the certificate, and fills in caBundle.
{{- $registration := .Files.Get "files/webhook.yaml" | fromYaml }}
{{- $_ := merge $registration.metadata.labels (include "sutler.labels" (dict "service" "barbican") | fromYaml) }}
{{- range $webhook := $registration.webhooks }}
{{- $_ := set $webhook.clientConfig.service "namespace" $.Release.Namespace }}
{{- with $.Values.watchNamespaces }}
{{- $watched := dict "key" "kubernetes.io/metadata.name" "operator" "In" "values" (append . $.Release.Namespace) }}
{{- $_ := set $webhook "namespaceSelector" (dict "matchExpressions" (list $watched)) }}
{{- end }}
{{- end }}
{{ toYaml $registration }}
{{- end }}
