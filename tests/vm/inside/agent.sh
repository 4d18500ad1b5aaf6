#!/bin/bash
# The test's hands inside the guest: runs each line from the control port, then answers with its exit status.
exec 4<> <(:)
CHIP=/sys/devices/platform/gpio-sim.0/gpiochip0

# Builtins only: under emulation, starting `sleep` takes as long as a press.
rest() { read -r -t "$1" -u 4 || :; }
close() { echo pull-down >"$CHIP/sim_gpio$1/pull"; }
open() { echo pull-up >"$CHIP/sim_gpio$1/pull"; }
tap() { close "$1" && rest 0.08 && open "$1" && rest "$2"; }

exec 3<>/dev/virtio-ports/ctl
printf '\n@@ 0\n' >&3
while read -r line <&3; do
    (eval "$line") </dev/null >&3 2>&1 3>&-
    printf '\n@@ %s\n' $? >&3
done
