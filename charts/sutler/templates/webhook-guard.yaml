{{- /*
The operator updates its webhook registration, to put its certificate authority there. With any other change
to it, an intruder could be sent what is written outside watchNamespaces. RBAC cannot name a field, so this does.
*/}}
{{- if and .Values.barbican.enabled .Values.webhook.enabled .Values.watchNamespaces }}
{{- $operator := printf "system:serviceaccount:%s:%s" .Release.Namespace (include "sutler.operatorOf" (list . "barbican")) }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: sutler-webhook-guard
  labels: {{- include "sutler.labels" (dict "service" "barbican") | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [admissionregistration.k8s.io]
        apiVersions: ["*"]
        resources: [validatingwebhookconfigurations]
        resourceNames: [sutler]
        operations: [UPDATE]
  matchConditions:
    - name: by-the-operator
      expression: request.userInfo.username == {{ squote $operator }}
  variables:
    - {name: before, expression: "dyn(oldObject).?webhooks.orValue([])"}
    - {name: after, expression: "dyn(object).?webhooks.orValue([])"}
  validations:
    # It goes over the fields that are there, so it also covers those that Kubernetes adds later.
    - expression: >-
        variables.after.map(hook, hook.name) == variables.before.map(hook, hook.name) &&
        variables.after.all(after, variables.before.exists(before,
          size(after) == size(before) &&
          after.all(field, field == 'clientConfig' || (field in before && after[field] == before[field])) &&
          after.clientConfig.all(field, field == 'caBundle' ||
            (field in before.clientConfig && after.clientConfig[field] == before.clientConfig[field]))))
      message: Sutler is confined to watchNamespaces, and may change only the caBundle of its webhooks
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: sutler-webhook-guard
  labels: {{- include "sutler.labels" (dict "service" "barbican") | nindent 4 }}
spec:
  policyName: sutler-webhook-guard
  validationActions: [Deny]
{{- end }}
