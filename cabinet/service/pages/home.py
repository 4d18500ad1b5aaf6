"""The top page, and the way to it."""

from collections.abc import Sequence

from cabinet.service.alerts import find_alerts
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.books import books_page
from cabinet.service.pages.checks import checks_page
from cabinet.service.pages.decks import decks_page
from cabinet.service.pages.events import events_page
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

WIZARD_HOLD_NS = 5 * NS_PER_SECOND


def first_page(menu: Menu) -> Page:
    return PinGate(menu, Home) if menu.store.pin.is_set else Home(menu)


class Home(Listing):
    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "home", self._sections, CYAN)
        self._wizard_offered = False

    @property
    def hints(self) -> Sequence[Hint]:
        return *super().hints[:-1], (Icon.B, "service.hint.leave")

    def step(self, keys: Keys) -> None:
        # A stick that is wired wrongly cannot find its way to the wizard, so the service button alone leads there.
        if self.menu.diagnostics.held_ns("service") >= WIZARD_HOLD_NS and not self._wizard_offered:
            self._wizard_offered = True
            self.menu.open(Wizard(self.menu))
        else:
            super().step(keys)

    def _sections(self) -> list[Row]:
        menu, store = self.menu, self.menu.store
        status = link(menu, "status", status_page, menu.text("word.all_well"), icon="well")
        if alerts := find_alerts(menu):
            status = status._replace(value=menu.text("word.alerts", n=len(alerts)), colour=LIGHT_RED, icon="alert")
        event = store.events.running
        return [
            status,
            link(menu, "books", books_page, menu.context.money(store.books.period.cents), icon="books"),
            link(menu, "settings", settings_page, icon="settings"),
            link(menu, "scores", scores_page, icon="scores"),
            link(menu, "events", events_page, event.name if event else "", icon="events", free=True),
            link(menu, "decks", decks_page, icon="decks"),
            link(menu, "stick", transfers_page, icon="stick"),
            link(menu, "tests", checks_page, icon="tests"),
            link(menu, "controls", controls_page, icon="controls"),
            link(menu, "system", system_page, icon="system"),
        ]
