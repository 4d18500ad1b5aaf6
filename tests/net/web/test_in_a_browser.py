"""The pages in headless Chromium."""

from datetime import date

import pytest
from playwright.sync_api import expect

from cabinet.texts import languages
from tests.net.web.browser import PHONE, TELEVISION, chromium
from tests.net.web.serving import PATIENCE_SECONDS, web_thread
from tests.scenes.signing import end_game, start_event, store_score

expect.set_options(timeout=PATIENCE_SECONDS * 1000)

CUT_OFF = """() => [...document.querySelectorAll("h1, h2, .label, .caption span, nav label, li > *, html")]
    .filter((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent)"""


@pytest.fixture
def open_page():
    faults = []

    def open_page(device, address):
        page = browser.new_page(**device)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", faults.append)
        page.goto(str(address))
        return page

    with chromium() as browser:
        yield open_page
    assert faults == []


def test_a_guest_signs_by_phone_and_the_television_shows_it_and_outlasts_the_server(cabinet, open_page):
    store = cabinet.store
    event = start_event(store, title="Expo", consent="May we write to you?", fields=("E-mail",))
    with web_thread(store.folder) as web:
        television = open_page(TELEVISION, web.base_url.join("/tv"))
        end_game(cabinet, 1900)
        expect(television.locator("ol li").first).to_contain_text("1900")
        phone = open_page(PHONE, web.base_url.join(cabinet["claim"]))
        phone.get_by_label("Your name").fill("<i>Zoë")
        phone.get_by_label("I agree").check()
        phone.get_by_label("E-mail").fill("zoe@example.org")
        phone.get_by_role("button", name="Sign").click()
        expect(phone.get_by_role("status")).to_have_text("Signed!")
        expect(television.locator("ol li").first).to_contain_text("<I>ZOË")
        expect(television.get_by_text("Live", exact=True)).to_be_visible()
    expect(television.get_by_text("Reconnecting")).to_be_visible()
    (guest,) = store.wait_for(store.guests.participants, event)
    assert guest.details == {"E-mail": "zoe@example.org"}
    store.wait_for(store.scores.delete, store.scores.top("matching", "4x4")[0])
    with web_thread(store.folder, web.base_url.port):
        expect(television.get_by_text("ZOË")).to_have_count(0)
        store.wait_for(store.events.edit, event._replace(title="Finale"))
        expect(television.locator("h1")).to_have_text("Finale")


@pytest.mark.long
def test_the_television_turns_to_the_board_with_a_new_score(cabinet, phone, open_page):
    for board in ("2x2", "4x4", "6x6"):
        store_score(cabinet.store, 100, "ANA", board=board)
    television = open_page(TELEVISION, phone.base_url.join("/tv"))
    television.evaluate("() => { window.setTimeout = () => 0; }")  # so that it stops turning by itself
    expect(television.locator(".slot")).to_have_count(11)
    store_score(cabinet.store, 5000, "ZOE", game="maze")
    expect(television.locator(".shown li.fresh")).to_contain_text("ZOE")


@pytest.mark.long
@pytest.mark.parametrize("language", languages())
def test_nothing_is_cut_off_on_a_small_phone_or_a_television(switch_on, open_page, language):
    store = switch_on(day=date.today()).set(language=language).store
    for in_event in (False, True):
        if in_event:
            start_event(store, title="Mădălina & Ľubomír 2026", subtitle="W" * 20, games=tuple(store.games))
        for game in store.games:
            store_score(store, 123_450, "Mădălina Ana", game=game)
        with web_thread(store.folder) as web:
            for device, path in ((PHONE | {"viewport": {"width": 340, "height": 600}}, "/"), (TELEVISION, "/tv")):
                page = open_page(device, web.base_url.join(path))
                page.evaluate("() => document.fonts.ready")
                assert page.evaluate(CUT_OFF) == []
                page.close()
