# shellcheck shell=sh disable=SC2034
package=corewarden-server
units='corewarden-server.service corewarden-restore.timer'
needed=/etc/corewarden/corewarden.yaml
first_steps="To start observing, run as root, with the name by which the nodes know this machine:
  corewarden init --advertise NAME
  systemctl start corewarden-server"

prepare() {
    :
}

# Reads a unit's EnvironmentFile. A shell must not run it: systemd needs no quotes, and expands nothing.
export_variables() {
    # shellcheck disable=SC2162 # Systemd also joins lines and escapes with a backslash.
    while read assignment; do
        name=${assignment%%=*} value=${assignment#*=}
        name=${name%"${name##*[![:space:]]}"} value=${value#"${value%%[![:space:]]*}"}
        case $value in \"*\" | \'*\') value=${value#?} && value=${value%?} ;; esac
        case $name in '' | "$assignment" | [0-9]* | *[!A-Za-z0-9_]*) ;; *) export "$name=$value" ;; esac
    done <<END
$(sed 's/\r$//' "$1" | tr '\r' '\n')
END
}

# As the service would: with its account and its variables.
withdraw() (
    cd /
    PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
    [ ! -f /etc/corewarden/server.env ] || export_variables /etc/corewarden/server.env
    account=
    if has_systemd; then
        account=$(systemctl show --property=User corewarden-server.service | sed 's/^User=//')
    fi
    if [ "${account:-root}" = root ]; then
        exec /usr/lib/corewarden-server/corewarden withdraw
    fi
    exec runuser -u "$account" -- /usr/lib/corewarden-server/corewarden withdraw
)

leave_scheduler() {
    if has_systemd; then
        systemctl stop corewarden-restore.timer corewarden-restore.service
    fi
    if [ "${COREWARDEN_SKIP_WITHDRAW:-}" = 1 ]; then
        echo 'corewarden: the scheduler is left as it is, with any jobs that Corewarden has suspended or held.' >&2
    elif { [ -e "$needed" ] || [ -e /var/lib/corewarden/journal ]; } && ! withdraw; then
        echo 'corewarden: not removed, since jobs could stay suspended for ever. Mend what is said above and try again.
To remove it all the same, put COREWARDEN_SKIP_WITHDRAW=1 before the command, and after any sudo.' >&2
        if has_systemd; then
            systemctl start corewarden-restore.timer
        fi
        return 1
    fi
}

# The directory itself may be a mount point.
delete_state() {
    rm -f /etc/corewarden/corewarden.yaml /etc/corewarden/server.env
    if [ -d /var/lib/corewarden ]; then
        find /var/lib/corewarden/ -xdev -mindepth 1 -delete
        rmdir /var/lib/corewarden 2>/dev/null || true
    fi
}
