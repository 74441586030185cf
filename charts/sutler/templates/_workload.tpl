{{/*
What the operator and the proxy share: ServiceAccount, Deployment, disruption budget and NetworkPolicy.
Takes root, name, app, values, args, grace, ports (name to number), ingress, and optionally
service and tlsSecret.
*/}}
{{- define "sutler.workload" }}
{{- $all := .root.Values }}
{{- $selector := dict "app.kubernetes.io/name" .app "app.kubernetes.io/instance" .name }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "sutler.metadata" . }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "sutler.metadata" . }}
spec:
  replicas: {{ .values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 100%}
  selector:
    matchLabels: {{ toJson $selector }}
  template:
    metadata:
      labels: {{- merge (dict "app.kubernetes.io/part-of" "sutler") $selector .values.podLabels | toYaml | nindent 8 }}
      {{- with .values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ .name }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ .grace }}
      securityContext:
        runAsNonRoot: true
        {{- with $all.runAsUser }}
        runAsUser: {{ int . }}
        runAsGroup: {{ int . }}
        {{- end }}
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sutler
          image: {{ include "sutler.image" .root | quote }}
          imagePullPolicy: {{ $all.image.pullPolicy }}
          args: {{- concat .args .values.extraArgs | toYaml | nindent 12 }}
          {{- with .values.extraEnv }}
          env: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - {name: metrics, containerPort: 8080}
            {{- range $name, $port := .ports }}
            - {name: {{ $name }}, containerPort: {{ $port }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 3
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 20
            timeoutSeconds: 10
          resources: {{ toJson .values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if .tlsSecret }}
            - {name: tls, mountPath: /etc/sutler/tls, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 16Mi}}
        {{- with .tlsSecret }}
        - {name: tls, secret: {secretName: {{ quote . }}}}
        {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {{ toJson $selector }}}
      {{- with $all.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $key, $value := pick .values "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
{{- if gt (int .values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "sutler.metadata" . }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{ toJson $selector }}
{{- end }}
{{- if $all.networkPolicy.enabled }}
---
# Egress stays open: the resources name the servers, and those may be anywhere.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "sutler.metadata" . }}
spec:
  podSelector:
    matchLabels: {{ toJson $selector }}
  policyTypes: [Ingress]
  ingress:
    {{- range $port, $peers := merge (dict "metrics" (include "sutler.metricsPeers" .root | fromYamlArray)) .ingress }}
    - ports: [{port: {{ $port }}}]
      {{- with $peers }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
{{- end }}
{{- end }}

{{- define "sutler.metadata" -}}
metadata:
  name: {{ .name }}
  namespace: {{ quote .root.Release.Namespace }}
  labels: {{- include "sutler.labels" . | nindent 4 }}
{{- end }}
