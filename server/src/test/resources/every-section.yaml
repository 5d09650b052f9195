policies:
  overuse:
    steps: &ladder [{after: 1m, do: notify}, {after: 5m, do: suspend}]
  stray:
    steps: [{after: 1m, do: notify}]
  fair-share:
    shares: {alice: 2}
    group-shares: {chemistry: 2}
    pools: {big: {queues: big}}
  capacity:
    steps: [{after: 1m, do: notify}]
    accept: [{nodes: login*, cpus: 4}]
rules:
  wide: {when: job.user == 'alice', message: It is hers., steps: *ladder}
proposals:
  licences: {steps: *ladder}
exemptions:
  - {user: alice, until: 2099-01-01}
console:
  oidc: {issuer: "https://login.example.org", client-id: corewarden, operators: hpc}
notices:
  mail: {from: hpc@example.org, users: {bob: robert@example.net}, smtp: {host: mail.example.org}}
  webhooks: {chat: {url-file: secret}}
---
bus: {bootstrap-servers: "kafka:9092", properties: {security.protocol: SSL}}
exemptions:
  - {group: chemistry, until: 2099-01-01}
  - {account: trials, until: 2099-01-01}
  - {queue: debug, until: 2099-01-01}
  - {node: node01, until: 2099-01-01}
  - {job: 42, until: 2099-01-01}
