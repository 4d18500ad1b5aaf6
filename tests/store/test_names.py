import random
import shutil
from pathlib import Path

import pytest

from cabinet.games.contract import Score
from cabinet.rude_names import is_rude
from cabinet.store.db.migrations import v003_names_and_guests
from cabinet.store.db.snapshot import Span
from cabinet.store.honours import contenders, crowns_taken
from tests.store.visit import DAY, Bar, run_sql

REAL_NAMES = """
YOSHITO, YOSHITAKA, YOSHITERU, YOSHITSUGU, TOSHITAKA, TOSHITSUGU, KINOSHITA, MATSUSHITA, TAKESHITA, MORISHITA, ISHITANI,
NISHITANI, SHITARA, FUKUDA, FUKUSHIMA, FUKUMI, SUGIYAMA, REN SUGI, FUTABA, AKSHITA, HARSHIT, DIKSHIT, RAKSHITH, NISHIT,
RISHIT, SHITAL, KSHITIJ, ASHITHA, HARDIK, ANALISA, PORNTIP, SUPAPORN, PORN CHAI, WANKHEDE, RASHIT, NAZIR, NAZIM, NAZIA,
NAZI AMIRI, NIGAR, ASSAD, HASSAN, NASSER, ASSUNTA, SHITTU, SHITRIT, FAGAN, CUMMINGS, COCKBURN, HITCHCOCK, BABCOCK,
TOM COCK, AMY DICKS, DICK, DICKINSON, FANNY, WILLY, SEXTON, TITMUS, ANN COON, PENISTONE, ARSENE, ARSENIO, JEB LEE,
WIM KOK, JAN DIK, LAM FUK, PHUC, PHUOC, BICH, DUNG, WANG, WANKE, FUCHS, KUNTZ, ASSMANN, KIKE SOLA, CONCHITA, PICARD,
PICHLER, TIT NOVAK, KOKOŠKA, PIČMAN, KURUC, HUJSA, ŠUKALA, RITA, ĽUBOMÍR, ŽOFIA, SRAKA, CURCĂ, CURELEA, PULASKI, FUTÓ,
MUREȘAN, CUREA, ȘTEFĂNESCU, MĂDĂLINA, MUELLER, NIGEL, SPICER, TWATCHAI, ΝΙΚΟΣ, ОЛЬГА, O'BRIEN, ANNE-MARIE
"""


def lines(bar, span=Span.ALL_TIME, board="4x4"):
    return [(entry.name, entry.points) for entry in bar.scores.lines("matching", board, span)]


def play_daily(bar, points, name):
    (placing,) = bar.answer(bar.ledger.finish_play, bar.start(), [Score(points, 9)], None, daily=True)
    return bar.do(bar.scores.sign, placing.entry, name)


def test_a_name_has_one_line_but_unsigned_scores_are_not_one_person(bar):
    for points, name in ((10, "ANA"), (30, "ANA"), (20, "ana"), (5, None), (6, None)):
        bar.play(points, name)
    assert lines(bar) == [("ANA", 30), ("---", 6), ("---", 5)]
    assert bar.names() == ["ANA", "ANA", "ANA", "---", "---"]


@pytest.mark.long
def test_the_lines_are_each_names_best_through_any_run_of_plays_and_deletions(bar):
    chance, played = random.Random(1), []
    for _ in range(60):
        bar.now += DAY * chance.choice((0, 0, 0, 1, 2))
        entry = bar.play(chance.randrange(1, 40), chance.choice("ABC")).entry
        played.append((entry, bar.scores.today))
        if chance.random() < 0.2:
            bar.do(bar.scores.delete, played.pop(chance.randrange(len(played)))[0])
        today = bar.scores.today
        for span, first_day in ((Span.TODAY, today), (Span.WEEK, today - (today - 1) % 7), (Span.ALL_TIME, 0)):
            best = {}
            for entry in sorted((entry for entry, day in played if day >= first_day), key=lambda it: -it.points):
                best.setdefault(entry.name, entry)
            assert bar.scores.lines("matching", "4x4", span) == tuple(best.values())
    marks = run_sql(bar.file, "SELECT id, outdone FROM scores WHERE listed")
    run_sql(bar.file, "UPDATE scores SET outdone = 0")
    run_sql(bar.file, v003_names_and_guests.MARK_LINES)
    assert run_sql(bar.file, "SELECT id, outdone FROM scores WHERE listed") == marks


