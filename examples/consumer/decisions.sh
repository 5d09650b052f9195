#!/bin/sh
# Prints Corewarden's decisions, one a line: first those that are kept, then each new one.
#
#   corewarden enroll --role reader --out reader.credential
#   ./decisions.sh reader.credential.kcat [CLUSTER [KCAT OPTION...]]
#
# With the option -e it stops at the end, and with -o end it prints only new ones.
set -eu

settings=${1:?usage: decisions.sh FILE.kcat [CLUSTER [KCAT OPTION...]]}
cluster=${2:-default}
shift $(($# < 2 ? $# : 2))
topic=corewarden.$cluster.decisions

# A pipeline's status is that of its last command, so a wrong login or name is caught here.
if ! trouble=$(kcat -F "$settings" -C -e -o end -t "$topic" 2>&1); then
    printf '%s\n' "$trouble" >&2
    exit 1
fi

kcat -F "$settings" -C -q -u -t "$topic" "$@" |
    jq --unbuffered --raw-output '
        [.time, .mode, .policy, .action, .subject.job // .subject.node // "-", .subject.user // "-", .reason] | @tsv'
