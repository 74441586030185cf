{{/*
Names are fixed, since the CRDs and the webhook allow one Sutler in a cluster.
An object that only one service needs has the label sutler.dev/service, by which `sutler manifests` picks.
*/}}
{{- define "sutler.labels" -}}
app.kubernetes.io/part-of: sutler
{{- with .service }}
sutler.dev/service: {{ . }}
{{- end }}
{{- end }}

{{/* The services that are switched on, each with its entry in files/services.yaml. */}}
{{- define "sutler.services" -}}
{{- $enabled := dict }}
{{- range $name, $service := .Files.Get "files/services.yaml" | fromYaml }}
{{- if (get $.Values $name).enabled }}{{ $_ := set $enabled $name $service }}{{ end }}
{{- end }}
{{- if not $enabled }}{{ fail "every service is switched off; set one, such as nats.enabled, to true" }}{{ end }}
{{- toJson $enabled }}
{{- end }}

{{/* The name of the Deployment, ServiceAccount and Lease that run a service. Takes (list $ SERVICE). */}}
{{- define "sutler.operatorOf" -}}
{{- (first .).Values.separateDeployments | ternary (print "sutler-" (last .)) "sutler" }}
{{- end }}

{{- define "sutler.image" -}}
{{- with .Values.image }}
{{- .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end }}
{{- end }}

{{/* Who may read the metrics, which name every tenant's resources and buckets. */}}
{{- define "sutler.metricsPeers" -}}
{{- with .Values.networkPolicy.metricsFrom }}
{{- toYaml . }}
{{- else }}
- podSelector: {}
- namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
- namespaceSelector: {matchLabels: {metrics: enabled}}
{{- end }}
{{- end }}
