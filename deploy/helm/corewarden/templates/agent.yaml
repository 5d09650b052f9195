{{- if .Values.agent.enabled }}
{{- $own := .Values.agent }}
{{- $role := dict "root" . "role" "agent" "namespace" $own.namespace }}
apiVersion: apps/v1
kind: DaemonSet
metadata: {{- include "corewarden.metadata" $role | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "corewarden.selector" $role | nindent 6 }}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 10%}
  template:
    metadata:
      labels:
        {{- merge (include "corewarden.labels" $role | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 8 }}
      annotations: {{- $own.podAnnotations | default dict | toYaml | nindent 8 }}
    spec:
      {{- include "corewarden.placement" $role | nindent 6 }}
      hostPID: true
      containers:
        - name: agent
          {{- include "corewarden.image" . | nindent 10 }}
          command: [corewarden]
          args:
            - agent
            - --credential=/secrets/agent/credential
            - --node=$(NODE_NAME)
            - --metrics=0.0.0.0:9471
            {{- with $own.args }}{{ toYaml . | nindent 12 }}{{ end }}
          env:
            - name: NODE_NAME
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
            - {name: COREWARDEN_AGENT_OPTS, value: {{ $own.javaOptions | default "" | quote }}}
            {{- with $own.env }}{{ toYaml . | nindent 12 }}{{ end }}
          securityContext:
            # Kubernetes gives capabilities to root alone.
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL], add: [SYS_PTRACE, DAC_READ_SEARCH]}
            seccompProfile: {type: RuntimeDefault}
            # The default profile hides the environment of processes outside the container.
            appArmorProfile: {type: Unconfined}
          resources: {{- toYaml $own.resources | nindent 12 }}
          ports:
            - {name: metrics, containerPort: 9471}
          livenessProbe:
            httpGet: {path: /metrics, port: metrics}
            initialDelaySeconds: 30
            periodSeconds: 60
            timeoutSeconds: 20
          volumeMounts:
            - {name: credential, mountPath: /secrets/agent, readOnly: true}
            - {name: passwd, mountPath: /etc/passwd, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- with $own.volumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: credential
          secret:
            secretName: {{ $own.credentialSecret | quote }}
            defaultMode: 256 # 0400
        - name: passwd
          hostPath: {path: /etc/passwd, type: File}
        - name: tmp
          emptyDir: {sizeLimit: 16Mi}
        {{- with $own.volumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
