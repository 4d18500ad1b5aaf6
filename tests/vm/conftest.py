"""A boot takes far longer than a case, so cases share one guest for as long as they leave it running and well."""

import os

import pytest

from systemd.image.host import fresh, run
from tests.vm.bartop import Bartop
from tests.vm.debian import BUILD
from tests.vm.image import DISK


@pytest.fixture(scope="session")
def machine():
    folder = fresh(BUILD / f"run{os.environ.get('VM_RUN', '')}")
    with Bartop(folder / "disk.img", folder) as machine:
        yield machine
    machine.disk.unlink(missing_ok=True)


@pytest.fixture
def boxed(machine, request):
    """Just installed, and switched off."""
    unbox(machine)
    yield from watched(machine, request)


@pytest.fixture
def bartop(machine, request):
    """Switched on."""
    if not machine.is_on:
        unbox(machine)
        machine.power_on()
    yield from watched(machine, request)


def unbox(machine):
    machine.cut_power()
    run("cp", "--sparse=always", DISK, machine.disk)


def watched(machine, request):
    failures = request.session.testsfailed
    yield machine
    if request.session.testsfailed > failures:
        print(machine.log()[-6000:])
        if machine.is_on:
            machine.screenshot(f"failed-{request.node.name}")
        machine.cut_power()
    assert "Traceback" not in machine.news()
