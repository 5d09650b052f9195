rule_files: [alerts.yml]

tests:
  - name: a loan outlasts its day
    interval: 1m
    input_series:
      - {series: 'corewarden_executor_longest_suspension_seconds{cluster="lab"}', values: 86400+60x130}
    alert_rule_test:
      - {alertname: CorewardenJobSuspendedTooLong, eval_time: 59m, exp_alerts: []}
      - alertname: CorewardenJobSuspendedTooLong
        eval_time: 2h
        exp_alerts:
          - exp_labels: {cluster: lab, severity: warning}
            exp_annotations:
              summary: "A job on lab has been suspended for 1d 2h 0m 0s."
              description: "Look at the open loans in the console. Recalling one lets its victims go on."

  - name: a resume keeps failing
    interval: 1m
    input_series:
      - {series: 'corewarden_executor_overdue_resumes{cluster="lab"}', values: 0 1 0 1x5}
    alert_rule_test:
      - {alertname: CorewardenJobNotResumed, eval_time: 2m, exp_alerts: []}
      - alertname: CorewardenJobNotResumed
        eval_time: 6m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: critical}
            exp_annotations:
              summary: "A job on lab should have been resumed, and the scheduler has not done it."
              description: "The executor keeps trying. Its log names the job and the scheduler's answer."

  - name: the executor dies, and its metrics go with it
    interval: 1m
    input_series:
      - {series: 'corewarden_executor_last_poll_timestamp_seconds{cluster="lab"}', values: 0+60x10 stale}
    alert_rule_test:
      - {alertname: CorewardenExecutorSilent, eval_time: 14m, exp_alerts: []}
      - alertname: CorewardenExecutorSilent
        eval_time: 30m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: critical}
            exp_annotations:
              summary: "The executor of lab has not seen the scheduler for 20m 0s."
              description: "No suspension ends meanwhile. Run corewarden doctor, or corewarden restore if it stays down."

  - name: the executor lives, but the scheduler hangs
    interval: 1m
    input_series:
      - {series: 'corewarden_executor_last_poll_timestamp_seconds{cluster="lab"}', values: 0+60x10 600x30}
    alert_rule_test:
      - {alertname: CorewardenExecutorSilent, eval_time: 14m, exp_alerts: []}
      - alertname: CorewardenExecutorSilent
        eval_time: 30m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: critical}
            exp_annotations:
              summary: "The executor of lab has not seen the scheduler for 20m 0s."
              description: "No suspension ends meanwhile. Run corewarden doctor, or corewarden restore if it stays down."

  - name: the executor starts, and cannot reach the scheduler for ten minutes
    interval: 1m
    input_series:
      - {series: 'corewarden_executor_polls_total{cluster="lab", result="good"}', values: 0x10 6+6x10}
    alert_rule_test:
      - {alertname: CorewardenExecutorBlind, eval_time: 4m, exp_alerts: []}
      - alertname: CorewardenExecutorBlind
        eval_time: 8m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: critical}
            exp_annotations:
              summary: "The executor of lab has not seen the scheduler since it started."
              description: "No suspension ends meanwhile. Run corewarden doctor."
      - {alertname: CorewardenExecutorBlind, eval_time: 12m, exp_alerts: []}

  - name: the other roles run without an executor
    interval: 1m
    input_series:
      - {series: 'corewarden_role_ready{cluster="lab", role="engine"}', values: 1x40}
      - {series: 'corewarden_role_ready{cluster="lab", role="executor"}', values: 1x15 stale}
    alert_rule_test:
      - {alertname: CorewardenExecutorMissing, eval_time: 14m, exp_alerts: []}
      - alertname: CorewardenExecutorMissing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: critical}
            exp_annotations:
              summary: "No executor is being scraped."
              description: "Start it, or add its http.listen to the scrape configuration."

  - name: nothing runs at all
    interval: 1m
    input_series:
      - {series: 'corewarden_role_ready{cluster="lab", role="executor"}', values: 1x15 stale}
    alert_rule_test:
      - {alertname: CorewardenExecutorMissing, eval_time: 14m, exp_alerts: []}
      - alertname: CorewardenExecutorMissing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "No executor is being scraped."
              description: "Start it, or add its http.listen to the scrape configuration."

  - name: the engine dies
    interval: 1m
    input_series:
      - {series: 'corewarden_engine_last_tick_timestamp_seconds{cluster="lab"}', values: 0+60x10 stale}
    alert_rule_test:
      - {alertname: CorewardenEngineSilent, eval_time: 14m, exp_alerts: []}
      - alertname: CorewardenEngineSilent
        eval_time: 30m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: warning}
            exp_annotations:
              summary: "The engine of lab has not run for 20m 0s."
              description: "Nothing is found or lent meanwhile. Run corewarden doctor."

  - name: a short stand-down passes, and a long one does not
    interval: 1m
    input_series:
      - {series: 'corewarden_engine_standing_down{cluster="lab"}', values: 1 1 0 0 1x10}
    alert_rule_test:
      - {alertname: CorewardenStandingDown, eval_time: 7m, exp_alerts: []}
      - alertname: CorewardenStandingDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: warning}
            exp_annotations:
              summary: "The engine of lab does not trust its data, and decides nothing."
              description: "corewarden status gives the reason."

  - name: everybody looks guilty
    interval: 1m
    input_series:
      - {series: 'corewarden_policy_standing_down{cluster="lab", policy="overuse"}', values: 0 1x10}
      - {series: 'corewarden_policy_standing_down{cluster="lab", policy="stray"}', values: 0x10}
    alert_rule_test:
      - {alertname: CorewardenPolicyStandingDown, eval_time: 3m, exp_alerts: []}
      - alertname: CorewardenPolicyStandingDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: {cluster: lab, policy: overuse, severity: warning}
            exp_annotations:
              summary: "Too much of lab looks guilty to overuse, so it is not acted on."
              description: "Suspect the measurements or the policy's settings. corewarden status gives the figures."

  - name: a plugin throws
    interval: 1m
    input_series:
      - {series: 'corewarden_policy_disabled{cluster="lab", policy="idle"}', values: 0 0 1 1}
    alert_rule_test:
      - {alertname: CorewardenPolicyDisabled, eval_time: 1m, exp_alerts: []}
      - alertname: CorewardenPolicyDisabled
        eval_time: 3m
        exp_alerts:
          - exp_labels: {cluster: lab, policy: idle, severity: warning}
            exp_annotations:
              summary: "The policy idle of lab failed, and is disabled."
              description: "corewarden status gives the cause. Saving the configuration or replacing the jar enables it again."

  - name: a pause is forgotten
    interval: 1m
    input_series:
      - {series: 'corewarden_engine_paused{cluster="lab"}', values: 1x1500}
    alert_rule_test:
      - {alertname: CorewardenPausedTooLong, eval_time: 23h, exp_alerts: []}
      - alertname: CorewardenPausedTooLong
        eval_time: 25h
        exp_alerts:
          - exp_labels: {cluster: lab, severity: info}
            exp_annotations:
              summary: "Corewarden has been paused on lab for a day."
              description: "corewarden status says who paused it, and corewarden unpause ends it."

  - name: a role never gets going
    interval: 1m
    input_series:
      - {series: 'corewarden_role_ready{cluster="lab", role="aggregator"}', values: 0x10}
      - {series: 'corewarden_role_ready{cluster="lab", role="engine"}', values: 0 0 1x8}
    alert_rule_test:
      - {alertname: CorewardenRoleNotReady, eval_time: 4m, exp_alerts: []}
      - alertname: CorewardenRoleNotReady
        eval_time: 8m
        exp_alerts:
          - exp_labels: {cluster: lab, role: aggregator, severity: warning}
            exp_annotations:
              summary: "The aggregator of lab is running, but not working."
              description: "Its /q/health gives the reason."

  - name: one failure passes, and several do not
    interval: 1m
    input_series:
      - {series: 'corewarden_executor_outcomes_total{cluster="lab", action="lend", status="failed"}', values: 0 1x30 2+1x10}
      - {series: 'corewarden_executor_outcomes_total{cluster="lab", action="notify", status="applied"}', values: 0+5x40}
    alert_rule_test:
      - {alertname: CorewardenActionsFailing, eval_time: 25m, exp_alerts: []}
      - alertname: CorewardenActionsFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {cluster: lab, action: lend, severity: warning}
            exp_annotations:
              summary: "Decisions to lend keep failing on lab."
              description: "corewarden decisions gives each cause, and corewarden doctor checks our rights."

  - name: one silent node passes, and a rack does not
    interval: 1m
    input_series:
      - {series: 'corewarden_cluster_nodes{cluster="lab", state="silent"}', values: 1x20 8x20}
      - {series: 'corewarden_cluster_nodes{cluster="lab", state="reporting"}', values: 31x20 24x20}
      - {series: 'corewarden_cluster_nodes{cluster="lab", state="unavailable"}', values: 100x41}
    alert_rule_test:
      - {alertname: CorewardenNodesSilent, eval_time: 20m, exp_alerts: []}
      - alertname: CorewardenNodesSilent
        eval_time: 40m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: warning}
            exp_annotations:
              summary: "8 nodes of lab send no samples, so their jobs are not judged."
              description: "corewarden doctor names them."

  - name: the lag grows
    interval: 1m
    input_series:
      - {series: 'corewarden_aggregator_samples_total{cluster="lab"}', values: 0+600x60}
      - {series: 'corewarden_aggregator_lag_samples{cluster="lab"}', values: 50x20 2000+100x40}
    alert_rule_test:
      - {alertname: CorewardenAggregatorBehind, eval_time: 20m, exp_alerts: []}
      - alertname: CorewardenAggregatorBehind
        eval_time: 40m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: warning}
            exp_annotations:
              summary: "The aggregator of lab is not keeping up with the samples."
              description: "Give it more CPU, or start another."

  - name: a proposer writes nonsense
    interval: 1m
    input_series:
      - {series: 'corewarden_engine_dead_letters_total{cluster="lab"}', values: 0x5 1x5}
      - {series: 'corewarden_executor_dead_letters_total{cluster="lab"}', values: 0x10}
    alert_rule_test:
      - {alertname: CorewardenDeadLetters, eval_time: 4m, exp_alerts: []}
      - alertname: CorewardenDeadLetters
        eval_time: 9m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: info}
            exp_annotations:
              summary: "Records of lab could not be read."
              description: "The dead-letters topic has each one, with the cause."

  - name: the disk fills
    interval: 1m
    input_series:
      - {series: 'corewarden_broker_disk_free_bytes{cluster="lab"}', values: 5000000000x10 536870912x10}
    alert_rule_test:
      - {alertname: CorewardenDiskFilling, eval_time: 10m, exp_alerts: []}
      - alertname: CorewardenDiskFilling
        eval_time: 20m
        exp_alerts:
          - exp_labels: {cluster: lab, severity: critical}
            exp_annotations:
              summary: "Only 512MiB are left under the data directory of lab."
              description: "The broker and the executor stop when it is full. Make room, or move data-dir."
