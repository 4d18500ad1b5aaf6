import threading

import pytest

from cabinet.net.route.publisher import Publisher
from tests.net.route.mosquitto import Mosquitto


@pytest.fixture
def start_broker(tmp_path):
    started = []

    def start_broker(**how):
        started.append(Mosquitto(tmp_path / f"broker{len(started)}", **how))
        return started[-1]

    yield start_broker
    for broker in started:
        broker.stop()


@pytest.fixture
def publish(start_broker):
    """Runs a publisher on a thread until the test ends, and returns the list of the states that it tells."""
    stop, threads = threading.Event(), []

    def publish(broker, read_report):
        states = []
        publisher = Publisher(broker, read_report, stop.is_set, states.append)
        threads.append(threading.Thread(target=publisher.run, kwargs={"patient": True}, daemon=True))
        threads[-1].start()
        return states

    yield publish
    stop.set()
    for thread in threads:
        thread.join()
