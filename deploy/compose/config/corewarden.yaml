# Change the scheduler and the two host names. Every key: docs/configuration.md.
scheduler: slurm
data-dir: /var/lib/corewarden
http: {listen: "0.0.0.0:9470"}
bus:
  listen: "0.0.0.0:9092"
  advertise: warden.example.org        # the container host, as the nodes know it
executor:
  command-prefix:
    - ssh
    - -i/etc/corewarden/ssh-key
    - -oUserKnownHostsFile=/etc/corewarden/known_hosts
    - -oBatchMode=yes
    - -oControlMaster=auto
    - -oControlPath=/tmp/ssh-%C
    - -oControlPersist=10m
    - slurm@head.example.org
