# shellcheck shell=sh disable=SC2154
# What the .deb and the .rpm do as they come and go. Each of their scripts is the package's own file from this
# directory, then this one, then a call of one function below.

# Set while the service is stopped by us, and should run again.
stopped_by_us=/run/$package.stopped

has_systemd() {
    [ -d /run/systemd/system ]
}

# Java reads its jars as it goes, so they must not change under it.
stop_service() {
    has_systemd || return 0
    case $(systemctl is-active "$package.service") in
        active | activating)
            : >"$stopped_by_us"
            systemctl stop "$package.service"
            ;;
    esac
}

start_again() {
    has_systemd || return 0
    systemctl daemon-reload
    if [ -e "$stopped_by_us" ]; then
        rm -f "$stopped_by_us"
        start_service
    fi
}

start_service() {
    systemctl start "$package.service" || echo "$package did not start. See: journalctl -u $package" >&2
}

installed() {
    prepare
    if command -v systemctl >/dev/null; then
        # shellcheck disable=SC2086 # The names are meant to be split.
        systemctl --quiet enable $units
    fi
    if [ ! -e "$needed" ]; then
        printf '%s\n' "$first_steps"
    fi
    if has_systemd; then
        systemctl daemon-reload
        [ ! -e "$needed" ] || start_service
    fi
}

# After a removal that kept the configuration, dpkg treats an installation as an upgrade.
returning() {
    [ ! -e "$needed" ] || : >"$stopped_by_us"
}

upgraded() {
    prepare
    start_again
}

removing() {
    stop_service
    if ! leave_scheduler; then
        start_again
        exit 1
    fi
    rm -f "$stopped_by_us"
}

removed() {
    if has_systemd; then
        systemctl daemon-reload
    fi
}

disable_units() {
    for unit in $units; do
        rm -f /etc/systemd/system/*.wants/"$unit"
    done
}

purged() {
    disable_units
    delete_state
    rmdir /etc/corewarden 2>/dev/null || true
}
