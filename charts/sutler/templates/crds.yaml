{{- if .Values.crds.install }}
{{- range include "sutler.services" . | fromJson }}
{{- range .kinds }}
---
{{ $.Files.Get (printf "files/crds/%s.yaml" .) }}
{{- end }}
{{- end }}
{{- end }}
