"""The Network page: how the cabinet connects, the broker that it reports to, and the same from a file on a stick."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from cabinet.broker import parse_broker
from cabinet.errors import BadInput
from cabinet.network_status import BrokerState, LinkState
from cabinet.photos.source import printable
from cabinet.scenes.hotspot_page import draw_hotspot_login
from cabinet.scenes.network_watch import Change
from cabinet.service.page import Menu, Page
from cabinet.service.pages.settings import SettingRows
from cabinet.service.widgets.dialogs import ask, tell_failure
from cabinet.service.widgets.exact_keyboard import ExactKeyboard
from cabinet.service.widgets.listing import Listing, Row, link, row
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, reading_job, tell_done
from cabinet.service.widgets.waiting import Waiting, wait
from cabinet.service.wording import quoted
from cabinet.store import network_settings as stored
from cabinet.store import web_files
from cabinet.store.network_file import find_file, read_network_file
from cabinet.store.network_settings import Mode, NetworkSettings, WifiLogin
from cabinet.texts import Refusal
from cabinet.ui.palette import CYAN, LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED

MAX_TYPED_LENGTH = 120
_HIDDEN = "●●●●●●"
_GOOD = (LinkState.CABLE, LinkState.WIFI, LinkState.HOTSPOT, BrokerState.REPORTING)
_UNDER_WAY = (LinkState.STARTING, LinkState.JOINING)  # as text, the first is the broker's too


def network_status_rows(menu: Menu) -> list[Row]:
    """Return the rows that the Status page shares with this one."""
    network = menu.context.network.latest
    rows = [_state_row(menu, "address", "link", network.link.state, network.link.address)]
    return [*rows, _state_row(menu, "reports", "broker", network.broker)] if network.settings.broker else rows


def _state_row(menu: Menu, name: str, kind: str, state: LinkState | BrokerState, value: str = "") -> Row:
    texts, key = menu.screen.texts, f"network.{kind}.{state}"
    word, why = value or texts(f"{key}.word"), texts(f"{key}.why")
    colour = LIGHT_GREEN if state in _GOOD else LIGHT_ORANGE if state in _UNDER_WAY else LIGHT_RED
    return Row(name, menu.text(f"label.net_{name}"), why, word, colour=None if state is LinkState.OFF else colour)


def network_page(menu: Menu) -> Page:
    editor = SettingRows(menu)

    def rows() -> list[Row]:
        settings = _settings(menu)
        mode, broker = menu.screen.texts(f"network.mode.{settings.mode}.word"), settings.broker
        return [
            *network_status_rows(menu),
            link(menu, "net_mode", _mode_page, mode),
            *_radio_rows(menu, settings),
            editor.row(web_files.SETTING),
            link(menu, "net_broker", _broker_page, broker.host if broker else "", free=True),
            row(menu, "net_file", partial(_load_file, menu), verb="import"),
            row(menu, "net_forget", partial(ask, menu, "net_forget", partial(_forget, menu))),
        ]

    return Listing(menu, "network", rows, CYAN)


def _settings(menu: Menu) -> NetworkSettings:
    return menu.context.network.latest.settings


def _save(menu: Menu, change: Change, then: Callable[[], object] = lambda: None) -> None:
    wait(menu, "network", partial(menu.context.network.change, change), lambda _: then())


def _forget(menu: Menu) -> None:
    _save(menu, lambda _: NetworkSettings())


def _type(
    menu: Menu, title: str, text: str, max_length: int, change: Callable[[str, NetworkSettings], NetworkSettings]
) -> None:
    """Ask for a text and store what `change` makes of it. After a refusal, the text can be mended."""

    def typed(text: str) -> None:
        waiting, again = Waiting(menu, title), partial(_type, menu, title, text, max_length, change)

        def refused(refusal: Refusal) -> None:
            waiting.answered(lambda: tell_failure(menu, title, refusal.worded(menu.screen.texts), again))

        menu.open(waiting)
        menu.context.network.change(partial(change, text), lambda _: menu.close(waiting), refused)

    menu.open(ExactKeyboard(menu, title, text, max_length, typed))


def _mode_page(menu: Menu) -> Page:
    def mode_row(mode: Mode) -> Row:
        word, why = (menu.screen.texts(f"network.mode.{mode}.{part}") for part in ("word", "why"))
        choose = partial(_save, menu, lambda settings: replace(settings, mode=mode), partial(menu.close, page))
        return Row(mode.value, word, why, "✓" * (mode is _settings(menu).mode), choose, verb="use")

    page = Listing(menu, "net_mode", lambda: [mode_row(mode) for mode in Mode])
    page.place = list(Mode).index(_settings(menu).mode)
    return page


def _radio_rows(menu: Menu, settings: NetworkSettings) -> list[Row]:
    def set_country(text: str, settings: NetworkSettings) -> NetworkSettings:
        return replace(settings, country=stored.checked_country(text))

    def renew_password(settings: NetworkSettings) -> NetworkSettings:
        return replace(settings, hotspot=WifiLogin(settings.hotspot.name))

    country = row(menu, "net_country", partial(_type, menu, "net_country", "", 2, set_country), settings.country)
    if settings.mode is Mode.WIFI:
        name, hidden = settings.wifi.name, _HIDDEN * bool(settings.wifi.password)
        password = row(menu, "net_password", partial(_ask_wifi_password, menu, name), hidden, verb="edit")
        return [country, link(menu, "net_wifi", _wifi_page, name, free=True), *([password] if name else [])]
    if settings.mode is Mode.HOTSPOT:
        renew = partial(ask, menu, "net_renew", partial(_save, menu, renew_password))
        code = link(menu, "net_code", _HotspotCode, settings.hotspot.name, free=True)
        return [country, code, row(menu, "net_renew", renew)]
    return []


def _wifi_page(menu: Menu) -> Page:
    def chosen(name: str) -> None:
        menu.close(page)
        _ask_wifi_password(menu, name)

    def typed(name: str) -> None:
        try:
            chosen(stored.checked_name(name))
        except Refusal as refusal:
            menu.refuse(refusal)

    def rows() -> list[Row]:
        # A network keeps its row while the page is open, so that none moves under the cursor.
        names.update(dict.fromkeys(menu.context.network.latest.link.networks))
        words = menu.text("help.net_wifi")
        return [
            row(menu, "net_name", lambda: menu.open(ExactKeyboard(menu, "net_name", "", stored.MAX_NAME_BYTES, typed))),
            *(Row(name, name, words, act=partial(chosen, name), verb="use", free=True) for name in names),
        ]

    names: dict[str, None] = {}
    page = Listing(menu, "net_wifi", rows)
    return page


def _ask_wifi_password(menu: Menu, name: str) -> None:
    def set_login(password: str, settings: NetworkSettings) -> NetworkSettings:
        return replace(settings, wifi=WifiLogin(name, stored.checked_password(password)))

    _type(menu, "net_password", "", stored.MAX_PASSWORD_LENGTH, set_login)


class _HotspotCode(Page):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "net_code")

    def draw(self, area: Rect) -> None:
        network = self.menu.context.network.latest
        draw_hotspot_login(self.screen, area, network.settings.hotspot, network.hotspot_code)


def _broker_page(menu: Menu) -> Page:
    def set_login(part: str, text: str, settings: NetworkSettings) -> NetworkSettings:
        if (broker := settings.broker) is None:
            return settings
        changed = replace(broker, user=text.strip()) if part == "user" else replace(broker, password=text)
        return replace(settings, broker=changed)

    def typed_row(name: str, text: str, shown: str, change: Callable[[str, NetworkSettings], NetworkSettings]) -> Row:
        return row(
            menu, name, partial(_type, menu, name, text, MAX_TYPED_LENGTH, change), shown, verb="edit", free=True
        )

    def rows() -> list[Row]:
        if (broker := _settings(menu).broker) is None:
            return [typed_row("net_url", "mqtts://", "", _set_broker_url)]
        remove = partial(_save, menu, lambda settings: replace(settings, broker=None))
        return [
            typed_row("net_url", broker.url, broker.url, _set_broker_url),
            typed_row("net_user", broker.user, broker.user, partial(set_login, "user")),
            typed_row("net_secret", "", _HIDDEN * bool(broker.password), partial(set_login, "password")),
            row(menu, "net_stop", partial(ask, menu, "net_stop", remove)),
            network_status_rows(menu)[-1],
        ]

    return Listing(menu, "net_broker", rows)


def _set_broker_url(url: str, settings: NetworkSettings) -> NetworkSettings:
    """Change the broker's address. The password is not kept for another host, or to be sent without TLS."""
    try:
        broker = parse_broker(url)
    except BadInput:
        raise Refusal("network.bad.url") from None
    old = settings.broker
    if old and (old.host, old.tls) == (broker.host, broker.tls):
        broker = replace(broker, password=broker.password or old.password, certificates=old.certificates)
    if old and not broker.user:
        broker = replace(broker, user=old.user)
    return replace(settings, broker=broker)


def _load_file(menu: Menu) -> None:
    before = _settings(menu)

    def read(top: Path) -> NetworkSettings:
        if (file := find_file(top)) is None:
            raise Refusal("network.bad.no_file")
        try:
            return read_network_file(file, before)
        except BadInput as fault:
            raise Refusal("service.say.settings_fault", cause=quoted(printable(str(fault)))) from None

    def store(settings: NetworkSettings, safe: bool) -> None:
        _save(menu, lambda _: settings, lambda: tell_done(menu, "net_file", safe))

    UsbDriveJob(menu, "net_file", reading_job(menu, read), store).start()
