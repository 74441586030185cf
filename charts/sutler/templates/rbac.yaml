{{- range $service, $generated := include "sutler.services" . | fromJson }}
{{- $name := print "sutler-" $service }}
{{- $to := dict "service" $service "home" $.Release.Namespace "account" (include "sutler.operatorOf" (list $ $service)) }}

{{- /* The operator's own rights */}}
{{- $clusterRules := list }}
{{- range $generated.clusterRules }}
{{- if or $.Values.webhook.enabled (not (has "validatingwebhookconfigurations" .resources)) }}
{{- $clusterRules = append $clusterRules . }}
{{- end }}
{{- end }}
{{- include "sutler.grant" (merge (dict "name" (print $name "-cluster-scoped") "rules" $clusterRules) $to) }}
{{- include "sutler.grant" (merge (dict "name" (print $name "-home") "rules" $generated.homeRules "namespace" $to.home) $to) }}
{{- include "sutler.role" (dict "name" $name "rules" $generated.namespacedRules "service" $service) }}
{{- if not $.Values.watchNamespaces }}
{{- include "sutler.binding" (merge (dict "name" $name) $to) }}
{{- else }}
{{- $namespaces := append $.Values.watchNamespaces $to.home }}
{{- /* One process watches every kind in each of its namespaces. */}}
{{- if and $.Values.s3.enabled (eq $to.account (include "sutler.operatorOf" (list $ "s3"))) }}
{{- $namespaces = concat $namespaces (list $.Values.s3.secretsNamespace) $.Values.s3.adminNamespaces }}
{{- end }}
{{- range uniq $namespaces }}
{{- include "sutler.binding" (merge (dict "name" $name "namespace" . "clusterRole" true) $to) }}
{{- end }}
{{- end }}

{{- /* Roles for people. The one for owners is aggregated into nothing. */}}
{{- range $level, $rules := $generated.people }}
{{- $role := dict "name" (print $name "-" $level) "rules" $rules "service" $service }}
{{- if and $.Values.rbac.aggregate (ne $level "owner") }}
{{- $_ := set $role "labels" (dict (print "rbac.authorization.k8s.io/aggregate-to-" $level) "true") }}
{{- end }}
{{- include "sutler.role" $role }}
{{- end }}

{{- if eq $service "barbican" }}
{{- range $.Values.barbican.openBaoInstances }}
{{- $account := print .name "-provisioner" }}
{{- $rule := dict "apiGroups" (list "") "resources" (list "serviceaccounts/token") "verbs" (list "create") "resourceNames" (list $account) }}
{{- include "sutler.grant" (merge (dict "name" (print "sutler-token-" $account) "namespace" .namespace "rules" (list $rule)) $to) }}
{{- end }}
{{- end }}
{{- end }}
