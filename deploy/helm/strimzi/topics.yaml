# The topics of the cluster "default", as Corewarden would make them. Retention is yours to change: see docs/bus.md.
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.decisions
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 7776000000
    retention.bytes: 1073741824
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.outcomes
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 7776000000
    retention.bytes: 1073741824
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.node-usage
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 12
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 604800000
    retention.bytes: 536870912
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.job-usage
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 12
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 2592000000
    retention.bytes: 536870912
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.user-usage
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 12
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 7776000000
    retention.bytes: 134217728
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.proposals
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 86400000
    retention.bytes: 67108864
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.samples
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 12
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 86400000
    retention.bytes: 536870912
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.allocations
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 12
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 86400000
    retention.bytes: 134217728
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.cluster-state
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: compact,delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 86400000
    retention.bytes: 1073741824
    max.compaction.lag.ms: 3600000
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.control
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: compact
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    max.compaction.lag.ms: 3600000
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.engine-state
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: compact
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    max.compaction.lag.ms: 3600000
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.shares
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 7776000000
    retention.bytes: 536870912
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.interventions
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 7776000000
    retention.bytes: 67108864
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: corewarden.default.dead-letters
  labels: {strimzi.io/cluster: bus}
spec:
  partitions: 1
  replicas: 3
  config:
    cleanup.policy: delete
    message.timestamp.type: LogAppendTime
    max.message.bytes: 1048576
    segment.bytes: 33554432
    segment.ms: 86400000
    retention.ms: 1209600000
    retention.bytes: 67108864
