# All of Corewarden's server on one container host, which reaches the scheduler by ssh. See docs/containers.md.
name: corewarden

x-corewarden: &corewarden
  image: ${COREWARDEN_IMAGE:-corewarden:0.1.0-SNAPSHOT}
  restart: unless-stopped
  # Reaps what ssh leaves behind.
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Kafka's compression loads a library from here.
  tmpfs: ["/tmp:exec,size=256m"]
  volumes:
    - ./config:/etc/corewarden:ro
    - data:/var/lib/corewarden

services:
  server:
    <<: *corewarden
    command: [server]
    # The aggregator gets its partitions back at once if its name stays.
    hostname: corewarden
    ports:
      - "9092:9092"
      - "127.0.0.1:9470:9470"
    # The name in bus.advertise must lead to the broker from inside too.
    extra_hosts: ["${COREWARDEN_HOST:?set it to the name in bus.advertise}:127.0.0.1"]
    mem_limit: 1g
    stop_grace_period: 1m

  # Resumes what the server had suspended, once it has been dead for 5 min.
  watchdog:
    <<: *corewarden
    entrypoint: [sh, -c]
    command: ["while sleep 60; do corewarden restore --if-dead-for 5m; done"]
    mem_limit: 512m

volumes:
  data:
