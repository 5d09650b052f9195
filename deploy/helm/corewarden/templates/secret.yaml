{{- if not .Values.existingSecret }}
{{- /* What an earlier install made is kept: the agents' credentials depend on it. */}}
{{- $old := lookup "v1" "Secret" .Release.Namespace (include "corewarden.name" .) }}
{{- $data := merge (dig "data" dict $old) (dict "signing-secret" (randAlphaNum 64 | b64enc)) }}
{{- $issuedFor := dig "metadata" "annotations" "corewarden.io/issued-for" "" $old }}
{{- if not .Values.kafka.bootstrapServers }}
  {{- $data = merge $data (dict "password" (randAlphaNum 64 | b64enc)) }}
  {{- if not (index $data "ca.key") }}
    {{- $new := genCA "Corewarden" 18250 }}
    {{- $data = merge (dict "ca.crt" (b64enc $new.Cert) "ca.key" (b64enc $new.Key)) $data }}
    {{- $issuedFor = "" }}
  {{- end }}
  {{- $host := include "corewarden.advertise" . }}
  {{- /* Anew in each calendar year, so that a site which upgrades now and then never sees it expire. */}}
  {{- $wanted := printf "%s in %s" $host (now | date "2006") }}
  {{- if ne $issuedFor $wanted }}
    {{- $ca := buildCustomCert (index $data "ca.crt") (index $data "ca.key") }}
    {{- $isAddress := regexMatch "^[0-9.]+$" $host }}
    {{- $addresses := concat (list "127.0.0.1") (ternary (list $host) list $isAddress) }}
    {{- $names := concat (list "localhost") (ternary list (list $host) $isAddress) }}
    {{- $broker := genSignedCert "Corewarden broker" $addresses $names 1825 $ca }}
    {{- $data = merge (dict "tls.crt" (b64enc $broker.Cert) "tls.key" (b64enc $broker.Key)) $data }}
    {{- $issuedFor = $wanted }}
  {{- end }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "corewarden.metadata" (dict "root" .) | nindent 2 }}
  annotations:
    # Like the volumes, it outlives an uninstall.
    helm.sh/resource-policy: keep
    corewarden.io/issued-for: {{ $issuedFor | quote }}
data: {{- toYaml $data | nindent 2 }}
{{- end }}
