"""The remap wizard: push each control when asked, then prove the new layout by using it.

The first player's controls come first. The second player's can be skipped as a whole, which decides `panel.sticks`.
Nothing is stored until the last press. However the page is closed, the stored layout is then applied.
"""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from cabinet.control_names import control_name
from cabinet.games.contract import TICKS_PER_SECOND, countdown_seconds
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.switch_board import draw_switches
from cabinet.service.pages.touch_setup import TouchSetup
from cabinet.service.pages.wiring import open_wiring
from cabinet.service.widgets.dialogs import tell_failure
from cabinet.service.widgets.listing import Listing, Row, link, row
from cabinet.service.widgets.waiting import ask_and_do, wait
from cabinet.ui.hints import Icon
from cabinet.ui.palette import GREY, ORANGE, WHITE
from cabinet.ui.screen import Hint
from cabinet.ui.targets import BACK_TARGET
from hardware.control_bits import COIN_CONTROLS, SECOND_SIDE_CONTROLS, SECOND_SIDE_SHIFT
from hardware.controls.inputs import SECOND_ENCODER, can_assign, pin_of, wired_layout
from hardware.ports import BIT, CONTROLS, Controls
from hardware.wiring.model import AcceptorKind

ANSWER_TICKS = 20 * TICKS_PER_SECOND


def controls_page(menu: Menu, controls: Controls) -> Page:
    settings = menu.store.settings

    def rows() -> list[Row]:
        forget = partial(_forget_remap, menu)
        words = menu.text("help.remapped")
        remapped = [
            Row(f"input.{control}", control_name(menu.screen.texts, control), words, settings.remap[control], free=True)
            for control in CONTROLS
            if control in settings.remap
        ]
        return [
            link(menu, "wizard", partial(Wizard, controls=controls)),
            *([row(menu, "forget_remap", forget)] if remapped else []),
            *remapped,
            link(menu, "touch_setup", partial(TouchSetup, controls=controls)),
            row(menu, "wiring", partial(open_wiring, menu)),
        ]

    return Listing(menu, "controls", rows, ORANGE)


def _forget_remap(menu: Menu) -> None:
    """Ask whether to forget the remap. It stays while an encoder's spare button is the only way into the menu."""
    settings, wired = menu.store.settings, wired_layout(menu.diagnostics.wiring, in_window=False)
    button = settings.remap.get("service")
    if button and not pin_of(button) and wired.get(button) != "service" and not menu.store.pin.is_set:
        tell_failure(menu, "forget_remap", menu.text("say.service_needed"))
    else:
        ask_and_do(menu, "forget_remap", partial(settings.set_remap, {}))


