#!/bin/bash
# A real Slurm controller on 127.0.0.1 that knows node01 to node04. It has no slurmd, so its jobs are
# allocations that run nothing.
#
#   slurm-lab.sh up DIR     start it; then: SLURM_CONF=DIR/slurm.conf salloc --no-shell -w node02
#   slurm-lab.sh down DIR
set -euo pipefail
# shellcheck source=tests/labs/common.sh
source "$(dirname -- "$0")/common.sh"

write_config() {  # write_config PORT
    cat <<END
ClusterName=lab
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$1
SlurmUser=$(id -un)
AuthType=auth/none
CredType=cred/none
StateSaveLocation=$DIR
SlurmctldPidFile=$DIR/slurmctld.pid
MailProg=/bin/true
MpiDefault=none
PrivateData=jobs
MessageTimeout=2
SlurmdTimeout=0
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
NodeName=node0[1-4] NodeAddr=127.0.0.1,127.0.0.1,127.0.0.1,127.0.0.1 Port=1 State=IDLE
PartitionName=batch Nodes=ALL Default=YES OverSubscribe=FORCE
END
}

controller_settled() { grep -q 'Running as primary' "$DIR/log/slurmctld.log" || ! running slurmctld; }

cmd_up() {
    local _
    need slurmctld sinfo
    begin_lab
    export SLURM_CONF=$DIR/slurm.conf
    for _ in {1..10}; do  # it exits if the port is taken; try another
        write_config "$(random_port)" >"$SLURM_CONF"
        spawn slurmctld /dev/null slurmctld -D
        wait_for "$TIMEOUT" controller_settled || break
        if sinfo >/dev/null && running slurmctld; then
            trap - EXIT
            return
        fi
    done
    die "slurmctld did not start: $(log_tail slurmctld)"
}

(($# == 2)) || die "usage: ${0##*/} up|down DIR"
use_dir "$2"
case $1 in
    up | down) "cmd_$1" ;;
    *) die "unknown verb: $1" ;;
esac
