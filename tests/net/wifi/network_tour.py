"""The Network page in every mode and state, its keyboards and refusals, and the hotspot's code."""

import pytest

from cabinet.network_status import NETWORK_UNIT, PUBLISH_UNIT, BrokerState, LinkState
from cabinet.run_files import RunFile
from cabinet.scenes.attract_pages import TITLE_TICKS
from cabinet.store.network_settings import Mode
from cabinet.store.web_files import AddressFile
from tests.service.at_the_menu import Operator

_ADDRESSES = {LinkState.CABLE: "192.168.100.157", LinkState.WIFI: "192.168.1.60", LinkState.HOTSPOT: "10.42.0.1"}


def tour(cabinet, folder):
    operator, stick = Operator(cabinet), folder / "network stick"
    stick.mkdir()

    def tell(unit, status):
        RunFile(cabinet.store.folder, unit).write(status)
        cabinet.supervisor.context.network.change(lambda settings: settings, lambda _: None, pytest.fail)
        cabinet.wait(2)

    def rows(*names):
        for name in names:
            operator.point(name)
            yield name

    def refused(name, text):
        cabinet.type_keys(f"{text}\n")
        yield f"bad-{name}"
        operator.tap("b")

    operator.enter().point("network")
    yield "home"
    operator.tap("a")
    yield from rows("address", "net_broker", "net_file", "net_forget", "net_mode")
    operator.tap("a")
    yield from rows(*Mode)
    operator.choose("wifi")
    for state in [state for state in LinkState if state is not LinkState.OFF]:
        tell(NETWORK_UNIT, [state, _ADDRESSES.get(state, ""), ["The Night Owl", "Kaviareň u sovy"]])
        operator.point("address")
        yield f"link-{state}"
    yield from rows("net_country")
    operator.tap("a")
    yield from refused("country", "uk")
    operator.choose("net_wifi")
    yield "networks"
    operator.tap("a")
    cabinet.type_keys("ň" * 17 + "\n")
    yield "bad-name"
    operator.choose("The Night Owl")
    yield "password"
    cabinet.type_keys("hoot\n")
    yield "bad-password"
    operator.tap("a")
    cabinet.type_keys("hoot\n")
    yield from rows("net_wifi", "net_password")
    operator.choose("net_broker", "net_url")
    yield from refused("url", "?")
    operator.tap("a")
    cabinet.type_keys("a:b@owl.example\n")
    yield from rows("net_url", "net_user", "net_secret", "net_stop", "reports")
    for state in [state for state in BrokerState if state is not BrokerState.OFF]:
        tell(PUBLISH_UNIT, state)
        yield f"broker-{state}"
    operator.choose("net_stop")
    yield "ask-stop"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CABINET_STICK", str(stick))
        operator.enter("network", "net_file")
        yield "no-file"
        (stick / "network.toml").write_text('mode = "hotspot"')
        operator.tap("b", "a")
        yield "loaded"
    operator.enter("network", "net_code")
    yield "code"
    operator.tap("b")
    yield from rows("net_renew")
    operator.tap("a")
    yield "ask-renew"
    tell(NETWORK_UNIT, [LinkState.HOTSPOT, _ADDRESSES[LinkState.HOTSPOT], []])
    server = AddressFile(cabinet.store.folder)
    server.announce("http://10.42.0.1")
    cabinet.set(network__web=True).tap("service")
    cabinet.wait(TITLE_TICKS + 60)
    yield "attract"
    server.withdraw()
    cabinet.set(network__web=False)
    operator.enter("network", "net_forget")
    yield "ask-forget"
    operator.agree()
