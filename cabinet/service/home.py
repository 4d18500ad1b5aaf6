"""The top page, and the way to it."""

from collections.abc import Sequence

from cabinet.loop import SECOND_NS
from cabinet.service.alerts import find_alerts
from cabinet.service.books import books_page
from cabinet.service.checks import checks_page
from cabinet.service.decks import decks_page
from cabinet.service.events import events_page
from cabinet.service.listing import Listing, Row, link
from cabinet.service.page import Desk, Keys, Page
from cabinet.service.pin import PinGate
from cabinet.service.remap import Wizard, controls_page
from cabinet.service.scores import scores_page
from cabinet.service.settings import settings_page
from cabinet.service.status import status_page
from cabinet.service.system import system_page
from cabinet.service.transfers import transfers_page
from cabinet.ui.hints import Icon
from cabinet.ui.palette import CYAN, LIGHT_RED
from cabinet.ui.screen import Hint

WIZARD_HOLD_NS = 5 * SECOND_NS


def first_page(desk: Desk) -> Page:
    return PinGate(desk, Home) if desk.store.pin.is_set else Home(desk)


class Home(Listing):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "home", self._sections, CYAN)
        self._wizard_offered = False

    @property
    def hints(self) -> Sequence[Hint]:
        return *super().hints[:-1], (Icon.B, "service.hint.leave")

    def step(self, keys: Keys) -> None:
        # A stick that is wired wrongly cannot find its way to the wizard, so the service button alone leads there.
        if self.desk.backstage.held_ns("service") >= WIZARD_HOLD_NS and not self._wizard_offered:
            self._wizard_offered = True
            self.desk.open(Wizard(self.desk))
        else:
            super().step(keys)

    def _sections(self) -> list[Row]:
        desk, store = self.desk, self.desk.store
        status = link(desk, "status", status_page, desk.text("word.all_well"), icon="well")
        if alerts := find_alerts(desk):
            status = status._replace(value=desk.text("word.alerts", n=len(alerts)), colour=LIGHT_RED, icon="alert")
        event = store.events.running
        return [
            status,
            link(desk, "books", books_page, desk.stage.money(store.books.period.cents), icon="books"),
            link(desk, "settings", settings_page, icon="settings"),
            link(desk, "scores", scores_page, icon="scores"),
            link(desk, "events", events_page, event.name if event else "", icon="events", free=True),
            link(desk, "decks", decks_page, icon="decks"),
            link(desk, "stick", transfers_page, icon="stick"),
            link(desk, "tests", checks_page, icon="tests"),
            link(desk, "controls", controls_page, icon="controls"),
            link(desk, "system", system_page, icon="system"),
        ]
