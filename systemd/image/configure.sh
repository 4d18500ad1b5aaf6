#!/bin/sh
# Runs as the first process of an emulated arm64 machine whose packages are only unpacked. It lets dpkg install them
# properly, and writes the finished system to the second disk as a tar file.
set -eu
export PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
mount -t proc proc /proc
mount -t sysfs sysfs /sys
# Whatever happens, the disk is left whole, so that a failure can be looked into.
trap 'sync; echo u >/proc/sysrq-trigger; sleep 2; echo o >/proc/sysrq-trigger; sleep 60' EXIT
ln -s /proc/self/fd /dev/fd
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
# Empty host keys stop the ssh server from making real ones, which every card would share.
for kind in rsa ecdsa ed25519; do : >/etc/ssh/ssh_host_${kind}_key; done

cd /srv/packages
dpkg="dpkg --force-unsafe-io --force-depends"
ln -s mawk /usr/bin/awk
$dpkg --install base-passwd_* base-files_*
rm /usr/bin/awk
$dpkg --install mawk_* dpkg_* libc6_* perl-base_* debconf_*
$dpkg --unpack --skip-same-version ./*.deb
dpkg --force-unsafe-io --configure --pending

cd /
rm -r /usr/sbin/policy-rc.d /etc/ssh/ssh_host_* /srv/*
mount --bind / /mnt # without /sys, whose changes would make tar fail
tar --create --file /dev/vdb --blocking-factor 2048 --numeric-owner --xattrs --directory /mnt .
echo "All packages are configured."
