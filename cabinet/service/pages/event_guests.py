"""The page on which an event's consent text, fields and wait are set."""

from collections.abc import Callable
from functools import partial

from cabinet.service.page import Menu, Page
from cabinet.service.widgets.keyboard import KeyboardPage
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.store.db.state import Event
from cabinet.store.guests import MAX_CONSENT_LETTERS, MAX_FIELDS, MAX_LABEL_LETTERS

WAITS_SECONDS = (0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)


def guests_page(menu: Menu, current: Callable[[], Event], edit: Callable[..., None]) -> Page:
    """Make the page of the questions for guests.

    `current` returns the event as it stands, and `edit` stores new values of its fields.
    """

    def text_row(name: str, text: str, max_letters: int, typed: Callable[[str], None]) -> Row:
        def type_it() -> None:
            menu.open(KeyboardPage(menu, name, text, max_letters, typed))

        return row(menu, name, type_it, text or menu.text("word.empty"), verb="edit", free=True)

    def field_row(place: int, label: str) -> Row:
        line = text_row("guest_field", label, MAX_LABEL_LETTERS, partial(set_field, place))
        return line._replace(id=f"field.{place + 1}", label=f"{line.label} {place + 1}")

    def set_field(place: int, label: str) -> None:
        fields = current().fields
        edit(fields=tuple(filter(None, (*fields[:place], label, *fields[place + 1 :]))))

    def nudge_wait(by: int) -> None:
        now = current().wait_seconds
        onward = [seconds for seconds in WAITS_SECONDS[::by] if (seconds - now) * by > 0]
        edit(wait_seconds=onward[0] if onward else WAITS_SECONDS[::by][0])

    def rows() -> list[Row]:
        event = current()
        labels = (*event.fields, "")[:MAX_FIELDS] if event.consent else ()
        seconds = f"{event.wait_seconds} s" if event.wait_seconds else menu.text("word.as_the_bar")
        return [
            text_row("guest_consent", event.consent, MAX_CONSENT_LETTERS, lambda text: edit(consent=text)),
            *(field_row(place, label) for place, label in enumerate(labels)),
            row(menu, "guest_wait", value=seconds, nudge=nudge_wait),
        ]

    return Listing(menu, "guests", rows)
