"""Each file is one case, and can be run alone. The tests in a file share a card, and run in their order."""

import pytest

from cabinet.cli.main import main
from systemd.image.host import fresh, install_tools
from systemd.image.layout import BUILD
from tests.image.boards import Virt
from tests.image.sd_card import SdCard
from tests.vm.watched import ONLY_MATCHING


@pytest.fixture(scope="module")
def folder(request):
    """Where the case's logs and screenshots stay. Its large disk images are removed."""
    folder = fresh(BUILD / "tests" / request.path.stem)
    yield folder
    for large in (*folder.glob("*.img"), *folder.glob("*.raucb")):
        large.unlink()


@pytest.fixture(scope="module")
def card(folder):
    """Just flashed."""
    return SdCard(folder / "card.img").flash()


@pytest.fixture(scope="module")
def data_in_use(folder):
    """The data folder of a cabinet that is set up, with one quick game to pay for."""
    (folder / "settings.toml").write_text(ONLY_MATCHING)
    assert main(["settings", "import", str(folder / "settings.toml"), "--data", str(folder / "data")]) == 0
    (folder / "data/wiring.toml").write_text("")
    return folder / "data"


@pytest.fixture(scope="module")
def board(card, folder):
    install_tools({"/usr/lib/u-boot/qemu_arm64/u-boot.bin": "u-boot-qemu"})
    with Virt(card, folder) as board:
        yield board


@pytest.fixture
def virt(board, request):
    failures = request.session.testsfailed
    yield board
    if request.session.testsfailed > failures and board.boots:
        print(board.log()[-5000:])
        if board.is_on:
            board.screenshot(f"failed-{request.node.name}")
