{{- $role := dict "root" . "role" "console" }}
# The volume holds the tokens, and an index of the topics.
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "corewarden.metadata" $role | nindent 2 }}
spec:
  replicas: 1
  {{- include "corewarden.statefulSpec" $role | nindent 2 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "corewarden.metadata" $role | nindent 2 }}
  annotations: {{- toYaml .Values.console.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.console.service.type }}
  selector: {{- include "corewarden.selector" $role | nindent 4 }}
  ports:
    - {name: console, port: 9470, targetPort: http, appProtocol: {{ include "corewarden.consoleScheme" . }}}
