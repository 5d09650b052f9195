{{- if not .Values.kafka.bootstrapServers }}
{{- $role := dict "root" . "role" "broker" }}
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
  annotations: {{- toYaml .Values.broker.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.broker.service.type }}
  # The broker logs in to itself by its advertised name before it is ready.
  publishNotReadyAddresses: true
  selector: {{- include "corewarden.selector" $role | nindent 4 }}
  ports:
    - {name: kafka, port: 9092, targetPort: kafka}
{{- end }}
