# See docs/kubernetes.md. The sizes suit a few hundred nodes; docs/performance.md has those for more.

image:
  # Build it from deploy/image/Containerfile, and push it to your own registry.
  repository: corewarden
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# corewarden.yaml. The chart adds data-dir, http and the bus's addresses and files. Quote "off", or Helm makes it false.
config:
  cluster: default
  scheduler: slurm

# A Secret of your own, in place of the one that the chart makes at its first install. Its keys are signing-secret and,
# for the embedded broker, password, ca.crt, tls.crt and tls.key. Needed wherever Helm only renders, as under Argo CD.
existingSecret: ""

# Your own Kafka. With no servers, the chart runs the embedded broker.
kafka:
  bootstrapServers: []
  # Those that are no secret.
  properties:
    security.protocol: SASL_SSL
    sasl.mechanism: SCRAM-SHA-512
  # A Secret with ca.crt. Empty to trust what Java does.
  caSecret: ""
  # For each role, a Secret with sasl.jaas.config, as Strimzi makes for a KafkaUser. They may all be the same one.
  loginSecrets: {}

# Besides what it shows here, each role takes javaOptions, env, volumes, volumeMounts, nodeSelector, tolerations,
# affinity, priorityClassName, podAnnotations and podLabels.

broker:
  # The name by which both the agents and the pods reach the broker, on port 9092. Empty for the name inside Kubernetes.
  advertise: ""
  # The Service behind that name.
  service:
    type: ClusterIP
    annotations: {}
  storage:
    size: 20Gi
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 1Gi}

aggregator:
  replicas: 1
  resources:
    requests: {cpu: 100m, memory: 384Mi}
    limits: {memory: 640Mi}

engine:
  resources:
    requests: {cpu: 100m, memory: 384Mi}
    limits: {memory: 640Mi}

executor:
  # Runs the scheduler's commands on another host. Without it, mount them in with volumes and volumeMounts.
  ssh:
    # Such as slurm@head.example.org.
    destination: ""
    port: 22
    # A Secret with ssh-privatekey and known_hosts.
    secret: ""
  # Resumes what the executor had suspended, once it has been dead for this long.
  watchdog:
    deadFor: 5m
    everySeconds: 60
    resources:
      requests: {cpu: 10m, memory: 128Mi}
      limits: {memory: 512Mi}
  storage:
    size: 1Gi
  resources:
    requests: {cpu: 100m, memory: 384Mi}
    limits: {memory: 640Mi}

console:
  service:
    type: ClusterIP
    annotations: {}
  storage:
    size: 10Gi
  resources:
    requests: {cpu: 100m, memory: 384Mi}
    limits: {memory: 768Mi}

# Only where the scheduler's compute nodes are Kubernetes nodes too.
agent:
  enabled: false
  # One that allows privileged pods: the agent must see the node's processes. Empty for the release's.
  namespace: ""
  # A Secret in that namespace. Its key credential is a fleet's file from `corewarden enroll`.
  credentialSecret: ""
  args: []
  resources:
    requests: {cpu: 10m, memory: 96Mi}
    limits: {memory: 160Mi}

# For every pod but the agent's. The image has an account with this id, which ssh needs.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 9470
  runAsGroup: 9470
  fsGroup: 9470
  # Or every start would make the journal and the keys writable by the group.
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

# The lists are of NetworkPolicy peers. An empty one admits nobody; kubectl port-forward works regardless.
networkPolicy:
  enabled: true
  # Agents and readers, to the embedded broker.
  busFrom:
    - ipBlock: {cidr: 0.0.0.0/0}
    - namespaceSelector: {}
  # People, or your ingress controller, to the console.
  consoleFrom: []
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Egress rules. If there are any, the pods reach only those, DNS and the embedded broker.
  egress: []

# For the Prometheus operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
  # For the console, which speaks TLS with a certificate of its own unless config.console says otherwise.
  consoleTlsConfig:
    insecureSkipVerify: true
