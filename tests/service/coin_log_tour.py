"""The coin log with a line of each kind, and the two alerts that come from it."""

from cabinet.store.coin_log import CREDITED, REFUSED_ALERT, USB_BUTTON_ALERT, LineKind
from tests.service.at_the_menu import Operator
from tests.service.tour_steps import each_row


def tour(visitor, folder):
    ledger, operator = visitor.set(free_play=False).store.ledger, Operator(visitor)
    ledger.insert(200, test=True)
    ledger.insert(50, unchosen=True)
    for kind in LineKind:
        widths_us = {LineKind.SHORT: (10_400, 11_960), LineKind.LONG: (200_010, 1_500_000)}.get(kind, (0,))
        for width_us in () if kind in CREDITED else widths_us:
            ledger.coin_log.add_refusal(kind, width_us, visitor.clock())
            visitor.wait(60)
    for pulse in range(10):
        ledger.insert(100, int(pulse == 0))
    visitor.wait(130)
    operator.enter("tests").point("coin_log").sees()
    operator.tap("a")
    yield "coin-log"
    each_row(operator)
    for key in (REFUSED_ALERT, USB_BUTTON_ALERT):
        operator.enter("status", key)
        yield key.replace(".", "-")
