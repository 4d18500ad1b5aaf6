"""Settings, generated from their descriptions: a page for each group, and a row for each option."""

from collections.abc import Callable
from functools import partial

from cabinet.options import Option, Value
from cabinet.service.page import Menu, Page
from cabinet.service.pages.pin_setup import pin_page
from cabinet.service.pages.sound_output import SoundOutputPage, output_name
from cabinet.service.pages.time_zone import time_zone_row
from cabinet.service.widgets.dials import ClockDials, NumberDials
from cabinet.service.widgets.keyboard import KeyboardPage
from cabinet.service.widgets.listing import Listing, Row, link
from cabinet.service.wording import brief, moment
from cabinet.settings import SOUND_OUTPUT, TIME_ZONE, Group
from cabinet.texts import Refusal
from cabinet.ui.palette import BLUE, LIGHT_PINK, LIGHT_RED
from hardware.ports import Host

_NOT_WRITTEN = ("alert.store.cannot_write", "alert.store.newer")


def settings_page(menu: Menu, host: Host) -> Page:
    def rows() -> list[Row]:
        texts = menu.screen.texts
        return [
            *(_group_row(menu, group) for group in menu.store.settings.groups),
            link(menu, "clock", partial(ClockDials, host=host), moment(menu.diagnostics.wall_clock())),
            link(menu, "pin", pin_page, texts("word.on" if menu.store.pin.is_set else "word.off")),
        ]

    return Listing(menu, "settings", rows, BLUE)


def _group_row(menu: Menu, group: Group) -> Row:
    texts, own_help = menu.screen.texts, f"service.help.group_{group.id}"
    words = texts(own_help if own_help in texts else "service.help.group_game")
    return Row(group.id, texts(group.title_key), words, act=lambda: menu.open(_group_page(menu, group)))


def _group_page(menu: Menu, group: Group) -> Page:
    editor = SettingRows(menu)
    return Listing(menu, lambda: menu.screen.texts(group.title_key), lambda: [editor.row(o.key) for o in group.options])


def worded(menu: Menu, option: Option, value: Value) -> str:
    if option.key.endswith(".cents"):
        return menu.money(int(value))
    return option.word(menu.screen.texts, value) or menu.text("word.empty")


def option_row(menu: Menu, option: Option, value: Value, change: Callable[[Value], object]) -> Row:
    """Make an option's row. A opens the keyboard for a text or dials for a number; the stick changes it in place."""
    texts, word = menu.screen.texts, partial(worded, menu, option)
    line = Row(option.key, option.label(texts), option.help(texts, value), word(value))
    if option.key == SOUND_OUTPUT.key:
        name = output_name(menu, str(value))
        return line._replace(value=name, act=lambda: menu.open(SoundOutputPage(menu)), free=True)
    if option.key == TIME_ZONE.key:
        return time_zone_row(menu, line, value)
    if option.is_text:

        def type_it() -> None:
            menu.open(KeyboardPage(menu, lambda: line.label, str(value), option.most, change))

        return line._replace(act=type_it, verb="edit", free=True)
    line = line._replace(
        nudge=lambda by: change(option.nudge(value, by)), free=option.key == menu.store.settings.pictures_key
    )
    if option.choices or isinstance(value, bool):
        return line
    return line._replace(
        act=lambda: menu.open(NumberDials(menu, option, int(value), word, change)), verb="edit", repeats=True
    )


class SettingRows:
    """Makes rows that store their setting. A value is kept here until it is stored, since the disk may be slow."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._settings = menu.store.settings
        self._unstored: dict[str, list[Value]] = {}

    def row(self, key: str) -> Row:
        menu, settings = self._menu, self._settings
        option = settings.option(key)
        line = option_row(menu, option, self._value(key), partial(self._change, key))
        if not settings.is_overlaid(key):
            return line
        words = menu.text("help.overlaid", value=brief(worded(menu, option, settings[key])))
        return line._replace(label=f"★{line.label}", help=words, colour=LIGHT_PINK)

    def _value(self, key: str) -> Value:
        return (self._unstored.get(key) or [self._settings.own[key]])[-1]

    def _change(self, key: str, value: Value) -> None:
        if value != self._value(key):
            self._unstored.setdefault(key, []).append(value)
            self._settings.set(key, value, partial(self._stored, key), partial(self._refused, key))

    def _stored(self, key: str, _: None) -> None:
        self._unstored[key].pop(0)
        if any(alert.key in _NOT_WRITTEN for alert in self._menu.store.alerts):
            self._menu.say(self._menu.screen.texts("board.unsaved"), LIGHT_RED)

    def _refused(self, key: str, refusal: Refusal) -> None:
        self._unstored[key].pop(0)
        self._menu.refuse(Refusal("service.say.last_game") if refusal.key == "store.last_game" else refusal)
