from cabinet.scenes.honours import honour_pages
from cabinet.scenes.score_words import ordinal
from cabinet.texts import Texts
from tests.scenes.signing import end_game, start_event, store_score


def test_whoever_misses_the_top_ten_sees_their_score_rank_and_gap(cabinet):
    for number in range(13):
        store_score(cabinet.store, 1030 - 10 * number, f"P{number}")
    end_game(cabinet, 860)
    assert cabinet.scene == "leaderboard"
    assert {"860", "14th today, 80 short"} <= set(cabinet.look()["texts"])


def test_a_name_has_one_line_on_the_screen(cabinet):
    for points in (100, 300, 200):
        store_score(cabinet.store, points, "ZOE")
    end_game(cabinet, 0)
    texts = cabinet.look()["texts"]
    assert (texts.count("ZOE"), "300" in texts, "200" in texts) == (1, True, False)


def test_spans_and_a_games_other_boards_are_browsed_by_stick_and_by_touch(cabinet):
    store_score(cabinet.store, 100, "BIG")
    store_score(cabinet.store, 100, "WEE", board="2x2")
    end_game(cabinet, 0)
    cabinet.wait(20)
    cabinet.tap("right", "down")
    assert (cabinet["cursor"], "WEE" in cabinet.look()["texts"]) == ("today", True)
    cabinet.touch("week")
    cabinet.touch("next_board")
    assert (cabinet["cursor"], "BIG" in cabinet.look()["texts"]) == ("week", True)


def test_done_leads_to_select_while_credits_are_left(cabinet):
    cabinet.set(free_play=False).store.wait_for(cabinet.store.ledger.add_service_credits, 2)
    for scene in ("select", "attract"):
        end_game(cabinet, 0)
        cabinet.wait(20)
        cabinet.press("b")
        assert cabinet.scene == scene


def test_a_match_that_ranks_nobody_shows_the_games_usual_board(cabinet):
    store_score(cabinet.store, 100, "ZOE")
    end_game(cabinet, 0, 0, board="versus")
    assert "ZOE" in cabinet.look()["texts"]


def test_attract_mode_has_honours_only_once_there_is_something_to_tell(cabinet):
    counts = []
    for points, name in ((100, ""), (200, "ANA"), (300, "BOB")):
        store_score(cabinet.store, points, name)
        counts.append(len(list(honour_pages(cabinet.supervisor.context))))
    assert counts == [0, 1, 2]


def test_places_are_worded_as_english_words_them():
    places = [ordinal(Texts(), place) for place in (1, 2, 3, 4, 11, 12, 13, 21, 102, 113)]
    assert places == ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "102nd", "113th"]


def test_an_events_title_is_on_its_boards(cabinet):
    start_event(cabinet.store, title="Summer Garden Party")
    end_game(cabinet, 100, then="leaderboard")
    assert "Summer Garden Party" in cabinet.look()["texts"]
