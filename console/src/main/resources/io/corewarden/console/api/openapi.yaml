openapi: 3.1.0
info:
  title: Corewarden
  version: "1"
  description: >-
    What batch jobs do with CPUs, what Corewarden decided, and the operator's controls. Version 1 only grows: pass over
    fields and values that you do not know. A field with no value is left out. The role `user` finds only their own
    jobs in every answer, and only the role `operator` may POST.
servers:
  - url: /api/v1
security:
  - bearer: []
tags: [{name: Cluster}, {name: Jobs}, {name: Decisions}, {name: Steering}, {name: About}]

paths:
  /status:
    get:
      operationId: status
      tags: [Cluster]
      summary: Is all well?
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: {$ref: "#/components/responses/problem"}
  /findings:
    get:
      operationId: findings
      tags: [Cluster]
      summary: Open findings, newest first.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/FindingSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /nodes:
    get:
      operationId: nodes
      tags: [Cluster]
      summary: The nodes.
      description: For operators and viewers.
      parameters:
        - {name: state, in: query, schema: {$ref: "#/components/schemas/NodeState"}}
        - {name: queue, in: query, schema: {type: string}}
        - {name: search, in: query, schema: {type: string}, description: "Part of the name, in any case."}
        - $ref: "#/components/parameters/flagged"
        - name: sort
          in: query
          schema: {type: string, enum: [name, cpus, used, demand, stray]}
          description: Names sort from A, and figures from the largest.
        - $ref: "#/components/parameters/reverse"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/NodeSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /nodes/{name}:
    get:
      operationId: node
      tags: [Cluster]
      summary: What is wrong with this node?
      description: For operators and viewers.
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          description: In any case, with or without its domain.
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/NodeDetail"}}}
        default: {$ref: "#/components/responses/problem"}
  /users:
    get:
      operationId: users
      tags: [Cluster]
      summary: Users who have jobs.
      parameters:
        - {name: search, in: query, schema: {type: string}, description: "Part of the name, in any case."}
        - {name: waiting, in: query, schema: {type: boolean}, description: Only those with a waiting job.}
        - name: sort
          in: query
          schema: {type: string, enum: [name, cpus, used, wait]}
          description: Names sort from A, and figures from the largest.
        - $ref: "#/components/parameters/reverse"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/UserSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /shares:
    get:
      operationId: shares
      tags: [Cluster]
      summary: Holdings against guarantees over time, from those who held most.
      parameters:
        - {name: pool, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/ShareHistoryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /loans:
    get:
      operationId: loans
      tags: [Cluster]
      summary: Open loans, oldest first.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/LoanSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /jobs:
    get:
      operationId: jobs
      tags: [Jobs]
      summary: The jobs that the scheduler lists.
      parameters:
        - {name: user, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/JobPhase"}}
        - {name: queue, in: query, schema: {type: string}}
        - {name: node, in: query, schema: {type: string}}
        - name: search
          in: query
          schema: {type: string}
          description: Part of the id, the name or the user, in any case.
        - $ref: "#/components/parameters/flagged"
        - name: sort
          in: query
          schema: {type: string, enum: [id, user, submitted, cpus, used, demand, excess]}
          description: Names sort from A, times from the oldest, and figures from the largest.
        - $ref: "#/components/parameters/reverse"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/JobSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /jobs/{id}:
    get:
      operationId: job
      tags: [Jobs]
      summary: What happened to this job, or why does it wait? Also after it has ended.
      parameters:
        - name: id
          in: path
          required: true
          schema: {type: string}
          description: The job's id, as the scheduler writes it.
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/JobDetail"}}}
        default: {$ref: "#/components/responses/problem"}
  /jobs/{id}/usage:
    get:
      operationId: usage
      tags: [Jobs]
      summary: Granted, used and demand over time. The pages go through its nodes.
      parameters:
        - name: id
          in: path
          required: true
          schema: {type: string}
          description: The job's id, as the scheduler writes it.
        - {name: run, in: query, schema: {type: string}, description: "The latest, unless given."}
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/RunUsage"}}}
        default: {$ref: "#/components/responses/problem"}
  /decisions:
    get:
      operationId: decisions
      tags: [Decisions]
      summary: Decisions and what came of them, newest first.
      parameters:
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - {name: job, in: query, schema: {type: string}, description: Also matches a loan's victims.}
        - {name: user, in: query, schema: {type: string}, description: Also matches a loan's victims.}
        - {name: node, in: query, schema: {type: string}}
        - {name: policy, in: query, schema: {type: string}}
        - {name: code, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {$ref: "#/components/schemas/Action"}}
        - {name: mode, in: query, schema: {$ref: "#/components/schemas/Mode"}}
        - {name: result, in: query, schema: {$ref: "#/components/schemas/Result"}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/DecisionSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /decisions.csv:
    get:
      operationId: export
      tags: [Decisions]
      summary: Every matching decision as CSV, newest first.
      parameters:
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - {name: job, in: query, schema: {type: string}, description: Also matches a loan's victims.}
        - {name: user, in: query, schema: {type: string}, description: Also matches a loan's victims.}
        - {name: node, in: query, schema: {type: string}}
        - {name: policy, in: query, schema: {type: string}}
        - {name: code, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {$ref: "#/components/schemas/Action"}}
        - {name: mode, in: query, schema: {$ref: "#/components/schemas/Mode"}}
        - {name: result, in: query, schema: {$ref: "#/components/schemas/Result"}}
      responses:
        "200":
          description: The answer.
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/problem"}
  /decisions/{id}:
    get:
      operationId: decision
      tags: [Decisions]
      summary: One decision.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/DecisionSummary"}}}
        default: {$ref: "#/components/responses/problem"}
  /pause:
    post:
      operationId: pause
      tags: [Steering]
      summary: Decide nothing more, except to undo.
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Remark"}}}
      responses:
        "200":
          description: The record of the change, which the bus now has.
          content: {application/json: {schema: {$ref: "#/components/schemas/Intervention"}}}
        default: {$ref: "#/components/responses/problem"}
  /unpause:
    post:
      operationId: unpause
      tags: [Steering]
      summary: End the pause.
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Remark"}}}
      responses:
        "200":
          description: The record of the change, which the bus now has.
          content: {application/json: {schema: {$ref: "#/components/schemas/Intervention"}}}
        default: {$ref: "#/components/responses/problem"}
  /exemptions:
    get:
      operationId: exemptions
      tags: [Steering]
      summary: Exemptions in force, from the one that ends soonest.
      description: For operators and viewers.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/ExemptionSummaryPage"}}}
        default: {$ref: "#/components/responses/problem"}
    post:
      operationId: exempt
      tags: [Steering]
      summary: Exempt for a time. It replaces one of the same scope, name and policy.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewExemption"}}}
      responses:
        "200":
          description: The record of the change, which the bus now has.
          content: {application/json: {schema: {$ref: "#/components/schemas/Intervention"}}}
        default: {$ref: "#/components/responses/problem"}
  /exemptions/end:
    post:
      operationId: endExemption
      tags: [Steering]
      summary: End an exemption early.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/EndOfExemption"}}}
      responses:
        "200":
          description: The record of the change, which the bus now has.
          content: {application/json: {schema: {$ref: "#/components/schemas/Intervention"}}}
        default: {$ref: "#/components/responses/problem"}
  /loans/{id}/recall:
    post:
      operationId: recall
      tags: [Steering]
      summary: Ask that a loan's borrower be suspended, so that its victims go on.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Remark"}}}
      responses:
        "200":
          description: The record of the change, which the bus now has.
          content: {application/json: {schema: {$ref: "#/components/schemas/Intervention"}}}
        default: {$ref: "#/components/responses/problem"}
  /interventions:
    get:
      operationId: interventions
      tags: [Steering]
      summary: What operators did, newest first.
      description: For operators and viewers.
      parameters:
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/InterventionPage"}}}
        default: {$ref: "#/components/responses/problem"}
  /me:
    get:
      operationId: me
      tags: [About]
      summary: Who the server takes you for.
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}
        default: {$ref: "#/components/responses/problem"}
  /openapi.json:
    get:
      operationId: description
      tags: [About]
      summary: This document.
      responses:
        "200":
          description: The answer.
          content: {application/json: {schema: {type: object}}}
        default: {$ref: "#/components/responses/problem"}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A token from `corewarden token create`, or a JWT from the site's OpenID Connect provider.

  parameters:
    limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 1000, default: 50}
    cursor:
      name: cursor
      in: query
      schema: {type: string}
      description: The `next` of the page before, with the other parameters unchanged.
    since:
      name: since
      in: query
      schema: {type: string}
      description: A time with its offset, a date for the start of that day in UTC, or `7d` for that long ago.
    until:
      name: until
      in: query
      schema: {type: string}
      description: Written like `since`, and not itself included.
    flagged:
      name: flagged
      in: query
      schema: {type: boolean}
      description: Only those with an open finding.
    reverse:
      name: reverse
      in: query
      schema: {type: boolean}

  responses:
    problem:
      description: The request was not served.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

  schemas:
    # What is sent.
    Remark:
      type: object
      additionalProperties: false
      properties:
        reason: {type: string, maxLength: 500}
    NewExemption:
      description: Give either `until` or `for`. It ends within 366 days.
      type: object
      additionalProperties: false
      required: [scope, name]
      properties:
        scope: {$ref: "#/components/schemas/ExemptionScope"}
        name: {type: string}
        policy: {type: string, description: Absent for all policies.}
        until: {type: string, format: date-time}
        for: {type: string, examples: [12h, 3d]}
        reason: {type: string, maxLength: 500}
    EndOfExemption:
      type: object
      additionalProperties: false
      required: [scope, name]
      properties:
        scope: {$ref: "#/components/schemas/ExemptionScope"}
        name: {type: string}
        policy: {type: string, description: Absent for an exemption from all policies.}
        reason: {type: string, maxLength: 500}

    # What is answered. Each is a Java record or enum of that name.
    Action:
      description: What a decision asks for.
      type: string
      enum: [notify, all-clear, suspend, resume, requeue, terminate, hold, release, lend, recall, drain-node,
        set-node-cpus, unknown]
    AskerRole:
      type: string
      enum: [operator, viewer, user]
    Caller:
      description: Whoever has logged in.
      type: object
      required: [name, role, via]
      properties:
        name: {type: string}
        role: {$ref: "#/components/schemas/AskerRole"}
        user: {type: string, description: "Their account on the cluster; given for the role `user`, and for no other."}
        via: {$ref: "#/components/schemas/CallerVia"}
    CallerVia:
      description: What vouches for the name.
      type: string
      enum: [token, oidc]
    DecisionCpus:
      description: A node's new CPU count. It is set only while the node still advertises `from`.
      type: object
      required: [from, to]
      properties:
        from: {type: integer}
        to: {type: integer}
    DecisionNext:
      description: "A promise: `action` comes no sooner than `afterSeconds` after this notice is delivered."
      type: object
      required: [action, afterSeconds]
      properties:
        action: {$ref: "#/components/schemas/Action"}
        afterSeconds: {type: integer, format: int64}
    DecisionSummary:
      description: A `Decision`, field for field, and what came of it so far.
      type: object
      required: [id, time, policy, action, mode, subject, code, reason, evidence, result]
      properties:
        id: {type: string}
        time: {type: string, format: date-time}
        expires: {type: string, format: date-time}
        policy: {type: string}
        action: {$ref: "#/components/schemas/Action"}
        mode: {$ref: "#/components/schemas/Mode"}
        subject: {$ref: "#/components/schemas/Subject"}
        code: {type: string}
        reason: {type: string}
        evidence: {type: object, additionalProperties: {}}
        advice: {type: string}
        next: {$ref: "#/components/schemas/DecisionNext"}
        until: {type: string, format: date-time}
        loan: {$ref: "#/components/schemas/Loan"}
        cpus: {$ref: "#/components/schemas/DecisionCpus"}
        result: {$ref: "#/components/schemas/Result"}
        outcome: {$ref: "#/components/schemas/Outcome"}
        alert: {$ref: "#/components/schemas/Outcome", description: The executor's warning that a loan is stuck.}
        end: {$ref: "#/components/schemas/Outcome", description: How the executor ended a suspension or a loan.}
    DecisionSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/DecisionSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    ExemptionScope:
      description: What `name` names.
      type: string
      enum: [user, group, account, queue, node, job]
    ExemptionSummary:
      description: An exemption in force.
      type: object
      required: [scope, name, until, by, reason, configured]
      properties:
        scope: {$ref: "#/components/schemas/ExemptionScope"}
        name: {type: string}
        policy: {type: string, description: Absent for all.}
        until: {type: string, format: date-time}
        by: {type: string}
        reason: {type: string}
        configured: {type: boolean, description: "By the configuration file, so that only an edit there ends it."}
    ExemptionSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ExemptionSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    FindingSummary:
      description: Something that a policy holds against a job, a user or a node now.
      type: object
      required: [policy, mode, subject, code, reason, since, secondsInBreach, behaving, steps, stepsTaken]
      properties:
        policy: {type: string}
        mode: {$ref: "#/components/schemas/Mode"}
        subject: {$ref: "#/components/schemas/Subject"}
        code: {type: string}
        reason: {type: string}
        since: {type: string, format: date-time}
        secondsInBreach: {type: integer, format: int64}
        behaving: {type: boolean, description: Whether it kept within its limits when last seen.}
        steps:
          type: array
          items: {type: string}
          description: The policy's ladder, of which `stepsTaken` lie behind it.
        stepsTaken: {type: integer}
    FindingSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FindingSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    Health:
      description: From best to worst.
      type: string
      enum: [ok, warning, down]
    Intervention:
      description: >-
        What an operator did. This is also the record on the interventions topic, which is kept as long as decisions
        are.
      type: object
      required: [id, time, by, kind, reason]
      properties:
        id: {type: string}
        time: {type: string, format: date-time}
        by: {type: string}
        kind: {$ref: "#/components/schemas/InterventionKind"}
        reason: {type: string, description: The operator's words; may be empty.}
        scope:
          $ref: "#/components/schemas/ExemptionScope"
          description: Of an exemption, like `name`, `policy` and `until`.
        name: {type: string}
        policy: {type: string}
        until: {type: string, format: date-time}
        loan: {type: string, description: "The id of the loan to recall, whose borrower is `job`."}
        job: {type: string}
    InterventionKind:
      type: string
      enum: [pause, unpause, exempt, end-exemption, recall]
    InterventionPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Intervention"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    JobDetail:
      description: What happened to this job, or why does it still wait?
      type: object
      required: [job, verdict, findings, reasons, exemptions, loans, timeline]
      properties:
        job: {$ref: "#/components/schemas/JobSummary"}
        verdict: {type: string, description: "The answer, in a sentence or two."}
        findings: {type: array, items: {$ref: "#/components/schemas/FindingSummary"}}
        reasons:
          type: array
          items: {$ref: "#/components/schemas/JobDetailReason"}
          description: Why something was not done, or why it got no loan.
        exemptions: {type: array, items: {$ref: "#/components/schemas/ExemptionSummary"}}
        loans: {type: array, items: {$ref: "#/components/schemas/LoanSummary"}}
        timeline:
          type: array
          items: {$ref: "#/components/schemas/JobDetailEvent"}
          description: "Oldest first: the newest 100 decisions' events, and the job's own."
    JobDetailEvent:
      description: One line of a timeline.
      type: object
      required: [time, kind, title, detail]
      properties:
        time: {type: string, format: date-time}
        kind: {$ref: "#/components/schemas/JobDetailKind"}
        title: {type: string, description: "A few words, such as `terminate applied`."}
        detail: {type: string, description: A sentence; may be empty.}
        decision:
          $ref: "#/components/schemas/DecisionSummary"
          description: "For the kind `decision`: all of it, with its evidence."
    JobDetailKind:
      type: string
      enum: [submitted, started, decision, outcome, intervention, ended]
    JobDetailReason:
      description: Why something was not done.
      type: object
      required: [time, policy, rail, reason]
      properties:
        time: {type: string, format: date-time}
        policy: {type: string}
        rail: {type: string, description: "What held back: `declined`, `exempt`, `budget`, `paused` and so on."}
        code: {type: string}
        reason: {type: string}
        likeJob:
          type: string
          description: "The job that this was recorded for, if it is another: like jobs of one user get one answer."
    JobPhase:
      description: A job's state as the scheduler lists it, or that it no longer does.
      type: string
      enum: [queued, held, running, suspended, other, ended]
    JobSummary:
      description: A job in a list. Of one that ended while no console ran, little more than its id and user is known.
      type: object
      required: [id, user, state, nodeCount, nodes, findings]
      properties:
        id: {type: string}
        user: {type: string}
        state: {$ref: "#/components/schemas/JobPhase"}
        name: {type: string}
        group: {type: string}
        account: {type: string}
        queue: {type: string}
        cpus: {type: integer, description: "Granted or, until it starts, asked for; as the scheduler counts them."}
        submitted: {type: string, format: date-time}
        started: {type: string, format: date-time}
        ended: {type: string, format: date-time, description: When it left the scheduler's listing.}
        run: {type: string}
        nodeCount: {type: integer}
        nodes: {type: array, items: {type: string}, description: The first 8 of `nodeCount`.}
        load:
          $ref: "#/components/schemas/Load"
          description: Summed over the nodes that measured it lately; absent if none did.
        findings: {type: integer, description: How many are open against it.}
    JobSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/JobSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    Load:
      description: CPUs over one window, in hardware threads unless the site counts cores.
      type: object
      required: [granted, used, demand, memoryBytes]
      properties:
        granted: {type: number}
        used: {type: number}
        demand: {type: number, description: "Used, plus time spent waiting for a CPU."}
        memoryBytes: {type: integer, format: int64}
    Loan:
      description: The terms of a loan. The borrower is the subject of the decision to lend.
      type: object
      required: [id, node, victims]
      properties:
        id:
          type: string
          description: Up to 32 lower-case letters and digits, so that it can go into any scheduler's marks.
        node: {type: string, description: As the scheduler spells it.}
        victims:
          type: array
          items: {$ref: "#/components/schemas/Subject"}
          description: The runs to suspend, each with its job, run and user.
    LoanSummary:
      description: An open loan. A user who may see only their own jobs finds others' as empty subjects.
      type: object
      required: [id, node, phase, opened, borrower, victims, recallAsked]
      properties:
        id: {type: string}
        node: {type: string}
        phase: {$ref: "#/components/schemas/OpenLoanPhase"}
        opened: {type: string, format: date-time}
        borrower: {$ref: "#/components/schemas/Subject"}
        victims: {type: array, items: {$ref: "#/components/schemas/Subject"}}
        recallAsked: {type: boolean, description: Whether an operator has asked to recall it.}
    LoanSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/LoanSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    Mode:
      description: Whether a decision is carried out.
      type: string
      enum: [observe, enforce]
    NodeDetail:
      description: What is wrong with this node? Its jobs and decisions are lists of their own, filtered by node.
      type: object
      required: [node, queues, features, strays, findings, loans, usage]
      properties:
        node: {$ref: "#/components/schemas/NodeSummary"}
        queues: {type: array, items: {type: string}}
        features: {type: array, items: {type: string}}
        hardware: {$ref: "#/components/schemas/NodeUsageHardware", description: As its agent last found it.}
        unattributed: {type: number, description: "Used outside jobs, by strays and daemons alike."}
        strays: {type: array, items: {$ref: "#/components/schemas/NodeUsageStray"}}
        findings: {type: array, items: {$ref: "#/components/schemas/FindingSummary"}}
        loans: {type: array, items: {$ref: "#/components/schemas/LoanSummary"}}
        usage:
          $ref: "#/components/schemas/Series"
          description: The lines `advertised`, `threads`, `granted`, `used`, `demand` and `unattributed`.
    NodeState:
      description: "A node in one word: the first of these that fits."
      type: string
      enum: [unavailable, silent, overloaded, busy, idle]
    NodeSummary:
      description: A node in a list or a heat map. What is measured is absent while it is silent.
      type: object
      required: [name, state, granted, jobs, findings]
      properties:
        name: {type: string, description: "In lower case, without its domain."}
        state: {$ref: "#/components/schemas/NodeState"}
        cpus: {type: integer, description: Advertised by the scheduler; absent if it does not list this node.}
        threads: {type: integer, description: "Online, as its agent last found them."}
        granted: {type: integer, description: "To running jobs, as the scheduler counts CPUs."}
        jobs: {type: integer}
        used: {type: number, description: By jobs.}
        demand: {type: number, description: Of jobs.}
        stray: {type: number, description: Used by people's processes outside every job.}
        findings: {type: integer}
        lastHeard: {type: string, format: date-time}
    NodeSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/NodeSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    NodeUsageHardware:
      description: What the agent found. A count is 0 where the node does not tell.
      type: object
      required: [onlineThreads, presentThreads, cores, sockets, memoryBytes, availableMemoryBytes, allowedThreads]
      properties:
        onlineThreads: {type: integer}
        presentThreads: {type: integer}
        cores: {type: integer}
        sockets: {type: integer}
        memoryBytes: {type: integer, format: int64}
        availableMemoryBytes: {type: integer, format: int64}
        allowedThreads:
          type: integer
          description: The online threads that a cpuset or an affinity mask leaves to the scheduler's jobs.
    NodeUsageProgram:
      description: The active processes that share a name, such as an MPI program's ranks.
      type: object
      required: [name, pid, processes, threads, used, demand]
      properties:
        name: {type: string}
        pid: {type: integer, description: The busiest of them.}
        processes: {type: integer, description: The most that were active at once.}
        threads: {type: integer, description: The most threads that any one of them had.}
        used: {type: number}
        demand: {type: number}
    NodeUsageStray:
      description: One user's processes outside every job.
      type: object
      required: [user, uid, used, demand, topProcesses]
      properties:
        user: {type: string}
        uid: {type: integer, format: int64}
        used: {type: number}
        demand: {type: number}
        topProcesses: {type: array, items: {$ref: "#/components/schemas/NodeUsageProgram"}}
    OpenLoanPhase:
      description: How far it has come.
      type: string
      enum: [opening, running, recalled, returning, unknown]
    Outcome:
      description: What came of a decision.
      type: object
      required: [decision, time, action, subject, status, detail]
      properties:
        decision:
          type: string
          description: The decision's id; with `/end` after it when the executor ended a suspension.
        time: {type: string, format: date-time, description: "By the executor's clock, which also times the polls."}
        action: {$ref: "#/components/schemas/Action"}
        subject: {$ref: "#/components/schemas/Subject"}
        status: {$ref: "#/components/schemas/OutcomeStatus"}
        detail: {type: string, description: A sentence for a person.}
    OutcomeStatus:
      description: How it ended.
      type: string
      enum: [applied, observed, skipped, failed, expired, unknown]
    Problem:
      description: The one shape of every error, after RFC 9457.
      type: object
      required: [status, code, detail]
      properties:
        status: {type: integer}
        code: {type: string, description: "Stable, for programs."}
        detail: {type: string, description: "The cause and the cure, for people."}
    Result:
      description: >-
        What came of a decision, in one word: its outcome's status, unless it has none yet or has since ended.
      type: string
      enum: [pending, applied, ended, observed, skipped, failed, expired, unknown]
    RunUsage:
      description: >-
        What one run of a job was granted, used and wanted. Every series has the lines `granted`, `used` and `demand`.
      type: object
      required: [job, runs, total, nodes]
      properties:
        job: {type: string}
        run: {type: string, description: The one shown; absent if the job was never measured.}
        runs: {type: array, items: {type: string}, description: "All that were measured, oldest first."}
        total:
          $ref: "#/components/schemas/Series"
          description: Over all its nodes. It comes a minute later than theirs, and is kept longer.
        nodes:
          $ref: "#/components/schemas/RunUsageOnNodePage"
          description: Those that wanted most for their grant come first.
    RunUsageOnNode:
      description: The run on one node. Load and processes are of its last active window, which ended `at`.
      type: object
      required: [node, at, load, topProcesses, usage]
      properties:
        node: {type: string}
        at: {type: string, format: date-time}
        load: {$ref: "#/components/schemas/Load"}
        topProcesses: {type: array, items: {$ref: "#/components/schemas/NodeUsageProgram"}}
        usage: {$ref: "#/components/schemas/Series"}
    RunUsageOnNodePage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/RunUsageOnNode"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    Series:
      description: Lines on one axis of time, each point the mean over a step.
      type: object
      required: [stepSeconds, times, lines]
      properties:
        stepSeconds: {type: integer, format: int64}
        times:
          type: array
          items: {type: integer, format: int64}
          description: The start of each step, in seconds since 1970.
        lines:
          type: object
          additionalProperties: {type: array, items: {type: [number, "null"]}}
          description: By name, each as long as `times`; absent where nothing was measured.
    ShareHistory:
      description: One owner's share in one pool over time.
      type: object
      required: [pool, owner, group, history]
      properties:
        pool: {type: string}
        owner: {type: string}
        group: {type: boolean}
        history:
          $ref: "#/components/schemas/Series"
          description: The lines `held`, `guarantee` and `suspended`; absent while they were not active.
    ShareHistoryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ShareHistory"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
    ShareSummary:
      description: A holding against a guarantee, as fair-share counts them.
      type: object
      required: [pool, owner, group, weight, capacity, guarantee, held, suspended]
      properties:
        pool: {type: string}
        owner: {type: string, description: "A user or, if `group`, a group whose members share one guarantee."}
        group: {type: boolean}
        weight: {type: number}
        capacity: {type: integer, format: int64, description: Of the pool.}
        guarantee: {type: number}
        held:
          type: integer
          format: int64
          description: "The CPUs of their running jobs: the grant, or what they use if that is plainly more."
        suspended: {type: integer, format: int64}
    Status:
      description: Is all well?
      type: object
      required: [cluster, asOf, loading, health, policies, stages, nodes, jobs, cpus, openFindings, openLoans,
        exemptions]
      properties:
        cluster: {type: string}
        asOf: {type: string, format: date-time}
        loading:
          type: boolean
          description: Whether the topics are still being read, so that answers may be incomplete.
        health: {$ref: "#/components/schemas/Health", description: The worst of the stages'.}
        mode:
          $ref: "#/components/schemas/Mode"
          description: Enforce if any policy enforces; absent until an engine has reported.
        policies: {type: array, items: {$ref: "#/components/schemas/StatusPolicyMode"}}
        paused: {$ref: "#/components/schemas/StatusPaused"}
        standingDown: {type: string, description: "Why the engine does not trust what it sees, and so decides nothing."}
        stages:
          type: array
          items: {$ref: "#/components/schemas/StatusStage"}
          description: In the order that data flows.
        nodes: {$ref: "#/components/schemas/StatusNodeCounts"}
        jobs: {$ref: "#/components/schemas/StatusJobCounts"}
        cpus: {$ref: "#/components/schemas/StatusCpuTotals"}
        openFindings: {type: integer}
        openLoans: {type: integer}
        exemptions: {type: integer}
    StatusCpuTotals:
      description: The CPUs.
      type: object
      required: [capacity, granted]
      properties:
        capacity: {type: integer, format: int64, description: Advertised by the available nodes.}
        granted: {type: integer, format: int64, description: "To running jobs, as the scheduler counts CPUs."}
        used: {type: number, description: "By jobs on the nodes that report; absent if none does, as are the next two."}
        demand: {type: number}
        unattributed: {type: number}
    StatusJobCounts:
      description: The jobs. Those `waiting` are queued or held.
      type: object
      required: [running, suspended, waiting]
      properties:
        running: {type: integer}
        suspended: {type: integer}
        waiting: {type: integer}
    StatusNodeCounts:
      description: The nodes.
      type: object
      required: [total, reporting, silent, unavailable]
      properties:
        total: {type: integer}
        reporting: {type: integer}
        silent: {type: integer, description: Available and not measured lately.}
        unavailable: {type: integer, description: "Down, drained or offline."}
    StatusPaused:
      description: A pause. One that is `configured` is in the configuration file, and only an edit there ends it.
      type: object
      required: [by, reason, configured]
      properties:
        by: {type: string}
        since: {type: string, format: date-time}
        reason: {type: string}
        configured: {type: boolean}
    StatusPolicyMode:
      description: A policy. `ladder` is its steps for a person, and `problem` why it is not working.
      type: object
      required: [name, mode, ladder, openFindings]
      properties:
        name: {type: string}
        mode: {$ref: "#/components/schemas/Mode"}
        ladder: {type: string}
        openFindings: {type: integer}
        problem: {type: string}
    StatusStage:
      description: One link of the chain.
      type: object
      required: [name, health, detail]
      properties:
        name: {type: string, description: "`bus`, `agents`, `aggregator`, `engine`, `executor` or `scheduler`."}
        health: {$ref: "#/components/schemas/Health"}
        lastHeard: {type: string, format: date-time}
        detail: {type: string, description: "A sentence, with the cure if something is wrong."}
    Subject:
      description: Whom a decision is about. Each part is present where it applies.
      type: object
      properties:
        job: {type: string, description: The id that the scheduler's commands take.}
        run: {type: string, description: "Names one start of the job, and means nothing else."}
        user: {type: string}
        node: {type: string}
        nodeGroup:
          type: string
          description: >-
            Names a group of like nodes, whose members may come and go; `node` is then set only for a
            group of one.
    UserSummary:
      description: A user who has jobs.
      type: object
      required: [user, running, suspended, waiting, runningCpus, suspendedCpus, waitingCpus, shares, findings]
      properties:
        user: {type: string}
        running: {type: integer}
        suspended: {type: integer}
        waiting: {type: integer}
        runningCpus:
          type: integer
          format: int64
          description: As the scheduler counts them, like `suspendedCpus` and `waitingCpus`.
        suspendedCpus: {type: integer, format: int64}
        waitingCpus: {type: integer, format: int64}
        waitingSince:
          type: string
          format: date-time
          description: When the oldest of their queued jobs was submitted.
        load:
          $ref: "#/components/schemas/Load"
          description: Of their running jobs; absent if none was measured lately.
        shares:
          type: array
          items: {$ref: "#/components/schemas/ShareSummary"}
          description: "Those that their jobs count against: one in each pool where they are active."
        findings: {type: integer}
    UserSummaryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/UserSummary"}}
        total: {type: integer, description: How many match in all. History is not counted.}
        next: {type: string, description: The cursor of the next page. Even an empty page may have one.}
