"""A walk past the screens that show a QR code."""

from cabinet.scenes.attract_pages import Page
from cabinet.scenes.qr_page import address_pages
from cabinet.store.claims import Claims
from tests.scenes.signing import end_game, start_event


def tour(visitor, folder):
    context = visitor.supervisor.context
    context.phones.assumed_address = "http://192.168.100.100:8080"
    visitor.set(network__web=True)
    attract = visitor.supervisor.scene
    for draw in address_pages(context):
        attract._page, attract._page_tick = Page(300, draw), 100
        yield "address"
    end_game(visitor, 900)
    visitor.wait(25)
    yield "code"
    start_event(visitor.store)
    end_game(visitor, 900)
    Claims(visitor.store.folder).note_opened(visitor["claim"].rpartition("/")[2])
    visitor.wait(35)
    yield "scanned"
