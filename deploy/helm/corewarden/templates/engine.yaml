{{- $role := dict "root" . "role" "engine" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "corewarden.metadata" $role | nindent 2 }}
spec:
  replicas: 1
  # Two engines would fence each other in turn.
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "corewarden.selector" $role | nindent 6 }}
  template: {{- include "corewarden.pod" $role | nindent 4 }}
