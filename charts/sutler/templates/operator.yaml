{{- $operators := dict }}
{{- range $service, $_ := include "sutler.services" . | fromJson }}
{{- $name := include "sutler.operatorOf" (list $ $service) }}
{{- $_ := set $operators $name (append (get $operators $name | default list) $service) }}
{{- end }}

{{- range $name, $services := $operators }}
{{- $args := list "run" (print "--controllers=" (join "," $services)) (print "--namespace=" $.Release.Namespace) }}
{{- $args = concat $args (list (print "--lease-name=" $name) "--health-address=:8080" (print "--log-level=" $.Values.operator.logLevel)) }}
{{- $workload := dict "root" $ "name" $name "app" "sutler" "values" $.Values.operator "grace" 30 "ingress" dict }}
{{- with $.Values.watchNamespaces }}
{{- $args = append $args (print "--watch-namespaces=" (join "," .)) }}
{{- end }}
{{- with $.Values.clusterDomain }}
{{- $args = append $args (print "--cluster-domain=" .) }}
{{- end }}
{{- if not $.Values.runAsUser }}
{{- $args = append $args "--no-fixed-user-ids" }}
{{- end }}
{{- if has "s3" $services }}
{{- $url := printf "http%s://sutler-s3-proxy.%s.svc:8090" (empty $.Values.proxy.tlsSecret | ternary "" "s") $.Release.Namespace }}
{{- $args = append $args (print "--s3-namespace=" $.Values.s3.secretsNamespace) }}
{{- $args = append $args (print "--s3-proxy-url=" ($.Values.proxy.url | default $url)) }}
{{- range $.Values.s3.adminNamespaces }}{{ $args = append $args (print "--s3-admin-namespace=" .) }}{{ end }}
{{- end }}
{{- if and (has "barbican" $services) $.Values.webhook.enabled }}
{{- $args = append $args "--webhook-address=:9443" }}
{{- $workload = merge (dict "ports" (dict "webhook" 9443) "ingress" (dict "webhook" list)) $workload }}
{{- end }}
{{- include "sutler.workload" (set $workload "args" $args) }}
{{- end }}
