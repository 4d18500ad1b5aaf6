# Chooses a slot and starts its kernel. docs/image.md describes the boot state, which RAUC also writes.
# A slot with 9 tries left is confirmed, and booting it writes nothing. A slot with 1 to 3 is on trial.

test -n "${ram}" || setenv ram 0
setexpr state_at ${ram} + 0x05000000
setexpr packed_at ${ram} + 0x06000000
setexpr kernel_at ${ram} + 0x10000000
setexpr initrd_at ${ram} + 0x14000000

# If a power cut has torn the boot state, these defaults put both slots on trial.
setenv BOOT_ORDER "A B"
setenv BOOT_A_LEFT 3
setenv BOOT_B_LEFT 3
${devtype} dev ${devnum}
${devtype} read ${state_at} 0x800 1 && env import -c ${state_at} 0x200 BOOT_ORDER BOOT_A_LEFT BOOT_B_LEFT
setenv save_state 'env export -c -s 0x200 ${state_at} BOOT_ORDER BOOT_A_LEFT BOOT_B_LEFT; ${devtype} write ${state_at} 0x800 1'

fdt addr ${fdt_addr}
fdt get value firmware_args /chosen bootargs

# The second round tries every slot, whatever its state: a doubtful system is better than none.
# A slot that is not in the order may be half written, so it comes last.
for round in counted any; do
  if test ${round} = counted; then setenv slots "${BOOT_ORDER}"; else setenv slots "${BOOT_ORDER} A B"; fi
  for slot in ${slots}; do
    if test ${slot} = A; then
      setenv part 2; setenv left ${BOOT_A_LEFT}
    else
      setenv part 3; setenv left ${BOOT_B_LEFT}
    fi
    if test ${left} -gt 0 || test ${round} = any; then
      setenv trial_args
      if test ${left} -gt 0 && test ${left} -lt 9; then
        setexpr BOOT_${slot}_LEFT ${left} - 1
        run save_state
        setenv trial_args "cabinet.trial systemd.watchdog_sec=60"
      fi
      echo "Starting slot ${slot}, tries left: ${left}"
      if load ${devtype} ${devnum}:${part} ${packed_at} /boot/arguments.txt; then
        env import -t ${packed_at} ${filesize} slot_args
        setenv bootargs "rauc.slot=${slot} ${slot_args} ${trial_args} ${fall_back_args} ${firmware_args}"
        load ${devtype} ${devnum}:${part} ${packed_at} /boot/Image.gz && unzip ${packed_at} ${kernel_at} && load ${devtype} ${devnum}:${part} ${initrd_at} /boot/initrd && booti ${kernel_at} ${initrd_at}:${filesize} ${fdt_addr}
      fi
    fi
    setenv fall_back_args cabinet.fell_back
  done
done
reset
