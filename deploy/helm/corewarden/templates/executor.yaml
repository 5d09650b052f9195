{{- $role := dict "root" . "role" "executor" }}
# A cluster has one executor, and the volume is its journal.
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "corewarden.metadata" $role | nindent 2 }}
spec:
  replicas: 1
  {{- include "corewarden.statefulSpec" $role | nindent 2 }}
