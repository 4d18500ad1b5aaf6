import pytest

from tests.hardware.coins.bench import Bench, Cable


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "acceptor")
    cable.plug_in()
    yield cable
    cable.unplug()


@pytest.fixture
def build():
    benches = []

    def build(*args, **kwargs):
        benches.append(Bench(*args, **kwargs))
        benches[-1].door.accept(True)
        return benches[-1]

    yield build
    for bench in benches:
        bench.devices.clear()
        bench.close()
        bench.factory.close()
