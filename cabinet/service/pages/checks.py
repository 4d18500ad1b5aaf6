"""Tests of the machine itself: switches, coins, lamps and meter, screen and sound."""

from collections.abc import Callable
from functools import partial

from cabinet.alerts import acceptor_alerts
from cabinet.control_names import on_its_side
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu, Page
from cabinet.service.pages.coin_log import milliseconds, open_coin_log
from cabinet.service.pages.patterns import Patterns
from cabinet.service.pages.settings import SettingRows
from cabinet.service.pages.switch_board import SwitchTest
from cabinet.service.widgets.listing import Listing, Row, link, row
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED, PURPLE
from hardware.control_bits import LAMPS_APART, SECOND_SIDE_CONTROLS
from hardware.ports import BIT, Outputs, PulseVerdict
from hardware.wiring.model import LAMPS, AcceptorKind, PulseWiring, SwitchWiring

_BLINK_TICKS = 60
_VERDICT_COLOURS = {PulseVerdict.GOOD: LIGHT_GREEN, PulseVerdict.JAM: LIGHT_ORANGE}  # the refused ones are red


def checks_page(menu: Menu, outputs: Outputs) -> Page:
    pages: dict[str, Callable[[Menu], Page]] = {
        "switches": SwitchTest,
        "coins": _coins_page,
        "lamps": partial(_Lamps, outputs=outputs),
        "patterns": Patterns,
        "sounds": _sounds_page,
    }

    def rows() -> list[Row]:
        links = [link(menu, name, page) for name, page in pages.items()]
        return [*links, row(menu, "coin_log", partial(open_coin_log, menu))]

    return Listing(menu, "tests", rows, PURPLE)


def _coins_page(menu: Menu) -> Page:
    diagnostics, money = menu.diagnostics, menu.money
    wiring, coins = diagnostics.wiring.coins, diagnostics.test_coins
    timed: dict[AcceptorKind, SwitchWiring | PulseWiring] = {
        AcceptorKind.SWITCH: wiring.switch,
        AcceptorKind.PULSE: wiring.pulse,
    }

    def rows() -> list[Row]:
        return [
            *(
                Row(fault.key, fault.label, fault.advice, colour=LIGHT_RED, icon="alert")
                for fault in acceptor_alerts(menu.screen.texts, diagnostics.acceptor_faults)
            ),
            row(menu, "last_coin", value=money(coins[-1]) if coins else "-"),
            row(menu, "test_money", value=money(sum(coins))),
            row(menu, "acceptor", value=menu.text(f"acceptor.{wiring.acceptor}")),
            *(_pulses(menu, timed[wiring.acceptor]) if wiring.acceptor in timed else ()),
        ]

    return Listing(menu, "coins", rows)


def _pulses(menu: Menu, limits: SwitchWiring | PulseWiring) -> list[Row]:
    rows = [row(menu, "allowed", value=f"{limits.min_ms}-{limits.max_ms} ms")]
    for age, pulse in enumerate(reversed(menu.diagnostics.recent_pulses)):
        width = milliseconds(pulse.width_us, round_up=pulse.verdict in (PulseVerdict.LONG, PulseVerdict.JAM))
        line = row(menu, f"pulse_{pulse.verdict}", value=f"{width} ms")
        rows.append(line._replace(id=f"pulse.{age}", colour=_VERDICT_COLOURS.get(pulse.verdict, LIGHT_RED)))
    return rows


class _Lamps(Listing):
    """The lamp and meter test. The lamp under the cursor blinks, and the others are dark."""

    def __init__(self, menu: Menu, outputs: Outputs) -> None:
        super().__init__(menu, "lamps", self._output_rows)
        self._outputs = outputs

    @property
    def lamps(self) -> int:
        lit = (lamp for lamp in LAMPS if self.cursor in ("lamp_all", f"lamp_{lamp}"))
        return sum(BIT[lamp] for lamp in lit) | LAMPS_APART if self.screen.blink(_BLINK_TICKS) else 0

    def _output_rows(self) -> list[Row]:
        menu, wired = self.menu, self.menu.diagnostics.wiring.outputs
        pins = {**wired.lamps, "meter": wired.meter}

        def where(name: str) -> str:
            return f"GPIO {output.pin}" if (output := pins.get(name)) else menu.text("word.not_wired")

        def lamp_row(lamp: str) -> Row:
            line = row(menu, f"lamp_{lamp.removesuffix('2')}", value=where(lamp))
            return line._replace(id=f"lamp_{lamp}", label=on_its_side(self.screen.texts, lamp, line.label))

        two_sides = menu.store.settings["panel.sticks"] == 2
        return [
            row(menu, "lamp_all"),
            *(lamp_row(lamp) for lamp in LAMPS if two_sides or lamp in pins or lamp not in SECOND_SIDE_CONTROLS),
            row(menu, "meter", self._step_meter if wired.meter else None, where("meter"), verb="step"),
        ]

    def _step_meter(self) -> None:
        self._outputs.count(1)
        self.menu.say(self.menu.text("done.meter"))


def _sounds_page(menu: Menu) -> Page:
    settings = SettingRows(menu)

    def rows() -> list[Row]:
        quiet = menu.store.settings.is_quiet_hour
        words = menu.text("help.sound_quiet" if quiet else "help.sound")
        sounds = [
            Row(f"sound.{sound}", menu.text(f"sound.{sound}"), words, act=partial(menu.sound, sound), verb="play")
            for sound in Sound
        ]
        return [settings.row("volume"), *sounds]

    return Listing(menu, "sounds", rows)
