#cloud-config
# Starts Corewarden's agent on an autoscaled node. Add this to the user data that joins the node to the scheduler,
# after the commands that mount shared storage and set the host's name.
#
# Change "from" to a directory there that holds the agent's .deb or .rpm, and fleet.credential, which only root may
# read. The credential is not written here, because any job on the node can usually read the user data.
runcmd:
  - |
    (
      set -e
      from=/shared/corewarden
      install -D -m 600 "$from/fleet.credential" /etc/corewarden/agent.credential
      if command -v corewarden-agent >/dev/null; then
        : # The image has it.
      elif command -v dpkg >/dev/null; then
        apt-get install -y -o DPkg::Lock::Timeout=300 "$from"/corewarden-agent_*.deb
      else
        rpm --install "$from"/corewarden-agent-*.rpm
      fi
      systemctl start corewarden-agent
    )
