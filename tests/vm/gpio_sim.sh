#!/bin/sh
# Builds the kernel's simulated GPIO chip, which Debian leaves out, from Debian's own kernel source into /modules.
# It runs in a throwaway system with the guest's compiler and headers; the host loads nothing.
set -eu
mkdir /source /modules
cd /source
tar -xf /usr/src/linux-source-*.tar.xz --strip-components=3 --wildcards \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
# irq_sim is meant to be built in, and calls one function that a module may not.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>irq_sim.c
echo 'obj-m := irq_sim.o gpio-sim.o' >Kbuild
make --silent -C /usr/src/linux-headers-*-amd64 M=/source modules
cp ./*.ko /modules
