{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $ours := include "corewarden.selector" (dict "root" .) | fromYaml }}
{{- range include "corewarden.roles" . | splitList " " }}
{{- $role := dict "root" $ "role" . }}
{{- $webFrom := concat $policy.metricsFrom (eq . "console" | ternary $policy.consoleFrom list) }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "corewarden.metadata" $role | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "corewarden.selector" $role | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    {{- /* A rule with no peers would admit everybody. */}}
    {{- with $webFrom }}
    - ports: [{port: http}]
      from: {{- toYaml . | nindent 8 }}
    {{- end }}
    {{- if eq . "broker" }}
    - ports: [{port: kafka}]
      from: {{- prepend $policy.busFrom (dict "podSelector" (dict "matchLabels" $ours)) | toYaml | nindent 8 }}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- if not $.Values.kafka.bootstrapServers }}
    # To any address, since the advertised name may be a load balancer's.
    - ports: [{port: 9092}]
    {{- end }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
