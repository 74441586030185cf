apiVersion: v1
kind: Service
{{ include "sutler.metadata" (dict "root" . "name" "sutler-metrics") }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  # The metrics of an unready pod are the ones that tell why.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/part-of: sutler
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
{{- with .Values.monitoring }}
{{- if .serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "sutler.metadata" (dict "root" $ "name" "sutler") }}
  {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/part-of: sutler, app.kubernetes.io/component: metrics}
  endpoints:
    # The label `namespace` is that of the resource, not of the pod.
    - {port: metrics, honorLabels: true}
{{- end }}
{{- if .alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "sutler.metadata" (dict "root" $ "name" "sutler") }}
  {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- $.Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .dashboard }}
---
apiVersion: v1
kind: ConfigMap
{{ include "sutler.metadata" (dict "root" $ "name" "sutler-dashboard") }}
  {{- merge (dict) .labels (dict "grafana_dashboard" "1") | toYaml | nindent 4 }}
data:
  sutler.json: {{ $.Files.Get "files/dashboard.json" | quote }}
{{- end }}
{{- end }}
