from functools import partial

import pytest

from cabinet.store.db.state import Event
from cabinet.store.guests import MAX_DETAIL_LETTERS, checked_guest_settings
from cabinet.texts import Refusal
from tests.store.visit import contents

ADDRESS = "ida.quill@example.org"


@pytest.fixture
def event(bar):
    event = bar.do(bar.events.create, "Fair")._replace(consent="May we write?", fields=("E-mail", "Company"))
    bar.do(bar.events.start, bar.do(bar.events.edit, event))
    return event


def sign_up(bar, name, consent=True, points=10, **details):
    sign = partial(bar.scores.sign, details={"E-mail": ADDRESS, **details}, consent=consent)
    return bar.do(sign, bar.play(points).entry, name)


def files_with(bar, text):
    return {name.split("/")[0] for name, content in contents(bar.folder).items() if text.encode() in content}


def test_the_ranking_gives_every_guest_one_place(bar, event):
    for points, name in ((10, "ANA"), (0, "NIL"), (30, "Ana"), (20, None), (0, "ANA"), (0, "ZERO"), (5, None)):
        bar.play(points, name)
    (ranking,) = bar.do(bar.guests.ranking, event).values()
    assert [(line.place, line.entry.name, line.entry.points) for line in ranking] == [
        *((1, "ANA", 30), (2, "---", 20), (3, "---", 5)),
        *((4, "NIL", 0), (4, "ZERO", 0)),
    ]


def test_a_guest_outside_the_top_ten_has_the_place_of_their_best_game(bar, event):
    for number in range(12):
        bar.play(100 - number, f"GUEST {number}")
    miss = bar.do(bar.scores.placing, bar.play(1, "GUEST 10").entry.id).miss
    assert (miss.place, miss.line.points, miss.tenth.points) == (11, 90, 91)


def test_details_are_not_stored_without_consent(bar, event):
    sign_up(bar, "IDA", consent=False)
    assert (bar.names(), bar.do(bar.guests.participants, event), files_with(bar, ADDRESS)) == (["IDA"], [], set())


def test_a_participant_is_listed_once_with_only_the_fields_that_were_asked_for(bar, event):
    sign_up(bar, "IDA", points=0, Age="44")
    sign_up(bar, "IDA", Company=" Owl\n Ltd ")
    sign_up(bar, "IDA", **{"E-mail": "other@example.org"})
    assert [(guest.details, guest.consent) for guest in bar.do(bar.guests.participants, event)] == [
        ({"E-mail": ADDRESS, "Company": "Owl Ltd"}, "May we write?"),
        ({"E-mail": "other@example.org"}, "May we write?"),
    ]


def test_a_detail_that_is_too_long_is_refused_and_the_score_can_still_be_signed(bar, event):
    with pytest.raises(Refusal, match=str(MAX_DETAIL_LETTERS)):
        sign_up(bar, "IDA", Company="x" * (MAX_DETAIL_LETTERS + 1))
    assert bar.do(bar.scores.sign, bar.scores.top("matching", "4x4")[0], "IDA").name == "IDA"


def test_a_score_signed_after_its_event_has_ended_still_takes_a_guests_name(bar, event):
    entry = bar.play(10).entry
    bar.do(bar.events.end)
    assert bar.do(bar.scores.sign, entry.id, "Ida Quill").name == "IDA QUILL"


def test_deleting_a_score_deletes_its_details(bar, event):
    bar.do(bar.scores.delete, sign_up(bar, "IDA"))
    assert bar.do(bar.guests.participants, event) == []


def test_a_wipe_leaves_no_detail_in_any_file(bar, event):
    sign_up(bar, "IDA QUILL")
    bar.wait(11)
    bar.restart()
    sign_up(bar, "IDA QUILL")
    assert files_with(bar, ADDRESS) == {"cabinet.db", "cabinet.db-wal", "cabinet.db.journal", "backups"}
    bar.do(bar.events.wipe, event)
    assert files_with(bar, ADDRESS) | files_with(bar, "QUILL") == set()


@pytest.mark.parametrize(
    "wrong",
    [
        {"fields": ("E-mail",), "consent": " "},
        {"fields": ("E-mail", "e-mail")},
        {"fields": ("",)},
        {"fields": tuple("ABCDE")},
        {"fields": ("x" * 25,)},
        {"consent": "x" * 401},
        {"wait_seconds": 9},
        {"wait_seconds": 601},
    ],
)
def test_an_events_questions_and_wait_have_limits(wrong):
    with pytest.raises(Refusal):
        checked_guest_settings(Event(consent="May we write?")._replace(**wrong))
