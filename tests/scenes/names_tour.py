"""A walk past signing, the boards and the honours, in the bar and in an event. It yields a name at each."""

from unittest.mock import patch

from pygame import Surface

from cabinet.scenes.attract_pages import Page
from cabinet.scenes.honours import honour_pages
from cabinet.scenes.name_layout import CODE_SIDE
from cabinet.store.db.snapshot import Span
from cabinet.ui.look import Look
from tests.scenes.signing import end_game, start_event, store_score

REGULARS = ("ANA", "BOB", "EVA", "IVO", "JOE", "KIM", "LEA", "MAX", "NED", "WWW", "ZOE")


def tour(visitor, folder):
    yield from _bar(visitor)
    yield from _event(visitor)


def _see(visitor, name, ticks=25):
    visitor.wait(ticks)
    yield name


def _with_code(visitor, name):
    visitor.supervisor.scene.code = code = Surface((CODE_SIDE, CODE_SIDE))
    code.fill("white")
    yield name
    visitor.supervisor.scene.code = None


def _honours(visitor):
    visitor.press("b")
    attract = visitor.supervisor.scene
    for draw in honour_pages(visitor.supervisor.context):
        attract._page, attract._page_tick, attract.match = Page(300, draw), 100, None
        yield "honours"


def _bar(visitor):
    store = visitor.store
    end_game(visitor, 0)
    yield from _see(visitor, "no score yet")
    store_score(store, 500)
    end_game(visitor, 600)
    yield from _see(visitor, "first record")
    visitor.sign("ASS")
    yield "refused"
    visitor.supervisor.scene.idle_ticks = 25 * 60
    yield from _see(visitor, "hurry", 125)
    for days_ago in (2, 1):
        store_score(store, 700, "ZOE", days_ago=days_ago)
    store_score(store, 90, "ZOE", board="2x2")
    store_score(store, 4, "ZOE", game="logic")
    for number, name in enumerate(REGULARS):
        store_score(store, 1000 + 100 * number, name)
    end_game(visitor, 12_500)
    yield from _see(visitor, "record", 150)
    yield from _with_code(visitor, "record, with a code")
    visitor.press("b")
    yield "recent name"
    visitor.tap("b", "start")
    yield from _see(visitor, "record's board", 100)
    for _ in Span:
        visitor.press("right")
        yield "span"
    end_game(visitor, 1750)
    yield from _see(visitor, "top ten")
    visitor.touch("recent:ZOE")
    yield "by touch"
    visitor.touch("start")
    yield from _see(visitor, "under one's best")
    end_game(visitor, 920)
    yield from _see(visitor, "missed")
    end_game(visitor, 1950, 920)
    yield from _see(visitor, "for two")
    visitor.sign("")
    with patch.object(store.scores, "is_saved", lambda entry: False):
        yield from _see(visitor, "board for two, unsaved")
    store_score(store, 50, "AAA", board="6x6", daily=True)
    end_game(visitor, 60, board="6x6", daily=True)
    visitor.sign("")
    yield from _see(visitor, "second try")
    yield from _honours(visitor)


def _event(visitor):
    store = visitor.store
    consent = "May Example Ltd write to you about its products? You can tell us to stop at any time. " * 4
    title = "MĂDĂLINA & ĽUBOMÍR WOWOW"
    event = start_event(store, title=title, consent=consent, fields=("E-mail", "Company"))
    for number, name in enumerate(REGULARS):
        store_score(store, 1000 + 100 * number, f"MĂDĂLINA {name}")
    end_game(visitor, 920)
    yield from _see(visitor, "guest")
    yield from _with_code(visitor, "guest, with a code")
    visitor.supervisor.scene.type_text("Mădălina Ana")
    yield from _see(visitor, "name in use")
    visitor.supervisor.scene.type_text("\b\b\bIda\n")
    yield from _see(visitor, "consent")
    visitor.tap("right", "a")
    yield from _see(visitor, "field")
    visitor.supervisor.scene.type_text("ida@example.org")
    yield "field, typed"
    visitor.supervisor.scene.type_text("\n\n")
    yield from _see(visitor, "guest's board")
    logo = Surface((120, 80))
    logo.fill("orchid")
    screen = visitor.supervisor.screen
    screen.wear_for_event(Look(logo=logo))
    visitor.press("right")
    yield "with a logo"
    yield from _honours(visitor)
    store.wait_for(store.events.edit, event._replace(title="Party"))
    for frozen in (False, True):
        store.wait_for(store.events.freeze, event, frozen)
        end_game(visitor, 0, 0, then="leaderboard")
        yield from _see(visitor, "short title")
