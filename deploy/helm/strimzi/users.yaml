# An account for each role of the cluster "default", with the rights of docs/own-kafka.md and no more.
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: corewarden-aggregator
  labels: {strimzi.io/cluster: bus}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: corewarden.default., patternType: prefix}
        operations: [Describe, DescribeConfigs]
      - resource: {type: topic, name: corewarden.default.samples}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.allocations}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.node-usage}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.job-usage}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.user-usage}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.dead-letters}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.aggregator, patternType: prefix}
        operations: [Create, Read, Write, Delete]
      - resource: {type: group, name: corewarden.default.aggregator, patternType: prefix}
        operations: [Read]
      - resource: {type: transactionalId, name: corewarden.default.aggregator, patternType: prefix}
        operations: [Write]
---
# Whoever writes decisions can have jobs stopped.
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: corewarden-engine
  labels: {strimzi.io/cluster: bus}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: corewarden.default., patternType: prefix}
        operations: [Describe, DescribeConfigs]
      - resource: {type: topic, name: corewarden.default.node-usage}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.user-usage}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.cluster-state}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.outcomes}
        operations: [Read, Write]
      - resource: {type: topic, name: corewarden.default.control}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.engine-state}
        operations: [Read, Write]
      - resource: {type: topic, name: corewarden.default.proposals}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.decisions}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.shares}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.dead-letters}
        operations: [Write]
      - resource: {type: group, name: corewarden.default.engine, patternType: prefix}
        operations: [Read]
      - resource: {type: transactionalId, name: corewarden.default.engine, patternType: prefix}
        operations: [Write]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: corewarden-executor
  labels: {strimzi.io/cluster: bus}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: corewarden.default., patternType: prefix}
        operations: [Describe, DescribeConfigs]
      - resource: {type: topic, name: corewarden.default.decisions}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.outcomes}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.allocations}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.cluster-state}
        operations: [Write]
      - resource: {type: topic, name: corewarden.default.dead-letters}
        operations: [Write]
      - resource: {type: group, name: corewarden.default.executor, patternType: prefix}
        operations: [Read]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: corewarden-console
  labels: {strimzi.io/cluster: bus}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: corewarden.default., patternType: prefix}
        operations: [Describe, DescribeConfigs]
      - resource: {type: topic, name: corewarden.default.decisions}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.outcomes}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.node-usage}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.job-usage}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.user-usage}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.cluster-state}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.control}
        operations: [Read, Write]
      - resource: {type: topic, name: corewarden.default.engine-state}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.shares}
        operations: [Read]
      - resource: {type: topic, name: corewarden.default.interventions}
        operations: [Read, Write]
      - resource: {type: transactionalId, name: corewarden.default.steering-, patternType: prefix}
        operations: [Write]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: corewarden-agent
  labels: {strimzi.io/cluster: bus}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: corewarden.default.samples}
        operations: [Write]
