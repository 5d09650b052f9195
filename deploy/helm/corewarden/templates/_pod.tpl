{{/* The pod of a server's role. All of these take a dict of root and role. */}}
{{- define "corewarden.pod" -}}
{{- $own := index .root.Values .role -}}
metadata:
  labels:
    {{- merge (include "corewarden.labels" . | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 4 }}
  annotations:
    {{- $checksum := dict "checksum/config" (include "corewarden.restartChecksum" .root) }}
    {{- merge $checksum ($own.podAnnotations | default dict) | toYaml | nindent 4 }}
spec:
  {{- include "corewarden.placement" . | nindent 2 }}
  securityContext: {{- toYaml .root.Values.podSecurityContext | nindent 4 }}
  terminationGracePeriodSeconds: 60
  {{- if eq .role "executor" }}
  # The pod's first process then reaps what ssh and the scheduler's commands leave behind.
  shareProcessNamespace: true
  {{- end }}
  containers:
    - name: {{ .role }}
      command: [corewarden]
      args: [server, --roles={{ .role }}]
      {{- include "corewarden.container" . | nindent 6 }}
      resources: {{- toYaml $own.resources | nindent 8 }}
      ports:
        - {name: http, containerPort: 9470}
        {{- if eq .role "broker" }}
        - {name: kafka, containerPort: 9092}
        {{- end }}
      {{- include "corewarden.probes" . | nindent 6 }}
    {{- if eq .role "executor" }}
    # It shares the journal, whose lock and heartbeat tell it whether an executor is alive.
    - name: watchdog
      command: [sh, -c]
      args:
        - |
          trap exit TERM
          while :; do
            sleep {{ int $own.watchdog.everySeconds }} & wait
            corewarden restore --if-dead-for={{ $own.watchdog.deadFor }}
          done
      {{- include "corewarden.container" . | nindent 6 }}
      resources: {{- toYaml $own.watchdog.resources | nindent 8 }}
    {{- end }}
  volumes:
    - name: config
      configMap: {name: {{ include "corewarden.name" .root }}}
    - name: tmp
      emptyDir: {sizeLimit: 256Mi}
    {{- if not $own.storage }}
    - name: data
      emptyDir: {sizeLimit: 1Gi}
    {{- end }}
    {{- range $volume, $secret := include "corewarden.secrets" . | fromYaml }}
    - name: {{ $volume }}
      secret:
        secretName: {{ $secret.name | quote }}
        defaultMode: 288 # 0440
        items:
          {{- range $secret.keys }}
          - {key: {{ . }}, path: {{ . }}}
          {{- end }}
    {{- end }}
    {{- with $own.volumes }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}

{{- define "corewarden.container" -}}
{{- $own := index .root.Values .role -}}
{{ include "corewarden.image" .root }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
env:
  - {name: COREWARDEN_JAVA_OPTS, value: {{ $own.javaOptions | default "" | quote }}}
  {{- with $own.env }}{{ toYaml . | nindent 2 }}{{ end }}
volumeMounts:
  - {name: config, mountPath: /etc/corewarden, readOnly: true}
  - {name: data, mountPath: /var/lib/corewarden}
  - {name: tmp, mountPath: /tmp}
  {{- range $volume, $_ := include "corewarden.secrets" . | fromYaml }}
  - {name: {{ $volume }}, mountPath: /secrets/{{ $volume }}, readOnly: true}
  {{- end }}
  {{- with $own.volumeMounts }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end }}

{{/* A role sees only the keys that it needs. The signing secret is for the aggregator, and for enroll. */}}
{{- define "corewarden.secrets" -}}
{{- $kafka := .root.Values.kafka -}}
{{- $keys := empty $kafka.bootstrapServers | ternary (list "password" "ca.crt") list -}}
{{- if eq .role "broker" }}{{ $keys = concat $keys (list "tls.crt" "tls.key") }}{{ end -}}
{{- if has .role (list "broker" "aggregator") }}{{ $keys = append $keys "signing-secret" }}{{ end -}}
{{- if $keys }}
bus: {name: {{ include "corewarden.secret" .root | quote }}, keys: {{ toJson $keys }}}
{{- end }}
{{- if and $kafka.bootstrapServers $kafka.loginSecrets }}
kafka: {name: {{ index $kafka.loginSecrets .role | quote }}, keys: [sasl.jaas.config]}
{{- end }}
{{- if and $kafka.bootstrapServers $kafka.caSecret }}
kafka-ca: {name: {{ $kafka.caSecret | quote }}, keys: [ca.crt]}
{{- end }}
{{- if and (eq .role "executor") .root.Values.executor.ssh.destination }}
ssh: {name: {{ .root.Values.executor.ssh.secret | quote }}, keys: [ssh-privatekey, known_hosts]}
{{- end }}
{{- end }}

{{- define "corewarden.probes" -}}
{{- $scheme := eq .role "console" | ternary (include "corewarden.consoleScheme" .root) "http" | upper -}}
startupProbe:
  httpGet: {path: /q/health/live, port: http, scheme: {{ $scheme }}}
  periodSeconds: 5
  timeoutSeconds: 5
  failureThreshold: 60
livenessProbe:
  httpGet: {path: /q/health/live, port: http, scheme: {{ $scheme }}}
  periodSeconds: 20
  timeoutSeconds: 10
  failureThreshold: 6
readinessProbe:
  httpGet: {path: /q/health/ready, port: http, scheme: {{ $scheme }}}
  periodSeconds: 10
  timeoutSeconds: 10
{{- end }}

{{/* What the agent's pod has in common with the others. */}}
{{- define "corewarden.placement" -}}
automountServiceAccountToken: false
enableServiceLinks: false
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- with pick (index .root.Values .role) "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* The spec of a StatefulSet, with a volume if the role has storage. */}}
{{- define "corewarden.statefulSpec" -}}
{{- $own := index .root.Values .role -}}
serviceName: {{ include "corewarden.name" .root }}
# Or a pod that is not ready would hold up the change that mends it.
podManagementPolicy: Parallel
selector:
  matchLabels: {{- include "corewarden.selector" . | nindent 4 }}
template: {{- include "corewarden.pod" . | nindent 2 }}
{{- with $own.storage }}
volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      {{- with .className }}
      storageClassName: {{ . | quote }}
      {{- end }}
      resources:
        requests: {storage: {{ .size | quote }}}
{{- end }}
{{- end }}
