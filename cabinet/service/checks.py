"""Tests of the machine itself: switches, coins, lamps and meter, screen and sound."""

from functools import partial

from cabinet.alerts import acceptor_alerts
from cabinet.scenes.sounds import Sound
from cabinet.service.coin_log import milliseconds, open_coin_log
from cabinet.service.listing import Listing, Row, link, row
from cabinet.service.page import Desk, Page
from cabinet.service.patterns import Patterns
from cabinet.service.settings import SettingRows
from cabinet.service.switch_board import SwitchTest
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED, PURPLE
from hardware.ports import BIT, Verdict
from hardware.wiring.model import LAMPS, AcceptorKind, PulseWiring, SwitchWiring

_BLINK_TICKS = 60
_VERDICT_COLOURS = {Verdict.GOOD: LIGHT_GREEN, Verdict.JAM: LIGHT_ORANGE}  # the refused ones are red


def checks_page(desk: Desk) -> Page:
    pages = {
        "switches": SwitchTest,
        "coins": _coins_page,
        "lamps": _Lamps,
        "patterns": Patterns,
        "sounds": _sounds_page,
    }

    def rows() -> list[Row]:
        links = [link(desk, name, page) for name, page in pages.items()]
        return [*links, row(desk, "coin_log", partial(open_coin_log, desk))]

    return Listing(desk, "tests", rows, PURPLE)


def _coins_page(desk: Desk) -> Page:
    backstage, money = desk.backstage, desk.stage.money
    wiring, coins = backstage.wiring.coins, backstage.test_coins
    timed: dict[AcceptorKind, SwitchWiring | PulseWiring] = {
        AcceptorKind.SWITCH: wiring.switch,
        AcceptorKind.PULSE: wiring.pulse,
    }

    def rows() -> list[Row]:
        return [
            *(
                Row(fault.key, fault.label, fault.advice, colour=LIGHT_RED, icon="alert")
                for fault in acceptor_alerts(desk.screen.texts, backstage.rig.acceptor.faults)
            ),
            row(desk, "last_coin", value=money(coins[-1]) if coins else "-"),
            row(desk, "test_money", value=money(sum(coins))),
            row(desk, "acceptor", value=desk.text(f"acceptor.{wiring.acceptor}")),
            *(_pulses(desk, timed[wiring.acceptor]) if wiring.acceptor in timed else ()),
        ]

    return Listing(desk, "coins", rows)


def _pulses(desk: Desk, limits: SwitchWiring | PulseWiring) -> list[Row]:
    rows = [row(desk, "allowed", value=f"{limits.min_ms}-{limits.max_ms} ms")]
    for age, pulse in enumerate(reversed(desk.backstage.rig.acceptor.recent_pulses)):
        width = milliseconds(pulse.width_us, round_up=pulse.verdict in (Verdict.LONG, Verdict.JAM))
        line = row(desk, f"pulse_{pulse.verdict}", value=f"{width} ms")
        rows.append(line._replace(id=f"pulse.{age}", colour=_VERDICT_COLOURS.get(pulse.verdict, LIGHT_RED)))
    return rows


class _Lamps(Listing):
    """The lamp and meter test. The lamp under the cursor blinks, and the others are dark."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "lamps", self._outputs)

    @property
    def lamps(self) -> int:
        lit = (lamp for lamp in LAMPS if self.cursor in ("lamp_all", f"lamp_{lamp}"))
        return sum(BIT[lamp] for lamp in lit) if self.screen.blink(_BLINK_TICKS) else 0

    def _outputs(self) -> list[Row]:
        desk, wired = self.desk, self.desk.backstage.wiring.outputs
        pins = {**wired.lamps, "meter": wired.meter}

        def where(name: str) -> str:
            return f"GPIO {output.pin}" if (output := pins.get(name)) else desk.text("word.not_wired")

        return [
            row(desk, "lamp_all"),
            *(row(desk, f"lamp_{lamp}", value=where(lamp)) for lamp in LAMPS),
            row(desk, "meter", self._step_meter if wired.meter else None, where("meter"), verb="step"),
        ]

    def _step_meter(self) -> None:
        self.desk.backstage.rig.outputs.count(1)
        self.desk.say(self.desk.text("done.meter"))


def _sounds_page(desk: Desk) -> Page:
    settings = SettingRows(desk)

    def rows() -> list[Row]:
        quiet = desk.store.settings.is_quiet_hour
        words = desk.text("help.sound_quiet" if quiet else "help.sound")
        sounds = [
            Row(f"sound.{sound}", desk.text(f"sound.{sound}"), words, act=partial(desk.sound, sound), verb="play")
            for sound in Sound
        ]
        return [settings.row("volume"), *sounds]

    return Listing(desk, "sounds", rows)
