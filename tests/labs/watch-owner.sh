#!/bin/bash
# Brings a lab down once its owner is gone, however the owner ended.
#
#   watch-owner.sh LAB_SCRIPT DIR UP_PID UP_START_TIME OWNER_PID OWNER_START_TIME
set -euo pipefail
# shellcheck source=tests/labs/common.sh
source "$(dirname -- "$0")/common.sh"

# An `up` that outlives the owner would go on starting processes after `down`.
while alive "$3" "$4" || alive "$5" "$6"; do sleep 0.5; done
rm -f "$2/pids/watcher"  # or `down` would kill itself
exec "$1" down "$2"
