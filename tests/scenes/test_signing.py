import pytest


@pytest.fixture
def just_finished(cabinet):
    cabinet.set(matching__deck="2x2").play("matching")
    return cabinet


def names(cabinet):
    return [entry.name for entry in cabinet.store.scores.top("matching", "2x2")]


def test_thanks_is_deaf_for_two_seconds(just_finished):
    just_finished.wait(100)
    just_finished.press("start")
    just_finished.wait(14)
    assert just_finished.scene == "thanks"
    just_finished.press("start")
    assert just_finished.scene == "name"


def test_mashing_as_a_game_ends_skips_nothing_and_signs_nothing(switch_on):
    patient = switch_on().set(matching__deck="2x2")
    patient.play("matching")
    whole_ticks = patient.wait_for("name")
    masher = switch_on()
    masher.play("matching")
    began, seen = masher.ticks, {}
    while masher.ticks < began + whole_ticks + 300:
        for button in ("a", "start", "b"):
            masher.press(button)
            seen[masher.scene] = masher.ticks - began
    assert list(seen) == ["thanks", "name"]
    assert seen["thanks"] >= whole_ticks - 12
    assert names(masher) == ["---", "---"]
    masher.wait(30)
    masher.sign("ZOE")
    assert "ZOE" in names(masher)


def test_three_blows_a_second_are_mashing_too(just_finished):
    for _ in range(20):
        just_finished.press("start")
        just_finished.wait(14)
    assert names(just_finished) == ["---"]


def test_hammering_start_gets_on_in_the_end(just_finished):
    for _ in range(175):
        just_finished.press("start")
    assert names(just_finished) == ["AAA"]


def test_name_entry_times_out_and_keeps_the_score(just_finished):
    just_finished.wait_for("attract")
    assert names(just_finished) == ["---"]


def test_a_time_out_keeps_the_letters_already_picked(just_finished):
    just_finished.wait_for("name")
    just_finished.tap("right", "a")
    just_finished.wait_for("attract")
    assert names(just_finished) == ["B--"]


def test_start_signs_what_is_shown(just_finished):
    just_finished.sign("")
    assert names(just_finished) == ["AAA"]


def test_b_deletes_and_a_alone_can_sign(just_finished):
    just_finished.wait_for("name")
    just_finished.tap("a", "b", "right", "a", "a", "down", "a")
    assert just_finished["cursor"] == "ok"
    just_finished.press("a")
    assert names(just_finished) == ["BBL"]


def test_a_rude_name_is_refused_and_another_can_be_given(just_finished):
    just_finished.sign("ASS")
    assert (just_finished.scene, names(just_finished)) == ("name", ["---"])
    just_finished.sign("ADA")
    assert names(just_finished) == ["ADA"]


@pytest.mark.parametrize(("language", "name"), [("sk", "ĽÔŽ"), ("ro", "ȘĂȚ")])
def test_a_name_can_use_the_languages_own_letters(cabinet, language, name):
    cabinet.set(matching__deck="2x2", language=language).play("matching")
    cabinet.sign(name)
    assert names(cabinet) == [name]


@pytest.mark.parametrize("button", ["start", "a"])
def test_a_double_press_by_the_first_player_does_not_touch_the_seconds_name(cabinet, button):
    cabinet.set(maze__lives=1).open_intro("maze")
    cabinet.tap("right", "start")
    cabinet.finish()
    cabinet.wait_for("name")
    cabinet.tap("right", "a", "a", "a", button)
    cabinet.wait(4)
    cabinet.press(button)
    assert cabinet.scene == "name"
    cabinet.wait(20)
    cabinet.sign("EVA")
    assert {entry.name for entry in cabinet.store.scores.top("maze", "house-lives1")} == {"BBB", "EVA"}


def test_a_double_press_on_a_rude_name_does_not_sign_another(just_finished):
    just_finished.sign("ASS")
    just_finished.press("start")
    assert (just_finished.scene, names(just_finished)) == ("name", ["---"])
