# Names every server pod, for the StatefulSets and for Prometheus, which must see one that is not ready too.
apiVersion: v1
kind: Service
metadata: {{- include "corewarden.metadata" (dict "root" .) | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "corewarden.selector" (dict "root" .) | nindent 4 }}
  ports:
    - {name: http, port: 9470, targetPort: http}
{{- if .Values.serviceMonitor.enabled }}
{{- $monitor := .Values.serviceMonitor }}
{{- $scheme := include "corewarden.consoleScheme" . }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge (include "corewarden.metadata" (dict "root" .) | fromYaml) (dict "labels" $monitor.labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "corewarden.selector" (dict "root" .) | nindent 6 }}
  endpoints:
    {{- range $action := list "drop" "keep" }}
    - port: http
      path: /q/metrics
      interval: {{ $monitor.interval }}
      {{- if and (eq $action "keep") (eq $scheme "https") }}
      scheme: https
      tlsConfig: {{- toYaml $monitor.consoleTlsConfig | nindent 8 }}
      {{- end }}
      relabelings:
        - {action: {{ $action }}, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], regex: console}
    {{- end }}
{{- if .Values.agent.enabled }}
{{- $agent := dict "root" . "role" "agent" "namespace" .Values.agent.namespace }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- merge (include "corewarden.metadata" $agent | fromYaml) (dict "labels" $monitor.labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "corewarden.selector" $agent | nindent 6 }}
  podMetricsEndpoints:
    - {port: metrics, interval: {{ $monitor.interval }}}
{{- end }}
{{- end }}
