"""Signing a score by phone, against a real server beside a simulated cabinet."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from types import SimpleNamespace

import pytest

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.store import claims
from cabinet.store.db import journal
from cabinet.store.db.snapshot import UNSIGNED
from tests.net.web.serving import web_thread
from tests.scenes.signing import end_game, start_event

QUESTION = {"consent": "May we <write> to you?", "fields": ("E-mail", "Company")}


def claim_of(cabinet, *points):
    end_game(cabinet, *points)
    return cabinet["claim"]


def names(cabinet):
    cabinet.wait(40)  # it looks for another process's writes twice a second
    return [entry.name for entry in cabinet.store.scores.top("matching", "4x4")]


def guests(cabinet, event):
    return {guest.name: guest.details for guest in cabinet.store.wait_for(cabinet.store.guests.participants, event)}


def test_a_token_signs_its_own_score_once_and_the_name_screen_moves_on(cabinet, phone):
    first, second = claim_of(cabinet, 900), claim_of(cabinet, 500)
    assert phone.post(first, data={"name": " zo ", "score": "1"}).status_code == 200
    assert phone.post(first, data={"name": "EVE"}).status_code == phone.get(first).status_code == 404
    assert (names(cabinet), cabinet.scene) == (["ZO-", UNSIGNED], "name")
    assert "2nd of all time" in phone.post(second, data={"name": "Ivo"}).text
    assert (names(cabinet), cabinet.scene, cabinet["claim"]) == (["ZO-", "IVO"], "leaderboard", None)


@pytest.mark.long
def test_each_of_two_players_has_a_token_and_of_many_phones_only_one_signs(cabinet, phone):
    first = claim_of(cabinet, 900, 500)
    with ThreadPoolExecutor(6) as phones:
        answers = list(phones.map(lambda n: phone.post(first, data={"name": f"P{n}"}).status_code, range(6)))
    assert sorted(answers) == [200, *[404] * 5]
    assert names(cabinet) == [f"P{answers.index(200)}-", UNSIGNED]
    assert cabinet["claim"] not in (first, None)


def test_a_refused_name_stays_in_the_form_and_the_token_still_works(cabinet, phone):
    start_event(cabinet.store, **QUESTION)
    path = claim_of(cabinet, 900)
    refusals = {"Fuck": "Try another name", " ": "Type a name", "A" * 13: "characters: 12", "猫": "cannot show: 猫"}
    for name, reason in refusals.items():
        answer = phone.post(path, data={"name": name, "consent": "yes", "field1": '"><i>'})
        assert (answer.status_code, reason in answer.text) == (422, True)
        assert f'value="{name}"' in answer.text
        assert 'value="&#34;&gt;&lt;i&gt;"' in answer.text
    assert phone.post(path, data={"name": "Ana", "consent": "yes", "field1": "a" * 81}).status_code == 422
    cabinet.set(name_filter=False)
    assert phone.post(path, data={"name": "Fuck"}).status_code == 200


def test_details_are_kept_only_with_consent_to_the_words_shown_and_are_never_served(cabinet, phone):
    event = start_event(cabinet.store, **QUESTION)
    agrees, declines = claim_of(cabinet, 900), claim_of(cabinet, 0)
    assert "May we &lt;write&gt; to you?" in phone.get(agrees).text
    form = {"name": "Mădălina", "consent": "yes", "field1": "m@example.org"}
    assert phone.post(agrees, data=form | {"question": "an earlier one"}).status_code == 409
    pages = [phone.post(agrees, data=form), phone.post(declines, data={"name": "Bo", "field1": "bo@example.org"})]
    assert "not kept" in pages[1].text
    assert guests(cabinet, event) == {"MĂDĂLINA": {"E-mail": "m@example.org"}}
    pages += map(phone.get, ("/", "/tv", "/api/boards", agrees))
    assert not [page for page in pages if "example.org" in page.text]


def test_a_score_that_is_signed_deleted_or_frozen_takes_no_name(cabinet, phone):
    store, event = cabinet.store, start_event(cabinet.store)
    signed, deleted, frozen = (claim_of(cabinet, points) for points in (900, 800, 700))
    entries = store.scores.top("matching", "4x4")
    store.wait_for(store.scores.sign, entries[0], "ANA")
    store.wait_for(store.scores.delete, entries[1])
    store.wait_for(store.events.freeze, event, True)
    answers = [phone.post(path, data={"name": "EVE"}).status_code for path in (signed, deleted, frozen)]
    assert (answers, names(cabinet)) == ([410, 404, 409], ["ANA", UNSIGNED])


@pytest.mark.long
def test_a_token_does_not_fit_another_score_that_has_its_id(cabinet, phone):
    end_game(cabinet, 900)
    (entry,) = cabinet.store.scores.top("matching", "4x4")
    issue = claims.Claims(cabinet.store.folder).issue
    issue("BEFORE", cabinet.store.identity.id, entry._replace(points=5))
    issue("ELSEWHERE", "another cabinet", entry)
    assert [phone.get(f"/claim/{token}").status_code for token in ("BEFORE", "ELSEWHERE")] == [404, 404]


@pytest.mark.parametrize("day", [date(2001, 1, 1), pytest.param(date(2900, 1, 1), marks=pytest.mark.long)])
def test_a_server_started_afterwards_takes_the_token_whatever_the_date(switch_on, day):
    cabinet = switch_on(day=day).set(network__web=True)
    path = claim_of(cabinet, 900)
    cabinet = switch_on(day=day)
    with web_thread(cabinet.store.folder) as phone:
        assert phone.post(path, data={"name": "ZOE"}).status_code == 200
    assert names(cabinet) == ["ZOE"]


def test_a_token_ends_after_half_an_hour_or_a_reboot_and_is_cleared_away(cabinet, phone, monkeypatch):
    path = claim_of(cabinet, 900)

    def status_after(seconds):
        monkeypatch.setattr(claims, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + seconds))
        return phone.get(path).status_code

    assert [status_after(seconds) for seconds in (25 * 60, 30 * 60, -3600, 0)] == [200, 404, 404, 200]
    monkeypatch.setattr(claims, "_boot", lambda: "the next boot")
    assert status_after(0) == 404
    claim_of(cabinet, 800)
    assert len(list((cabinet.store.folder / "web/claims").iterdir())) == 1


@pytest.mark.long
def test_the_cabinet_ends_a_token_by_its_own_ticks_too(cabinet, phone, monkeypatch):
    monkeypatch.setattr("cabinet.scenes.claim_codes.LIFETIME_SECONDS", 1)
    path = claim_of(cabinet, 900)
    cabinet.wait(TICKS_PER_SECOND)
    assert (phone.get(path).status_code, cabinet["claim"]) == (404, None)


def test_once_the_code_is_scanned_the_next_players_start_signs_nothing(cabinet, phone):
    path = claim_of(cabinet, 900)
    phone.get(path)
    cabinet.wait(40)
    assert "Finish on your phone" in cabinet.look()["texts"]
    cabinet.press("start")
    assert (cabinet.scene, phone.post(path, data={"name": "ZOE"}).status_code) == ("leaderboard", 200)


@pytest.mark.long
def test_a_name_is_journalled_and_makes_no_backup_and_no_file_holds_a_token(cabinet, phone):
    folder, path = cabinet.store.folder, claim_of(cabinet, 900)
    files = [file for file in folder.rglob("*") if file.is_file() and "cabinet.db-" not in file.name]
    token = path.rpartition("/")[2]
    assert len(token) == 26
    assert not [file for file in files if token in file.name or token.encode() in file.read_bytes()]
    backups = set(folder.glob("backups/*"))
    phone.post(path, data={"name": "ZOE"})
    assert set(folder.glob("backups/*")) == backups
    assert names(cabinet) == ["ZOE"]
    entries = journal.entries(journal.read(folder))
    assert journal.covers(entries, entries[0].since, cabinet.store.scores.revision)
    assert "ZOE" in str(entries[-1].edits)
