"""The cabinet's program for the card: its Python packages, laid out as `make install` would, and byte-compiled."""

import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .debian import SYSTEM
from .host import CHECKOUT, PRODUCT, files_in, fresh, link, linked_copy, make_once, pip_for, put, pyproject, run
from .layout import BUILD

PYTHON = "3.13"
GLIBC_MINOR = 41
HOME = Path("/opt/cabinet/current")
COMMAND = HOME / "bin/cabinet"
SITE = HOME / f"lib/python{PYTHON}/site-packages"
LGPIO = "adafruit-lgpio>=0.2.2"  # lgpio itself has no wheel for this Python
NEVER_IMPORTED = "/setuptools/"  # colorzero asks for it
LIBRARIES = BUILD / "libraries"
LAUNCHER = """\
#!{home}/bin/python
import sys
from {module} import {function}
sys.exit({function}())
"""


def install_program(root: Path, system_digest: str, games: Sequence[str]) -> None:
    """Put the program into `root`. `games` are more packages, each anything that pip can install."""
    project = pyproject()["project"]
    requirements = [*project["dependencies"], *project["optional-dependencies"].get("net", ()), LGPIO]
    make_once(BUILD / "libraries.done", (system_digest, requirements), lambda: _make_libraries(requirements))
    home, site = root / HOME.relative_to("/"), root / SITE.relative_to("/")
    linked_copy(LIBRARIES, site)
    _add_our_packages(site, requirements, games)
    put(home / "pyvenv.cfg", "home = /usr/bin\ninclude-system-site-packages = false\n")
    link(home / "bin/python", f"/usr/bin/python{PYTHON}")
    module, function = project["scripts"]["cabinet"].split(":")
    put(home / "bin/cabinet", LAUNCHER.format(home=HOME, module=module, function=function), 0o755)


def package_versions(root: Path) -> list[str]:
    """List the program's Python packages, as "name version"."""
    return sorted(path.stem.replace("-", " ") for path in (root / SITE.relative_to("/")).glob("*.dist-info"))


def install_wheels(target: Path, *arguments: object) -> None:
    """Download wheels for the card's Python, and unpack them into a folder."""
    with tempfile.TemporaryDirectory() as wheels:
        pip_for("aarch64", PYTHON, GLIBC_MINOR, "download", "--dest", wheels, *arguments)
        for wheel in Path(wheels).iterdir():
            shutil.unpack_archive(wheel, target, "zip")
    (target / "distutils-precedence.pth").unlink(missing_ok=True)  # setuptools' hook, which slows every start


def run_arm_program(program: str, *arguments: object) -> None:
    """Run one of the card's programs on this computer. It cannot start other programs."""
    run("qemu-aarch64", "-cpu", "cortex-a53", "-L", SYSTEM, SYSTEM / program, *arguments, env={"PATH": "/usr/bin"})


def byte_compile(folder: Path, place: Path = SITE) -> None:
    """Compile the modules in `folder`, which the card will have at `place`: it is read-only, so it never could."""
    options = ("-q", "--invalidation-mode=unchecked-hash", "-x", NEVER_IMPORTED, "-s", folder, "-p", place)
    run_arm_program(f"usr/bin/python{PYTHON}", "-B", "-m", "compileall", *options, folder)


def _make_libraries(requirements: Sequence[str]) -> None:
    install_wheels(fresh(LIBRARIES), *requirements)
    for unused in ("docs", "examples", "tests"):
        shutil.rmtree(LIBRARIES / "pygame" / unused, ignore_errors=True)
    byte_compile(LIBRARIES)


def _add_our_packages(site: Path, requirements: Sequence[str], games: Sequence[str]) -> None:
    work = fresh(BUILD / "program")
    source, wheels, unpacked = work / "source", work / "wheels", work / "site"
    for path in files_in(*PRODUCT):  # a copy, so that pip finds nothing stale from an earlier build
        put(source / path.relative_to(CHECKOUT), path.read_bytes())
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", wheels, source, *games)
    # Only extra games can need libraries that are not there yet.
    install_wheels(unpacked, *(requirements if games else ["--no-deps"]), *wheels.glob("*.whl"))
    for path in unpacked.iterdir():
        if (site / path.name).exists():
            run("rm", "--recursive", path)
    byte_compile(unpacked)
    shutil.copytree(unpacked, site, dirs_exist_ok=True)