def test_a_store_made_by_version_3_opens(tmp_path):
    shutil.copy(Path(__file__).parent / "fixtures/store-3.db", tmp_path / "cabinet.db")
    with Bar(tmp_path) as bar:
        bar.wait(11)
        assert (lines(bar), bar.names(), bar.alert_names()) == ([("ȘTE", 30), ("ANA", 20)], ["ȘTE", "ANA", "ANA"], [])
        (guest,) = bar.do(bar.guests.participants, bar.events.all[0])
        assert (guest.name, guest.details) == ("ĽUBO", {"E-mail": "lubo@example.org"})


def test_only_a_names_first_try_of_the_day_counts_on_a_daily_board(bar):
    play_daily(bar, 10, "ANA")
    second = play_daily(bar, 99, "ANA")
    assert (lines(bar), bar.do(bar.scores.history, second.id, "ANA").has_tried) == ([("ANA", 10)], True)
    bar.now += DAY
    play_daily(bar, 20, "ANA")
    assert lines(bar, Span.TODAY) == lines(bar) == [("ANA", 20)]


def test_a_play_is_entered_on_the_board_that_it_ended_on(bar):
    bar.answer(bar.ledger.finish_play, bar.start(), [Score(10, 9)], None, board="4x4-touch")
    assert bar.scores.boards() == [("matching", "4x4-touch")]
    assert run_sql(bar.file, "SELECT board FROM plays") == [("4x4-touch",)]


def test_the_first_name_on_a_score_stays(bar):
    entry = bar.play(10, "ANA").entry
    assert (bar.do(bar.scores.sign, entry.id, "BOB").name, bar.names()) == ("ANA", ["ANA"])


def test_recent_names_are_the_bars_latest_without_deleted_ones(bar):
    for name in ("ANA", "BOB", None, "ANA"):
        bar.play(10, name, game="maze")
    bar.do(bar.scores.delete, bar.play(10, "BAD").entry)
    bar.do(bar.events.start, bar.do(bar.events.create, "Party"))
    bar.play(10, "GUEST")
    assert bar.do(bar.scores.recent_names) == ("ANA", "BOB")


def test_tonights_champion_has_the_best_places_across_the_games(bar):
    bar.play(900, "OLD")
    bar.now += DAY
    for game, points, name in (("matching", 50, "ANA"), ("matching", 40, "BOB"), ("maze", 5, None), ("maze", 4, "BOB")):
        bar.play(points, name, game=game)
    found = contenders(bar.scores, ("matching", "maze"), Span.TODAY)
    assert [(one.name, one.stars) for one in found] == [("BOB", 18), ("ANA", 10)]


def test_a_crown_is_news_for_a_week_when_it_passes_to_another_name(bar):
    for points, name in ((10, "ANA"), (20, "BOB"), (30, "BOB"), (25, "EVA")):
        bar.play(points, name)
    assert [(it.winner.name, it.loser.name) for _, it in crowns_taken(bar.scores, ["matching"])] == [("BOB", "ANA")]
    bar.now += 7 * DAY
    bar.wait(1)
    assert crowns_taken(bar.scores, ["matching"]) == []


def test_real_names_of_many_countries_pass_the_filter():
    assert [name for name in map(str.strip, REAL_NAMES.split(",")) if is_rude(name)] == []


def test_letting_real_names_through_lets_no_rude_one_through():
    rude = ("SHIT", "BULLSHIT", "OH SHIT", "NOSHIT", "SHITASS", "SHITHEAD", "SHITON", "JEB", "K O K", "NAZI", "COOOCK")
    assert [name for name in rude if not is_rude(name)] == []
