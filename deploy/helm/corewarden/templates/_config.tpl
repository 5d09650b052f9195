{{/* corewarden.yaml: the site's own keys, and those that follow from the chart. */}}
{{- define "corewarden.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- $name := include "corewarden.name" . -}}

{{- $bus := dict "signing-secret-file" "/secrets/bus/signing-secret" -}}
{{- with .Values.kafka.bootstrapServers -}}
  {{- $_ := set $bus "bootstrap-servers" . -}}
  {{- $_ := set $bus "properties" (include "corewarden.kafkaProperties" $.Values.kafka | fromYaml) -}}
{{- else -}}
  {{- $_ := set $bus "listen" "0.0.0.0:9092" -}}
  {{- $_ := set $bus "advertise" (include "corewarden.advertise" $) -}}
  {{- $_ := set $bus "password-file" "/secrets/bus/password" -}}
  {{- $_ := set $bus "ca-file" "/secrets/bus/ca.crt" -}}
  {{- $_ := set $bus "certificate-file" "/secrets/bus/tls.crt" -}}
  {{- $_ := set $bus "key-file" "/secrets/bus/tls.key" -}}
{{- end -}}

{{- $service := printf "%s-console" $name -}}
{{- $names := list $service (printf "%s.%s.svc" $service .Release.Namespace) -}}
{{- $console := dict "names" (concat (dig "names" list ($config.console | default dict)) $names) -}}

{{- /* A folder in the volume, whose own root belongs to root. */ -}}
{{- $ours := dict "data-dir" "/var/lib/corewarden/data" "http" (dict "listen" "0.0.0.0:9470") "bus" $bus "console" $console -}}
{{- if .Values.executor.ssh.destination -}}
  {{- $_ := set $ours "executor" (dict "command-prefix" (include "corewarden.ssh" .Values.executor.ssh | fromYamlArray)) -}}
{{- end -}}
{{- mustMergeOverwrite $config $ours | toYaml -}}
{{- end }}

{{/* Kafka reads the login from its file, so that it is in no ConfigMap and no environment. */}}
{{- define "corewarden.kafkaProperties" -}}
{{- range $key, $value := .properties }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- if .loginSecrets }}
config.providers: dir
config.providers.dir.class: org.apache.kafka.common.config.provider.DirectoryConfigProvider
sasl.jaas.config: "${dir:/secrets/kafka:sasl.jaas.config}"
{{- end }}
{{- if .caSecret }}
ssl.truststore.type: PEM
ssl.truststore.location: /secrets/kafka-ca/ca.crt
{{- end }}
{{- end }}

{{- define "corewarden.ssh" -}}
- ssh
- -Fnone
- -T
- -p{{ .port }}
- -i/secrets/ssh/ssh-privatekey
- -oUserKnownHostsFile=/secrets/ssh/known_hosts
- -oStrictHostKeyChecking=yes
- -oBatchMode=yes
- -oConnectTimeout=10
- -oServerAliveInterval=10
- -oControlMaster=auto
- -oControlPath=/tmp/ssh-%C
- -oControlPersist=10m
- {{ .destination | quote }}
{{- end }}

{{/* The engine reloads its keys from the mounted file. Any other change must restart the pods. */}}
{{- define "corewarden.restartChecksum" -}}
{{- $config := include "corewarden.config" . | fromYaml -}}
{{- omit $config "policies" "rules" "proposals" "rails" "exemptions" | toJson | sha256sum -}}
{{- end }}
