kafka:
  bootstrapServers: [bus-kafka-bootstrap:9093]
  caSecret: bus-cluster-ca-cert
  loginSecrets:
    aggregator: corewarden-aggregator
    engine: corewarden-engine
    executor: corewarden-executor
    console: corewarden-console
