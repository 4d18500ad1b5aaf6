"""The page on which the operator picks the sound output and hears a test on it."""

from functools import partial

from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu
from cabinet.service.widgets.listing import Listing, Row
from cabinet.settings import SOUND_OUTPUT
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_RED
from hardware.audio.cards import AUTO, card_named, is_auto
from hardware.ports import SoundCard

TEST_SOUND = Sound.RECORD


def output_name(menu: Menu, wanted: str) -> str:
    """Word a value of `sound.output`."""
    if is_auto(wanted):
        return menu.screen.texts("sound_output.auto")
    card = card_named(wanted, menu.diagnostics.sound.cards)
    return _card_name(menu, card) if card else wanted


def _card_name(menu: Menu, card: SoundCard) -> str:
    if card.name.startswith("vc4hdmi"):  # as it is printed beside the socket
        return f"HDMI {card.name.removeprefix('vc4hdmi')}".strip()
    return menu.screen.texts("sound_output.jack") if card.kind == "jack" else card.description


class SoundOutputPage(Listing):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, lambda: SOUND_OUTPUT.label(menu.screen.texts), self._outputs)
        self._to_test: str | None = None

    def refresh(self) -> None:
        """Play the test once the speaker has moved to the output that was picked."""
        super().refresh()
        status, texts = self.menu.diagnostics.sound, self.screen.texts
        if self._to_test != status.wanted:
            return
        self._to_test = None
        if status.fault:
            self.menu.say(texts("sound_output.failed"), LIGHT_RED)
        else:
            self.menu.sound(TEST_SOUND)
            self.menu.say(texts("sound_output.testing"))

    def _outputs(self) -> list[Row]:
        menu, texts, status = self.menu, self.screen.texts, self.menu.diagnostics.sound
        wanted = menu.store.settings.text(SOUND_OUTPUT.key)
        chosen = card_named(wanted, status.cards)
        rows = [self._row(AUTO, texts("sound_output.auto"), is_auto(wanted))]
        for card in status.cards:
            playing = texts("sound_output.playing") if card == status.in_use else ""
            rows.append(self._row(card.name, _card_name(menu, card), card == chosen)._replace(value=playing))
        if not (chosen or is_auto(wanted)):
            rows.append(self._row(wanted, wanted, True)._replace(value=texts("sound_output.absent"), colour=LIGHT_RED))
        return rows

    def _row(self, name: str, label: str, is_chosen: bool) -> Row:
        return Row(
            f"output.{name}",
            label,
            self.screen.texts("sound_output.help_auto" if name == AUTO else "sound_output.help_card"),
            act=partial(self._pick, name),
            verb="play",
            colour=LIGHT_GREEN if is_chosen else None,
            icon="well" if is_chosen else "",
            free=True,
        )

    def _pick(self, name: str) -> None:
        self._to_test = name
        self.menu.store.settings.set(SOUND_OUTPUT.key, name, failed=self.menu.refuse)
