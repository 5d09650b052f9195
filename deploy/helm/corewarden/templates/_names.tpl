{{/* Short enough for a role's suffix, and for the hash that a StatefulSet puts in a label. */}}
{{- define "corewarden.name" -}}
{{- $name := contains "corewarden" .Release.Name | ternary .Release.Name (printf "%s-corewarden" .Release.Name) -}}
{{- $name | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{- define "corewarden.roles" -}}
{{ if not .Values.kafka.bootstrapServers }}broker {{ end }}aggregator engine executor console
{{- end }}

{{- define "corewarden.secret" -}}
{{ .Values.existingSecret | default (include "corewarden.name" .) }}
{{- end }}

{{- define "corewarden.advertise" -}}
{{ .Values.broker.advertise | default (printf "%s-broker.%s.svc" (include "corewarden.name" .) .Release.Namespace) }}
{{- end }}

{{/* The console does TLS itself, unless it is told that a proxy does. */}}
{{- define "corewarden.consoleScheme" -}}
{{ eq (dig "tls" "" (.Values.config.console | default dict)) "proxy" | ternary "http" "https" }}
{{- end }}

{{- define "corewarden.image" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end }}

{{/* These two take a dict of root and, for one role, role. */}}
{{- define "corewarden.selector" -}}
app.kubernetes.io/name: corewarden
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
{{- with .role }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "corewarden.labels" -}}
{{ include "corewarden.selector" . }}
app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{- define "corewarden.metadata" -}}
name: {{ include "corewarden.name" .root }}{{ with .role }}-{{ . }}{{ end }}{{ .suffix }}
namespace: {{ .namespace | default .root.Release.Namespace | quote }}
labels: {{- include "corewarden.labels" . | nindent 2 }}
{{- end }}
