"""The top page, and the way to it."""

from collections.abc import Sequence
from functools import partial

from cabinet.packs.in_use import packs_in_use
from cabinet.service.alerts import find_alerts
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.books import books_page
from cabinet.service.pages.checks import checks_page
from cabinet.service.pages.decks import decks_page
from cabinet.service.pages.events import events_page
from cabinet.service.pages.network import network_page
from cabinet.service.pages.packs import packs_page
from cabinet.service.pages.pin import PinGate
from cabinet.service.pages.remap import Wizard, controls_page
from cabinet.service.pages.scores import scores_page
from cabinet.service.pages.settings import settings_page
from cabinet.service.pages.status import status_page
from cabinet.service.pages.system import system_page
from cabinet.service.pages.transfers import transfers_page
from cabinet.service.widgets.listing import Listing, Row, link
from cabinet.ui.hints import Icon
from cabinet.ui.palette import CYAN, LIGHT_RED
from cabinet.ui.screen import Hint
from hardware.ports import NS_PER_SECOND
from hardware.rig import Rig

WIZARD_HOLD_NS = 5 * NS_PER_SECOND


def first_page(menu: Menu, rig: Rig) -> Page:
    return PinGate(menu, partial(Home, rig=rig)) if menu.store.pin.is_set else Home(menu, rig)


class Home(Listing):
    """The list of sections. It hands each one the devices that it works."""

    def __init__(self, menu: Menu, rig: Rig) -> None:
        self._rig = rig
        super().__init__(menu, "home", self._sections, CYAN)
        self._wizard_offered = False

    @property
    def hints(self) -> Sequence[Hint]:
        return *super().hints[:-1], (Icon.B, "service.hint.leave")

    def step(self, keys: Keys) -> None:
        # A stick that is wired wrongly cannot find its way to the wizard, so the service button alone leads there.
        if self.menu.diagnostics.held_ns("service") >= WIZARD_HOLD_NS and not self._wizard_offered:
            self._wizard_offered = True
            self.menu.open(Wizard(self.menu, self._rig.controls))
        else:
            super().step(keys)

    def _sections(self) -> list[Row]:
        menu, store, rig = self.menu, self.menu.store, self._rig
        status = link(
            menu, "status", partial(status_page, controls=rig.controls), menu.text("word.all_well"), icon="well"
        )
        if alerts := find_alerts(menu):
            status = status._replace(value=menu.text("word.alerts", n=len(alerts)), colour=LIGHT_RED, icon="alert")
        event = store.events.running
        return [
            status,
            link(menu, "books", books_page, menu.money(store.books.period.cents), icon="books"),
            link(menu, "settings", partial(settings_page, host=rig.host), icon="settings"),
            link(menu, "scores", scores_page, icon="scores"),
            link(menu, "events", events_page, event.name if event else "", icon="events", free=True),
            *([link(menu, "decks", decks_page, icon="decks")] if menu.catalogue.photo_game else []),
            link(menu, "stick", partial(transfers_page, host=rig.host), icon="stick"),
            link(menu, "tests", partial(checks_page, outputs=rig.outputs), icon="tests"),
            link(menu, "controls", partial(controls_page, controls=rig.controls), icon="controls"),
            link(menu, "system", partial(system_page, host=rig.host), icon="system"),
            link(menu, "packs", packs_page, len(packs_in_use()) or "", icon="plus"),
            link(menu, "network", network_page, menu.context.network.latest.link.address, icon="network"),
        ]