class Wizard(Page):
    takes_service = True
    trusts_old_layout = True  # the old service button gives up, and the old coin switch must be replaced if it is taken

    def __init__(self, menu: Menu, controls: Controls) -> None:
        super().__init__(menu, "wizard", ORANGE)
        self._controls = controls
        self.asks_for_coin = menu.diagnostics.wiring.coins.acceptor is AcceptorKind.SWITCH
        self._all = [
            name for name in CONTROLS if name != "shutdown" and (name not in COIN_CONTROLS or self.asks_for_coin)
        ]
        self._to_ask = list(self._all)
        self._optional = {"coin", "service", "up2", "coin2"}
        self._inputs: dict[str, str] = {}
        self._new_remap: dict[str, str] = {}
        self._unchecked = 0
        self._answered_at = 0
        self._controls.start_capture()

    @property
    def cursor(self) -> str:
        return f"remap.{self._to_ask[0] if self._to_ask else 'check' if self._unchecked else 'keep'}"

    @property
    def working(self) -> bool:
        """Always True: the wizard has its own time-out, since unmapped inputs do not reset the menu's."""
        return True

    @property
    def is_asking(self) -> bool:
        return bool(self._to_ask)

    @property
    def _has_second_side(self) -> bool:
        return "up2" in self._inputs

    @property
    def may_skip(self) -> bool:
        return bool(self._to_ask) and self._to_ask[0] in self._optional

    @property
    def help(self) -> str:
        if self._to_ask[:1] == ["up2"]:
            return self.menu.text("help.remap_second")
        step = "skip" if self.may_skip else "ask" if self._to_ask else "check" if self._unchecked else "keep"
        return self.menu.text(f"help.remap_{step}")

    @property
    def hints(self) -> Sequence[Hint]:
        if self.may_skip:
            return ((Icon.B, "service.hint.one_stick" if self._to_ask[0] == "up2" else "service.hint.skip"),)
        if self._to_ask or self._unchecked:
            return ((Icon.STICK, "service.hint.push"),)
        return (Icon.A, "service.hint.save"), (Icon.B, "service.hint.cancel")

    @property
    def touch_hints(self) -> Sequence[Hint]:
        return ((Icon.B, "service.hint.cancel"),) if self._to_ask or self._unchecked else self.hints

    def step(self, keys: Keys) -> None:
        pressed = self.menu.diagnostics.reading.pressed
        if self._to_ask and not self.trusts_old_layout:
            pressed &= BIT["shutdown"]
        service_is_asked_for = self._to_ask[:1] == ["service"] or (
            not self._to_ask and self._unchecked & BIT["service"]
        )
        touched_back = keys.target == BACK_TARGET  # a cabinet with no switches has no other way out
        if (pressed & BIT["service"] and not service_is_asked_for) or touched_back or self._left_ticks() <= 0:
            self.give_up()
        elif self._to_ask:
            if name := self._controls.captured():
                self._take(self._to_ask[0], name, pressed)
        elif self._unchecked:
            if not self._has_second_side:  # a second encoder works the first side's controls
                pressed |= pressed >> SECOND_SIDE_SHIFT
            if pressed & self._unchecked:
                self._unchecked &= ~pressed
                self._note_answer()
        elif keys.back:
            self.give_up()
        elif keys.ok:
            wait(self.menu, "wizard", partial(self.menu.store.settings.set_remap, self._new_remap), self._save_sticks)

    def _left_ticks(self) -> int:
        return ANSWER_TICKS - (self.age_ticks - self._answered_at)

    def _note_answer(self) -> None:
        self._answered_at, self.menu.remark = self.age_ticks, None
        self.menu.sound(Sound.PICK)

    def _take(self, control: str, name: str, pressed: int) -> None:
        """Assign an input to a control, or refuse it. `pressed` is what the input does in the old layout."""
        menu = self.menu
        user = next((other for other, taken in self._inputs.items() if taken == name), None)
        if user == "b" and self.may_skip:
            if control == "up2":
                del self._to_ask[1:]
            self._go_on()
        elif user or pressed & BIT["shutdown"]:
            menu.deny(menu.text("say.input_taken", control=control_name(self.screen.texts, user or "shutdown")))
        elif not can_assign(name, control):
            menu.deny(menu.text("say.input_unfit"))
        else:
            self._inputs[control] = name
            if pressed & BIT["coin"]:  # it has lost its input, so it needs another
                self._optional.discard("coin")
            self._go_on()

    def _go_on(self) -> None:
        self._to_ask.pop(0)
        self._note_answer()
        if not self._to_ask:
            self._controls.stop_capture()
            self._new_remap = self._layout()
            self._controls.remap(self._new_remap)
            self._unchecked = sum(BIT[control] for control in self._inputs)

    def _layout(self) -> dict[str, str]:
        """Return the new remap. A control that was skipped keeps what an earlier remap gave it."""
        earlier, inputs = self.menu.store.settings.remap, self._inputs
        ports = self._controls.encoder_ports()
        on_any_encoder = {control: name.removeprefix(SECOND_ENCODER) for control, name in inputs.items()}
        is_distinct = len(set(on_any_encoder.values())) == len(inputs)
        if is_distinct and not (self._has_second_side or "up2" in earlier):  # one player, who may use either
            inputs, ports = on_any_encoder, {}
        kept = {
            control: name for control, name in earlier.items() if control in CONTROLS and name not in inputs.values()
        }
        return kept | inputs | dict(ports)

    def _save_sticks(self, _: None) -> None:
        sticks = 2 if self._has_second_side else 1
        wait(self.menu, "wizard", partial(self.menu.store.settings.set, "panel.sticks", sticks), lambda _: self.kept())

    def kept(self) -> None:
        self.menu.close(self)
        self.menu.say(self.menu.text("done.wizard"))

    def give_up(self) -> None:
        self.menu.close(self)
        tell_failure(self.menu, "wizard", self.menu.text("say.remap_abandoned"))

    def closed(self) -> None:
        self._controls.stop_capture()
        self._controls.remap(self.menu.store.settings.remap)

    def _shown_controls(self) -> list[str]:
        if not self._to_ask:
            return list(self._inputs)
        two_sides = self._to_ask[0] in SECOND_SIDE_CONTROLS
        return [control for control in self._all if two_sides or control not in SECOND_SIDE_CONTROLS]

    def draw(self, area: Rect) -> None:
        menu, screen = self.menu, self.screen
        inside = screen.panel(area, self.colour)
        ticked = sum(BIT[control] for control in self._inputs) & ~self._unchecked
        if self._to_ask:
            call = menu.text("say.remap_push", control=control_name(screen.texts, self._to_ask[0]))
            lit = BIT[self._to_ask[0]] if screen.blink(40) else 0
        else:
            call, lit = menu.text(f"say.{self.cursor.replace('.', '_')}"), menu.diagnostics.reading.held
        screen.heading(call, (inside.centerx, inside.top + 7), WHITE, width=inside.width, scale=1)
        draw_switches(menu, inside.move(0, 3), self._shown_controls(), lit, ticked)
        seconds = screen.texts("name.time_left", n=countdown_seconds(self._left_ticks()))
        screen.text(seconds, (inside.centerx, inside.bottom - 11), GREY, "centre")
