# Checked by: promtool test rules alerts.test.yml
# A dead process has no metrics, so the rules for a silent role look at what it last said within a day.
groups:
  - name: corewarden
    rules:
      - alert: CorewardenJobSuspendedTooLong
        # An hour past the defaults of max-loan and executor.max-suspension.
        expr: max by (cluster) (corewarden_executor_longest_suspension_seconds) > 25 * 3600
        labels: {severity: warning}
        annotations:
          summary: "A job on {{ $labels.cluster }} has been suspended for {{ $value | humanizeDuration }}."
          description: "Look at the open loans in the console. Recalling one lets its victims go on."

      - alert: CorewardenJobNotResumed
        expr: max by (cluster) (corewarden_executor_overdue_resumes) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "A job on {{ $labels.cluster }} should have been resumed, and the scheduler has not done it."
          description: "The executor keeps trying. Its log names the job and the scheduler's answer."

      - alert: CorewardenExecutorSilent
        expr: time() - max by (cluster) (max_over_time(corewarden_executor_last_poll_timestamp_seconds[1d])) > 300
        labels: {severity: critical}
        annotations:
          summary: "The executor of {{ $labels.cluster }} has not seen the scheduler for {{ $value | humanizeDuration }}."
          description: "No suspension ends meanwhile. Run corewarden doctor, or corewarden restore if it stays down."

      - alert: CorewardenExecutorBlind
        # One that has never had a good poll has no time of the last.
        expr: max by (cluster) (corewarden_executor_polls_total{result="good"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The executor of {{ $labels.cluster }} has not seen the scheduler since it started."
          description: "No suspension ends meanwhile. Run corewarden doctor."

      - alert: CorewardenExecutorMissing
        expr: count by (cluster) (corewarden_role_ready) unless count by (cluster) (corewarden_role_ready{role="executor"})
          or absent(corewarden_role_ready)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "No executor is being scraped."
          description: "Start it, or add its http.listen to the scrape configuration."

      - alert: CorewardenEngineSilent
        expr: time() - max by (cluster) (max_over_time(corewarden_engine_last_tick_timestamp_seconds[1d])) > 300
        labels: {severity: warning}
        annotations:
          summary: "The engine of {{ $labels.cluster }} has not run for {{ $value | humanizeDuration }}."
          description: "Nothing is found or lent meanwhile. Run corewarden doctor."

      - alert: CorewardenStandingDown
        expr: max by (cluster) (corewarden_engine_standing_down) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The engine of {{ $labels.cluster }} does not trust its data, and decides nothing."
          description: "corewarden status gives the reason."

      - alert: CorewardenPolicyStandingDown
        expr: max by (cluster, policy) (corewarden_policy_standing_down) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Too much of {{ $labels.cluster }} looks guilty to {{ $labels.policy }}, so it is not acted on."
          description: "Suspect the measurements or the policy's settings. corewarden status gives the figures."

      - alert: CorewardenPolicyDisabled
        expr: max by (cluster, policy) (corewarden_policy_disabled) == 1
        labels: {severity: warning}
        annotations:
          summary: "The policy {{ $labels.policy }} of {{ $labels.cluster }} failed, and is disabled."
          description: "corewarden status gives the cause. Saving the configuration or replacing the jar enables it again."

      - alert: CorewardenPausedTooLong
        expr: max by (cluster) (corewarden_engine_paused) == 1
        for: 1d
        labels: {severity: info}
        annotations:
          summary: "Corewarden has been paused on {{ $labels.cluster }} for a day."
          description: "corewarden status says who paused it, and corewarden unpause ends it."

      - alert: CorewardenRoleNotReady
        expr: corewarden_role_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.role }} of {{ $labels.cluster }} is running, but not working."
          description: "Its /q/health gives the reason."

      - alert: CorewardenActionsFailing
        expr: sum by (cluster, action) (increase(corewarden_executor_outcomes_total{status="failed"}[30m])) >= 3
        labels: {severity: warning}
        annotations:
          summary: "Decisions to {{ $labels.action }} keep failing on {{ $labels.cluster }}."
          description: "corewarden decisions gives each cause, and corewarden doctor checks our rights."

      - alert: CorewardenNodesSilent
        expr: max by (cluster) (corewarden_cluster_nodes{state="silent"})
          > 0.1 * sum by (cluster) (max by (cluster, state) (corewarden_cluster_nodes{state!="unavailable"}))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} nodes of {{ $labels.cluster }} send no samples, so their jobs are not judged."
          description: "corewarden doctor names them."

      - alert: CorewardenAggregatorBehind
        # More than it reads in two minutes.
        expr: sum by (cluster) (corewarden_aggregator_lag_samples)
          > 120 * sum by (cluster) (rate(corewarden_aggregator_samples_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The aggregator of {{ $labels.cluster }} is not keeping up with the samples."
          description: "Give it more CPU, or start another."

      - alert: CorewardenDeadLetters
        expr: sum by (cluster) (increase(corewarden_aggregator_dead_letters_total[1h])) > 0
          or sum by (cluster) (increase(corewarden_engine_dead_letters_total[1h])) > 0
          or sum by (cluster) (increase(corewarden_executor_dead_letters_total[1h])) > 0
        labels: {severity: info}
        annotations:
          summary: "Records of {{ $labels.cluster }} could not be read."
          description: "The dead-letters topic has each one, with the cause."

      - alert: CorewardenDiskFilling
        expr: min by (cluster) (corewarden_broker_disk_free_bytes) < 1024 * 1024 * 1024
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Only {{ $value | humanize1024 }}B are left under the data directory of {{ $labels.cluster }}."
          description: "The broker and the executor stop when it is full. Make room, or move data-dir."
