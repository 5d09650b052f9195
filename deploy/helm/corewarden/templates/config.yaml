apiVersion: v1
kind: ConfigMap
metadata: {{- include "corewarden.metadata" (dict "root" .) | nindent 2 }}
data:
  corewarden.yaml: |
    {{- include "corewarden.config" . | nindent 4 }}
