"""The System page: restart, shut down and the resets. Each asks for confirmation first."""

from functools import partial
from typing import Any

from cabinet.service.dialogs import ask, tell
from cabinet.service.listing import Listing, Row, row
from cabinet.service.page import Desk, Page
from cabinet.service.waiting import Slow, ask_and_do, host_errand, wait
from cabinet.ui.palette import RED
from hardware.ports import PowerAction


def system_page(desk: Desk) -> Page:
    store = desk.store

    def power(action: PowerAction) -> Row:
        errand = host_errand(desk, lambda: desk.backstage.rig.host.power(action))
        go = partial(wait, desk, action.value, errand, lambda _: tell(desk, action.value, action.value))
        return row(desk, action.value, partial(ask, desk, action.value, go))

    def reset(name: str, slow: Slow[Any], **fields: object) -> Row:
        return row(desk, name, partial(ask_and_do, desk, name, slow, **fields))

    def rows() -> list[Row]:
        held = desk.stage.money(store.ledger.held_cents)
        return [
            power(PowerAction.RESTART),
            power(PowerAction.SHUT_DOWN),
            reset("reset_event_scores" if store.events.running else "reset_scores", store.scores.reset_all),
            reset("reset_credits", store.ledger.clear_credits, amount=held, n=store.ledger.gift_credits),
            reset("reset_settings", store.settings.reset),
        ]

    return Listing(desk, "system", rows, RED)
