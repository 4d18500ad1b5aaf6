"""Runs `cabinet` as a Python on Windows would find things: `python -m tests.without_unix ARGUMENT...`.

Only our own code loses these modules and attributes. The standard library and our dependencies have other ways on
Windows, which they cannot take here. The import's process is started the same way.
"""

import builtins
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from types import ModuleType

MODULES = {"fcntl", "termios", "pwd", "grp", "resource", "tty", "pty", "syslog", "posix", "lgpio"}
ATTRIBUTES = {
    os: """statvfs fstatvfs ST_RDONLY getuid geteuid getgid getegid getgroups chown fchown lchown fchmod nice fork sync
        fdatasync posix_fallocate pread pwrite major minor uname killpg setsid getpgid getloadavg sysconf mkfifo
        sched_getaffinity setpriority O_DIRECTORY O_NONBLOCK O_NOCTTY O_NOFOLLOW O_CLOEXEC O_SYNC O_DIRECT""",
    signal: "SIGHUP SIGKILL SIGPIPE SIGALRM SIGCHLD SIGQUIT SIGUSR1 SIGUSR2 alarm setitimer pthread_sigmask",
    socket: "AF_UNIX AF_NETLINK SOCK_NONBLOCK SOCK_CLOEXEC",
    time: "tzset clock_gettime clock_settime CLOCK_REALTIME CLOCK_MONOTONIC CLOCK_BOOTTIME",
}


class Reduced(ModuleType):
    """A module without its Unix attributes."""

    def __init__(self, module):
        super().__init__(module.__name__)
        self._module, self._missing = module, ATTRIBUTES[module].split()

    def __getattr__(self, name):
        if name in self._missing:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r} on Windows")
        return "nt" if (self._module, name) == (os, "name") else getattr(self._module, name)


def block():
    real_import, real_popen = builtins.__import__, subprocess.Popen.__init__
    reduced = {module.__name__: Reduced(module) for module in ATTRIBUTES}

    def guarded_import(name, names=None, *rest, **keywords):
        if str((names or {}).get("__package__")).partition(".")[0] in ("cabinet", "hardware"):
            if name in MODULES:
                raise ModuleNotFoundError(f"No module named {name!r} on Windows", name=name)
            if name in reduced:
                return reduced[name]
        return real_import(name, names, *rest, **keywords)

    def popen(self, command, *rest, **keywords):
        if command[0] == sys.executable and "-m" in command:
            command = [sys.executable, "-P", __file__, *command[command.index("-m") :]]
        real_popen(self, command, *rest, **keywords)

    builtins.__import__, subprocess.Popen.__init__ = guarded_import, popen
    for change in ("replace", "rename", "unlink"):
        setattr(os, change, _refusing_open_files(getattr(os, change), change))


def _refusing_open_files(real, change):
    """Windows moves, replaces and deletes no file that is open, and renames nothing onto an existing name."""

    def guarded(*paths, **keywords):
        if not any(keywords.values()):
            held = {os.path.realpath(entry.path) for entry in os.scandir("/proc/self/fd")}
            if busy := held & set(map(os.path.realpath, paths)):
                raise SystemExit(f"Windows would not {change} the open file {busy}")
            if change == "rename" and os.path.lexists(paths[1]):
                raise FileExistsError(paths[1])
        return real(*paths, **keywords)

    return guarded


if __name__ == "__main__":
    block()
    if sys.argv[1] == "-m":
        del sys.argv[:2]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        from cabinet.cli.main import main
        from hardware.display import window

        window.DESKTOP_VARIABLES = {"dummy": "SDL_VIDEODRIVER"}  # the desktop that a test has
        sys.exit(main(sys.argv[1:]))
