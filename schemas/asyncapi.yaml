asyncapi: 3.0.0
info:
  title: Corewarden's public topics
  version: "1"
  description: >-
    Read with isolation.level=read_committed, and tolerate new fields and values. A record is at most 1 MiB.
    A breaking change would come as a new event type or topic, beside the old one.
  license: {name: Apache-2.0}
defaultContentType: application/json

servers:
  bus:
    host: "{address}"
    protocol: kafka
    description: "`corewarden enroll --role reader` or `--role proposer` gives the address and a login."
    variables:
      address: {description: The broker's host and port.}

channels:
  decisions:
    address: corewarden.{cluster}.decisions
    description: What the engine wants done, or in observe mode would have wanted. One partition, so there is one order.
    parameters: {cluster: {$ref: "#/components/parameters/cluster"}}
    messages: {decision: {$ref: "#/components/messages/decision"}}
  outcomes:
    address: corewarden.{cluster}.outcomes
    description: What came of each decision, and why a proposal was refused. One partition.
    parameters: {cluster: {$ref: "#/components/parameters/cluster"}}
    messages: {outcome: {$ref: "#/components/messages/outcome"}}
  node-usage:
    address: corewarden.{cluster}.node-usage
    description: Each node's use in each window, 15 s by default.
    parameters: {cluster: {$ref: "#/components/parameters/cluster"}}
    messages: {node-usage: {$ref: "#/components/messages/node-usage"}}
  job-usage:
    address: corewarden.{cluster}.job-usage
    description: Each run's use in each roll-up, 60 s by default.
    parameters: {cluster: {$ref: "#/components/parameters/cluster"}}
    messages: {job-usage: {$ref: "#/components/messages/job-usage"}}
  user-usage:
    address: corewarden.{cluster}.user-usage
    description: Each user's use in each roll-up, 60 s by default.
    parameters: {cluster: {$ref: "#/components/parameters/cluster"}}
    messages: {user-usage: {$ref: "#/components/messages/user-usage"}}
  proposals:
    address: corewarden.{cluster}.proposals
    description: Findings of outside policies. They pass the same rails as any other.
    parameters: {cluster: {$ref: "#/components/parameters/cluster"}}
    messages: {proposal: {$ref: "#/components/messages/proposal"}}

# As Corewarden sees them: what it sends, you can read.
operations:
  sendDecisions: {action: send, channel: {$ref: "#/channels/decisions"}}
  sendOutcomes: {action: send, channel: {$ref: "#/channels/outcomes"}}
  sendNodeUsage: {action: send, channel: {$ref: "#/channels/node-usage"}}
  sendJobUsage: {action: send, channel: {$ref: "#/channels/job-usage"}}
  sendUserUsage: {action: send, channel: {$ref: "#/channels/user-usage"}}
  receiveProposals: {action: receive, channel: {$ref: "#/channels/proposals"}}

components:
  parameters:
    cluster: {description: The site's `cluster` setting., default: default}

  messages:
    decision:
      headers:
        allOf:
          - $ref: "#/components/schemas/cloudEvent"
          - properties: {ce_type: {enum: [io.corewarden.decision.v1, io.corewarden.decision.dry-run.v1]}}
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: decision.schema.json}
      bindings: {kafka: {key: {type: string, description: The decision's id.}}}
    outcome:
      headers:
        allOf:
          - $ref: "#/components/schemas/cloudEvent"
          - properties: {ce_type: {enum: [io.corewarden.outcome.v1]}}
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: outcome.schema.json}
      bindings: {kafka: {key: {type: string, description: The decision's id.}}}
    node-usage:
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: node-usage.schema.json}
      bindings: {kafka: {key: {type: string, description: The node's name.}}}
    job-usage:
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: job-usage.schema.json}
      bindings: {kafka: {key: {type: string, description: The job's id.}}}
    user-usage:
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: user-usage.schema.json}
      bindings: {kafka: {key: {type: string, description: The user's name.}}}
    proposal:
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: proposal.schema.json}

  schemas:
    cloudEvent:
      description: CloudEvents 1.0 in binary mode.
      type: object
      required: [ce_specversion, ce_type, ce_id, ce_source, ce_time, ce_subject, content-type]
      properties:
        ce_specversion: {const: "1.0"}
        ce_type: {type: string}
        ce_id: {type: string}
        ce_source: {type: string, pattern: "^/corewarden/[^/]+/[a-z]+$"}
        ce_time: {type: string, format: date-time}
        ce_subject: {type: string, description: "The subject, for a person."}
        content-type: {const: application/json}
