# shellcheck shell=sh disable=SC2034
package=corewarden-agent
units=corewarden-agent.service
needed=/etc/corewarden/agent.credential
first_steps="To start the agent, put a file from 'corewarden enroll' at $needed, and run:
  systemctl start corewarden-agent"

prepare() {
    getent passwd corewarden-agent >/dev/null ||
        useradd --system --user-group --no-create-home --home-dir / --shell /sbin/nologin \
            --comment "Corewarden's node agent" corewarden-agent
}

# The agent never touches it.
leave_scheduler() {
    :
}

delete_state() {
    rm -f /etc/corewarden/agent.credential /etc/corewarden/agent.env
}
