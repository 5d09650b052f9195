{{- $role := dict "root" . "role" "aggregator" }}
# It needs no volume, only a steady name: with that, a restarted pod gets its partitions back at once.
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "corewarden.metadata" $role | nindent 2 }}
spec:
  replicas: {{ .Values.aggregator.replicas }}
  {{- include "corewarden.statefulSpec" $role | nindent 2 }}
