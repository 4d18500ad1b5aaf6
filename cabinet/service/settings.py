"""Settings, generated from their descriptions: a page for each group, and a row for each option."""

from collections.abc import Callable
from functools import partial

from cabinet.options import Option, Value
from cabinet.service.dials import ClockDials, NumberDials
from cabinet.service.keyboard import Keyboard
from cabinet.service.listing import Listing, Row, link
from cabinet.service.page import Desk, Page
from cabinet.service.pin import pin_page
from cabinet.service.sound_output import SoundOutputPage, output_name
from cabinet.service.wording import brief, moment
from cabinet.settings import PICTURES, SOUND_OUTPUT, Group
from cabinet.texts import Refusal
from cabinet.ui.palette import BLUE, LIGHT_PINK, LIGHT_RED

_NOT_WRITTEN = ("alert.store.cannot_write", "alert.store.newer")


def settings_page(desk: Desk) -> Page:
    def rows() -> list[Row]:
        texts = desk.screen.texts
        return [
            *(_group_row(desk, group) for group in desk.store.settings.groups),
            link(desk, "clock", ClockDials, moment(desk.backstage.wall_clock())),
            link(desk, "pin", pin_page, texts("word.on" if desk.store.pin.is_set else "word.off")),
        ]

    return Listing(desk, "settings", rows, BLUE)


def _group_row(desk: Desk, group: Group) -> Row:
    texts, own_help = desk.screen.texts, f"service.help.group_{group.id}"
    words = texts(own_help if own_help in texts else "service.help.group_game")
    return Row(group.id, texts(group.title_key), words, act=lambda: desk.open(_group_page(desk, group)))


def _group_page(desk: Desk, group: Group) -> Page:
    editor = SettingRows(desk)
    return Listing(desk, lambda: desk.screen.texts(group.title_key), lambda: [editor.row(o.key) for o in group.options])


def worded(desk: Desk, option: Option, value: Value) -> str:
    if option.key.endswith(".cents"):
        return desk.stage.money(int(value))
    return option.word(desk.screen.texts, value) or desk.text("word.empty")


def option_row(desk: Desk, option: Option, value: Value, change: Callable[[Value], object]) -> Row:
    """Make an option's row. A opens the keyboard for a text or dials for a number; the stick changes it in place."""
    texts, word = desk.screen.texts, partial(worded, desk, option)
    line = Row(option.key, option.label(texts), option.help(texts, value), word(value))
    if option.key == SOUND_OUTPUT.key:
        name = output_name(desk, str(value))
        return line._replace(value=name, act=lambda: desk.open(SoundOutputPage(desk)), free=True)
    if option.is_text:

        def type_it() -> None:
            desk.open(Keyboard(desk, lambda: line.label, str(value), option.most, change))

        return line._replace(act=type_it, verb="edit", free=True)
    line = line._replace(nudge=lambda by: change(option.nudge(value, by)), free=option.key == PICTURES)
    if option.choices or isinstance(value, bool):
        return line
    return line._replace(
        act=lambda: desk.open(NumberDials(desk, option, int(value), word, change)), verb="edit", repeats=True
    )


class SettingRows:
    """Makes rows that store their setting. A value is kept here until it is stored, since the disk may be slow."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._settings = desk.store.settings
        self._unstored: dict[str, list[Value]] = {}

    def row(self, key: str) -> Row:
        desk, settings = self._desk, self._settings
        option = settings.option(key)
        line = option_row(desk, option, self._value(key), partial(self._change, key))
        if not settings.is_overlaid(key):
            return line
        words = desk.text("help.overlaid", value=brief(worded(desk, option, settings[key])))
        return line._replace(label=f"★{line.label}", help=words, colour=LIGHT_PINK)

    def _value(self, key: str) -> Value:
        return (self._unstored.get(key) or [self._settings.own[key]])[-1]

    def _change(self, key: str, value: Value) -> None:
        if value != self._value(key):
            self._unstored.setdefault(key, []).append(value)
            self._settings.set(key, value, partial(self._stored, key), partial(self._refused, key))

    def _stored(self, key: str, _: None) -> None:
        self._unstored[key].pop(0)
        if any(alert.key in _NOT_WRITTEN for alert in self._desk.store.alerts):
            self._desk.say(self._desk.screen.texts("board.unsaved"), LIGHT_RED)

    def _refused(self, key: str, refusal: Refusal) -> None:
        self._unstored[key].pop(0)
        self._desk.refuse(Refusal("service.say.last_game") if refusal.key == "store.last_game" else refusal)
