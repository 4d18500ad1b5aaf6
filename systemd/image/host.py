"""The building computer's side: its programs, its package mirrors and a cache of slow steps.

The virtual cabinet in tests/vm is built with the same functions.
"""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
PRODUCT = ("pyproject.toml", "README.md", "cabinet", "hardware", "assets", "systemd")


class BuildError(Exception):
    """The build cannot go on. The message says why."""


def run(*command: object, **options: Any) -> subprocess.CompletedProcess[Any]:
    return subprocess.run([str(word) for word in command], check=True, **options)


def output(*command: object, **options: Any) -> str:
    return str(run(*command, stdout=subprocess.PIPE, text=True, **options).stdout).strip()


def fresh(folder: Path) -> Path:
    """Make `folder` an empty folder, whatever it held."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def put(path: Path, content: bytes | str, mode: int = 0o644) -> None:
    """Write a new file. An old one is unlinked first, because it may be a hard link into a cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    path.chmod(mode)


def link(path: Path, target: str | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def linked_copy(folder: Path, copy: Path) -> Path:
    """Copy a folder with hard links, which is quick. Change its files only with `put` and `link`."""
    run("cp", "--archive", "--link", "--no-target-directory", folder, fresh(copy))
    return copy


def files_in(*parts: str | Path) -> list[Path]:
    """List the files under these paths of the checkout, without Python's caches."""
    paths = (path for part in parts for path in (CHECKOUT / part, *(CHECKOUT / part).rglob("*")))
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def digest_of(*parts: str | Path) -> list[tuple[str, str]]:
    return [(path.name, hashlib.sha256(path.read_bytes()).hexdigest()) for path in files_in(*parts)]


def make_once(stamp: Path, recipe: object, make: Callable[[], object], result: Path | None = None) -> str:
    """Call `make`, unless `stamp` says that it has finished with this recipe and `result` is still there.

    Return the recipe's digest, for the recipes of later steps.
    """
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest or (result and not result.exists()):
        print(f"== Making the {stamp.stem}", flush=True)
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(digest)
    return digest


def install_tools(packages_by_program: Mapping[str, str]) -> None:
    """Install the Debian packages whose programs are missing."""
    if missing := sorted(
        {
            package
            for program, package in packages_by_program.items()
            if not (shutil.which(program) or Path(program).is_file())
        }
    ):
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", *missing)


def debian_mirror(label: str = "Debian") -> str | None:
    """Return the address that this computer's own apt uses for the archive with that label."""
    mirrors = output("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Label: {label}").split()
    return mirrors[0] if mirrors else None


def installer_packages() -> list[str]:
    """Return the Debian packages that `make install` asks for."""
    script = (CHECKOUT / "systemd/install.sh").read_text()
    return script.partition('\nPACKAGES="')[2].partition('"')[0].split()


def pyproject() -> dict[str, Any]:
    return tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))


def pip_for(machine: str, python: str, max_glibc: int, *arguments: object) -> None:
    """Run this computer's pip, with its own index settings, on wheels for another machine."""
    glibcs: Iterable[str] = ("2014", *(f"_2_{minor}" for minor in range(17, max_glibc + 1)))
    platforms = [f"--platform=manylinux{glibc}_{machine}" for glibc in glibcs]
    run(sys.executable, "-m", "pip", *arguments, "-q", "--only-binary=:all:", f"--python-version={python}", *platforms)
