#!/bin/sh
# Turns Raspberry Pi OS Lite into a cabinet, upgrades one, or takes it off again. Run it from a checkout, as root.
#
# This script does what must happen before our Python can run: system packages and a virtual environment.
# `cabinet install` does the rest. A new version is built in the spare one of two folders and goes live by the
# swap of one link, so a failed download or a power cut leaves the old version playing. If `cabinet install` fails
# after the swap, the link is swapped back.
set -eu
umask 022

PACKAGES="python3-venv libdrm2 libgbm1 libegl1 libgl1 libgles2 libgl1-mesa-dri libudev1 alsa-utils dbus polkitd udisks2 iw ca-certificates"
BASE=/opt/cabinet
CHECKOUT=$(cd "$(dirname "$0")/.." && pwd)
PYTHON=/usr/bin/python3

usage() {
    cat <<END
usage: install.sh [--dry-run] [--quiet-boot] [--uninstall]
  --dry-run     say what would be done, and do nothing
  --quiet-boot  also hide the Pi's boot messages; the files edited are backed up
  --uninstall   remove the program and its system files; scores, books and wiring stay
END
}

fail() {
    echo "install: $*" >&2
    exit 2
}

act() {
    if [ "$dry_run" ]; then echo "would run: $*"; else "$@"; fi
}

check_machine() {
    command -v apt-get >/dev/null || fail "this needs Raspberry Pi OS or Debian: there is no apt-get"
    case $(dpkg --print-architecture) in
        arm64 | amd64) ;;
        *) fail "this needs the 64-bit Raspberry Pi OS: pygame-ce is not built for the 32-bit one" ;;
    esac
    $PYTHON -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        fail "this needs Python 3.11 or newer: use Raspberry Pi OS Bookworm or Trixie"
    [ "$(stat -f -c %T /)" != overlayfs ] ||
        echo "install: the root file system is an overlay; on a Pi, all this would be gone at the next boot" >&2
}

install_packages() {
    missing=
    for package in $PACKAGES; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing="$missing $package"
    done
    [ "$missing" ] || return 0
    echo "== System packages"
    act apt-get update || echo "install: apt-get update failed; trying with the package lists at hand" >&2
    # shellcheck disable=SC2086 # one word a package
    act env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $missing ||
        fail "could not install$missing: check the network and the date, then run this again"
}

pip_install() {
    act "$spare/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$@"
}

# lgpio has no wheel for Python 3.13. Adafruit builds the same module for it, but only for ARM.
install_lgpio() {
    if $PYTHON -c 'import sys; sys.exit(sys.version_info >= (3, 13))'; then
        pip_install --only-binary :all: "lgpio>=0.2.2"
    elif [ "$(dpkg --print-architecture)" = arm64 ]; then
        pip_install --only-binary :all: "adafruit-lgpio>=0.2.2"
    else
        echo "install: there is no lgpio for this PC's Python, so controls must be keys or USB sticks" >&2
    fi
}

build_program() {
    echo "== The program, in $spare (a few minutes)"
    act rm -rf "$spare"
    act $PYTHON -m venv "$spare" || return
    # Built from a copy: pip would leave root's files in the checkout, and pick up stale ones from its build folder.
    act mkdir "$spare/source" || return
    for part in pyproject.toml README.md cabinet hardware assets systemd; do
        act cp -R "$CHECKOUT/$part" "$spare/source/" || return
    done
    pip_install --prefer-binary "$spare/source[net]" || return
    act rm -rf "$spare/source"
    install_lgpio || return
    act "$spare/bin/cabinet" install --dry-run ${quiet_boot:+"$quiet_boot"} >/dev/null
}

make_current() {
    act ln -sfn "$1" $BASE/next
    act mv -T $BASE/next $BASE/current
}

# The old version is still the one that runs. Left as the spare, its folder would be deleted by the next try.
go_back() {
    trap '' HUP INT TERM
    [ "$old" ] || fail "the system files were not all laid (see above): run this again"
    make_current "$old"
    act $BASE/current/bin/cabinet install >/dev/null 2>&1 || true # its own system files, as far as they can be laid
    act sync
    fail "the new version was not installed (see above); the earlier one is back"
}

install() {
    check_machine
    install_packages
    old=$(readlink $BASE/current) || old=
    if [ "$old" = a ]; then new=b; else new=a; fi
    spare=$BASE/$new
    if ! build_program; then
        rm -rf "$spare"
        fail "the new version was not installed (see above); any earlier one is untouched"
    fi
    echo "== System files"
    act sync
    trap go_back HUP INT TERM
    make_current $new
    act $BASE/current/bin/cabinet install ${quiet_boot:+"$quiet_boot"} || go_back
    trap - HUP INT TERM
    [ -z "$dry_run" ] || list_system_files "would lay"
    act sync
}

uninstall() {
    [ -x $BASE/current/bin/cabinet ] || fail "no cabinet is installed in $BASE"
    act $BASE/current/bin/cabinet install --remove
    [ -z "$dry_run" ] || list_system_files "would remove"
    act rm -rf $BASE
}

# The first line of each is a comment that names its place.
list_system_files() {
    for file in "$CHECKOUT"/systemd/files/*; do
        read -r _ place <"$file"
        echo "  $1: $place"
    done
}

dry_run='' quiet_boot='' task=install
for argument; do
    case $argument in
        --dry-run) dry_run=yes ;;
        --quiet-boot) quiet_boot=--quiet-boot ;;
        --uninstall) task=uninstall ;;
        -h | --help) usage && exit ;;
        *) fail "unknown option $argument: the options are --dry-run, --quiet-boot and --uninstall" ;;
    esac
done
[ "$dry_run" ] || [ "$(id -u)" = 0 ] || fail "this changes the system: run it with sudo, or try --dry-run"
$task
