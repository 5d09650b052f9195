# yaml-language-server: $schema=../schemas/corewarden.schema.json
# A site that has watched in observe mode for a while, and now enforces. Every key has a default:
# see docs/configuration.md. Check a file with: corewarden check-config corewarden.yaml
cluster: lab
scheduler: slurm
data-dir: /var/lib/corewarden

# The embedded broker, open to the compute nodes under TLS.
bus: {listen: "0.0.0.0:9092", advertise: head}

policies:
  overuse:
    mode: enforce
    steps:
      - {after: 1m, do: notify}
      - {after: 10m, do: terminate, only-if: harming}
      - {after: 1h, do: terminate}
  stray:
    ignore-users: [backup]

exemptions:
  - {queue: debug, until: 2027-06-30, reason: scaling tests}
