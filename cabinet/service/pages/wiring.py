"""The Wiring page: choose the profile and the coin acceptor. The cabinet then restarts, with the change on trial."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from cabinet.asset_files import asset_path
from cabinet.options import Option
from cabinet.service.page import Menu, Page
from cabinet.service.widgets.dialogs import Question, tell, tell_failure
from cabinet.service.widgets.dials import NumberDials
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import wait
from cabinet.service.wording import brief
from cabinet.settings import MAX_CENTS
from cabinet.ui.palette import LIGHT_GREEN, ORANGE
from cabinet.wiring_file import WiringFile
from hardware.wiring.coin_section import EXAMPLE_PORT
from hardware.wiring.file import profile_names
from hardware.wiring.model import AcceptorKind

T = TypeVar("T")

PULSE_PIN = 16  # for a profile that has no coin switch whose pin it could take
SERIAL_VALUES = (1, 2, 4, 5, 10, 20)  # the multiples of the smallest coin that coinages have
SERIAL_PORTS = Path("/dev/serial/by-id")
UNIT_CENTS = Option("wiring.unit.cents", 10, least=1, most=MAX_CENTS // max(SERIAL_VALUES))
PULSE_CENTS = Option("wiring.pulse.cents", 10, least=1, most=UNIT_CENTS.most)


def open_wiring(menu: Menu) -> None:
    """Open the page, or say where the file is if the cabinet may not change it."""
    file = menu.diagnostics.wiring_file

    def look() -> tuple[list[str], str] | None:
        if not (file and file.is_writable()):
            return None
        port = min(SERIAL_PORTS.glob("*"), default=EXAMPLE_PORT)
        return profile_names(asset_path("profiles")), str(port)

    def found(choices: tuple[list[str], str] | None) -> None:
        if file and choices:
            menu.open(_WiringPage(menu, file, *choices))
        else:
            place = brief(str(file.path)) if file else "--config"
            tell_failure(menu, "wiring", menu.text("say.wiring_read_only", place=place))

    _in_background(menu, look, found)


def _in_background(menu: Menu, job: Callable[[], T], then: Callable[[T], object], working: bool = False) -> None:
    wait(menu, "wiring", partial(menu.jobs.submit, job), then, working=working)


class _WiringPage(Listing):
    def __init__(self, menu: Menu, file: WiringFile, profiles: list[str], port: str) -> None:
        super().__init__(menu, "wiring", self._parts, ORANGE)
        self._file, self._profiles, self._port = file, profiles, port
        self._wiring = menu.diagnostics.wiring

    def _parts(self) -> list[Row]:
        menu, acceptor = self.menu, self.menu.text(f"acceptor.{self._wiring.coins.acceptor}")
        return [
            row(menu, "profile", lambda: menu.open(self._profiles_page()), self._wiring.profile, free=True),
            row(menu, "acceptor", lambda: menu.open(self._acceptors_page()), acceptor),
        ]

    def _profiles_page(self) -> Page:
        def profile(name: str) -> Row:
            own_help = f"service.profile.{name}"
            words = self.screen.texts(own_help if own_help in self.screen.texts else "service.help.profile")
            return Row(name, name, words, act=partial(self._ask, name, {"profile": name}), verb="use")

        return self._choices("profile", [*map(profile, self._profiles)], self._wiring.profile)

    def _acceptors_page(self) -> Page:
        def acceptor(kind: AcceptorKind) -> Row:
            label, words = self.menu.text(f"acceptor.{kind}"), self.menu.text(f"help.acceptor_{kind}")
            return Row(kind.value, label, words, act=partial(self._choose_acceptor, kind), verb="use")

        return self._choices("acceptor", [*map(acceptor, AcceptorKind)], self._wiring.coins.acceptor)

    def _choices(self, title: str, rows: list[Row], in_use: str) -> Page:
        mark = self.menu.text("word.in_use")
        rows = [line._replace(value=mark, colour=LIGHT_GREEN) if line.id == in_use else line for line in rows]
        page = Listing(self.menu, title, lambda: rows)
        page.place = next((place for place, line in enumerate(rows) if line.id == in_use), 0)
        return page

    def _choose_acceptor(self, kind: AcceptorKind) -> None:
        """Fill in what this kind needs and the file lacks. What a coin is worth is always the owner's word."""
        coins, name = self._wiring.coins, self.menu.text(f"acceptor.{kind}")
        values: dict[str, object] = {"coins.acceptor": kind.value}
        if kind is AcceptorKind.PULSE and not coins.pulse.input:
            values["coins.pulse.pin"] = PULSE_PIN
        if {AcceptorKind.SERIAL: coins.serial.port, AcceptorKind.CCTALK: coins.cctalk.port}.get(kind) == "":
            values[f"coins.{kind}.port"] = self._port

        def worth_given(cents: int) -> None:
            if kind is AcceptorKind.PULSE:
                values["coins.pulse.cents"] = cents
            else:
                values["coins.serial.values"] = {str(value): value * cents for value in SERIAL_VALUES}
            self._ask(name, values)

        if kind is AcceptorKind.PULSE or (kind is AcceptorKind.SERIAL and not coins.serial.values):
            cents = min(coins.pulse.cents, UNIT_CENTS.most)
            option = PULSE_CENTS if kind is AcceptorKind.PULSE else UNIT_CENTS
            self.menu.open(NumberDials(self.menu, option, cents, self.menu.money, worth_given))
        else:
            self._ask(name, values)

    def _ask(self, name: str, values: Mapping[str, object]) -> None:
        menu = self.menu

        def written(_: None) -> None:
            menu.close(self)
            tell(menu, "wiring", "wiring_restarts")

        def checked(content: bytes) -> None:
            write = partial(_in_background, menu, partial(self._file.start_trial, content), written, working=True)
            menu.open(Question(menu, "wiring", menu.text("ask.wiring", name=name), write))

        _in_background(menu, partial(self._file.edited, values), checked)
