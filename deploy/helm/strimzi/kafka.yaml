# Three brokers with TLS, logins and ACLs, for Strimzi's v1 API. Apply this folder's kafka.yaml, topics.yaml and
# users.yaml in the release's namespace, and install the chart with its values.yaml.
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  labels: {strimzi.io/cluster: bus}
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 50Gi}
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: bus
spec:
  entityOperator: {topicOperator: {}, userOperator: {}}
  kafka:
    authorization: {type: simple}
    listeners:
      - {name: pods, port: 9093, type: internal, tls: true, authentication: {type: scram-sha-512}}
      - {name: agents, port: 9094, type: loadbalancer, tls: true, authentication: {type: scram-sha-512}}
    config:
      auto.create.topics.enable: false
      # With these, one broker may be lost.
      min.insync.replicas: 2
      default.replication.factor: 3
      offsets.topic.replication.factor: 3
      transaction.state.log.replication.factor: 3
      transaction.state.log.min.isr: 2
