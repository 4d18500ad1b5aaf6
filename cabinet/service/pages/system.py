"""The System page: restart, shut down and the resets. Each asks for confirmation first."""

from functools import partial
from typing import Any

from cabinet.service.page import Menu, Page
from cabinet.service.pages.update import update
from cabinet.service.widgets.dialogs import ask, tell
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import Slow, ask_and_do, host_job, wait
from cabinet.ui.palette import RED
from hardware.ports import Host, PowerAction


def system_page(menu: Menu, host: Host) -> Page:
    store = menu.store

    def power(action: PowerAction) -> Row:
        job = host_job(menu, partial(host.power, action))
        go = partial(wait, menu, action.value, job, lambda _: tell(menu, action.value, action.value))
        return row(menu, action.value, partial(ask, menu, action.value, go))

    def reset(name: str, slow: Slow[Any], **fields: object) -> Row:
        return row(menu, name, partial(ask_and_do, menu, name, slow, **fields))

    def rows() -> list[Row]:
        held = menu.money(store.ledger.held_cents)
        return [
            power(PowerAction.RESTART),
            power(PowerAction.SHUT_DOWN),
            row(menu, "update", partial(update, menu, host)),
            reset("reset_event_scores" if store.events.running else "reset_scores", store.scores.reset_all),
            reset("reset_credits", store.ledger.clear_credits, amount=held, n=store.ledger.gift_credits),
            reset("reset_settings", store.settings.reset),
        ]

    return Listing(menu, "system", rows, RED)
