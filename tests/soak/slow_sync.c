/* Preloaded into a cabinet, it makes every disk sync take as long as a bad SD card's. SQLite's go through it too. */
#define _GNU_SOURCE
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

atomic_int stall_ms, syncs, syncs_on_main_thread;

static int stalled(long call, int descriptor) {
    int ms = stall_ms;
    struct timespec left = {ms / 1000, ms % 1000 * 1000000L};
    syncs++;
    syncs_on_main_thread += syscall(SYS_gettid) == getpid();
    while (nanosleep(&left, &left)) {
    }
    return syscall(call, descriptor);
}

int fsync(int descriptor) { return stalled(SYS_fsync, descriptor); }
int fdatasync(int descriptor) { return stalled(SYS_fdatasync, descriptor); }
int syncfs(int descriptor) { return stalled(SYS_syncfs, descriptor); }
