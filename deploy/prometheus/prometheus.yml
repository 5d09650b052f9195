# A starting point: see docs/metrics.md. The rules need no particular job names.
global:
  scrape_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  # One target for each server process, at its http.listen.
  - job_name: corewarden
    metrics_path: /q/metrics
    static_configs:
      - targets: ["127.0.0.1:9470"]

  # One for each node. An agent listens on loopback unless it is given --metrics HOST:PORT.
  - job_name: corewarden-agent
    static_configs:
      - targets: ["127.0.0.1:9471"]
