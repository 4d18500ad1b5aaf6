import pytest

from cabinet.games.contract import Score
from cabinet.replay.file import MAX_BYTES
from cabinet.rude_names import is_rude
from cabinet.store.db.snapshot import Span
from tests.store.visit import DAY, HOUR


def test_a_score_is_stored_before_it_is_signed(bar):
    bar.play(100, "ANA")
    bar.play(50)
    bar.power_cut()
    assert bar.names() == ["ANA", "---"]


def test_a_board_goes_by_its_games_rank_key_and_then_by_who_was_first(bar):
    for game in ("matching", "logic", "maze"):
        for name, points, ticks in (("A", 5, 900), ("B", 9, 900), ("C", 5, 600), ("D", 5, 600)):
            bar.play(points, name, ticks=ticks, game=game)
    assert bar.names(game="matching") == ["B", "C", "D", "A"]
    assert bar.names(game="logic") == ["C", "D", "A", "B"]
    assert bar.names(game="maze") == ["B", "A", "C", "D"]


def test_zero_and_unranked_scores_stay_off_the_boards(bar):
    placings = bar.answer(bar.ledger.finish_play, bar.start(players=2), [Score(0, 9), Score(7, 9, False)], b"replay")
    assert [placing.ranks for placing in placings] == [False, False]
    assert bar.scores.boards() == []


def test_both_players_rank_where_they_stand_once_both_are_in(bar):
    placings = bar.answer(bar.ledger.finish_play, bar.start(players=2), [Score(10, 9), Score(20, 9)], None)
    assert [placing.places[Span.ALL_TIME] for placing in placings] == [2, 1]


def test_an_eleventh_score_does_not_rank_until_one_above_is_deleted(bar):
    tops = [bar.play(100 + n, f"T{n}") for n in range(10)]
    assert not bar.play(100).ranks
    bar.do(bar.scores.delete, tops[3].entry)
    assert bar.names() == [f"T{n}" for n in (9, 8, 7, 6, 5, 4, 2, 1, 0)] + ["---"]


def test_today_and_this_week_keep_the_top_winnable(bar):
    for n in range(10):
        bar.play(100 - n, f"O{n}")
    bar.now += DAY
    thursday = bar.play(1, "THU")
    assert (thursday.places, thursday.span) == ({Span.TODAY: 1}, Span.TODAY)
    bar.now += 4 * DAY
    monday = bar.play(1, "MON")
    assert (monday.places, monday.span) == ({Span.TODAY: 1, Span.WEEK: 1}, Span.WEEK)
    assert bar.names() == [f"O{n}" for n in range(10)]


def test_todays_board_empties_by_itself_at_the_hour_the_day_ends(bar):
    bar.play(10, "EVE")
    bar.now += 8 * HOUR - 1
    bar.wait(1)
    assert bar.names(Span.TODAY) == ["EVE"]
    bar.now += 1
    bar.wait(1)
    assert (bar.names(Span.TODAY), bar.names(Span.WEEK)) == ([], ["EVE"])


def test_resetting_a_board_leaves_the_others_and_the_books(bar):
    bar.play(10, "ONE", replay=b"one")
    bar.play(10, "TWO", board="2x2")
    bar.do(bar.scores.reset_board, "matching", "4x4")
    assert (bar.scores.boards(), bar.books.lifetime.plays) == ([("matching", "2x2")], 2)
    assert list((bar.folder / "replays").iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("ĽŠČ", "ĽŠČ"),
        ("S\u0326A", "ȘA"),
        ("ABCD", "ABC"),
        ("  ", "---"),
        ("A\0\n", "A"),
        ("ASS", "---"),
        ("';-", "';-"),
    ],
)
def test_a_name_is_stored_as_up_to_three_printable_letters(bar, typed, stored):
    assert bar.play(10, typed).entry.name == stored
    assert bar.names() == [stored]


def test_the_name_filter_can_be_switched_off(bar):
    assert bar.scores.is_rude("ASS")
    bar.set({"name_filter": False})
    assert not bar.scores.is_rude("ASS")
    assert bar.play(10, "ASS").entry.name == "ASS"


@pytest.mark.parametrize(
    "name",
    ["ASS", "a55", "FUCKER", "F U C K", "F.U.C.K.E.R", "FUUUCK", "BIG TITS", "PIČA", "pica", "KOKOTKO", "PULĂ", "KKK"],
)
def test_rude_names_are_caught_in_three_languages(name):
    assert is_rude(name)


def test_innocent_names_pass_although_they_hold_rude_letters():
    names = ["CASSANDRA", "SCUNTHORPE", "DICKENS", "HANCOCK", "TITUS", "ESSEX", "NIGEL", "PICASSO", "PAULA", "CURTIS"]
    names += ["YAMASHITA", "MARK URVAN", "JEBEDIAH", "SAMUEL", "RITA", "KOKOS", "ANALIA", "AS", "KK", "---", "", "007"]
    assert [name for name in names if is_rude(name)] == []


def test_the_best_games_replay_is_kept_under_its_players_name(bar):
    bar.play(20, "TOP", replay=b"best")
    bar.play(10, "LOW", replay=b"worse")
    bar.power_cut()
    assert bar.scores.champion("matching", "4x4") == ("TOP", 20, b"best")
    assert (bar.folder / "replays/matching-4x4.replay").read_bytes() == b"best"


def test_a_replay_file_spoilt_by_a_power_cut_is_written_again(bar):
    bar.play(20, replay=b"best")
    (bar.folder / "replays/matching-4x4.replay").write_bytes(b"")
    bar.power_cut()
    bar.wait(11)
    assert (bar.folder / "replays/matching-4x4.replay").read_bytes() == b"best"


def test_deleting_the_best_score_drops_its_replay(bar):
    bar.play(10, "LOW", replay=b"worse")
    bar.do(bar.scores.delete, bar.play(20, "TOP", replay=b"best").entry)
    assert bar.scores.champion("matching", "4x4") is None
    assert list((bar.folder / "replays").iterdir()) == []


def test_a_record_with_an_oversized_replay_keeps_its_score_and_shows_nobody_elses_game(bar):
    bar.play(10, "LOW", replay=b"worse")
    bar.play(20, "TOP", replay=bytes(MAX_BYTES + 1))
    assert (bar.names(), bar.scores.champion("matching", "4x4")) == (["TOP", "LOW"], None)


def test_a_boards_name_never_becomes_a_path(bar):
    bar.play(10, board="../../x", replay=b"best")
    assert [path.name for path in (bar.folder / "replays").iterdir()] == ["matching-______x.replay"]


def test_only_the_latest_twenty_crash_reports_are_kept(bar):
    paths = [bar.do(bar.keep_crash_report, b"report %d" % n) for n in range(23)]
    assert sorted((bar.folder / "crashes").iterdir()) == paths[3:]
    assert paths[-1].read_bytes() == b"report 22"
