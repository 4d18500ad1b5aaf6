"""No game or editable file can stop the cabinet: the broken part is left out, with an alert that names it."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from cabinet.app import game_loader
from cabinet.app.game_loader import BUILT_IN, GameSource, load_catalogue
from cabinet.asset_files import asset_path
from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.games.contract import Cues, Score
from cabinet.games.game import CLASSIC, Mode, Verdict
from cabinet.options import Option
from cabinet.replay.file import read_replay
from cabinet.scenes.game_faults import MAX_FAULTS_IN_A_ROW
from tests.released_game.game import GAME as WINK
from tests.released_game.game import WinkRules
from tests.service.at_the_menu import Operator
from tests.soak.sabotage import Bug, with_bug

WINK_ASSETS = Path(__file__).parent / "released_game" / "assets"
LOGIC, MATCHING, MAZE = BUILT_IN


@pytest.fixture
def install(monkeypatch):
    """Makes these the installed games, for a cabinet and for a command."""

    def install(*games):
        sources = [game if isinstance(game, GameSource) else source_of(game) for game in games]
        monkeypatch.setattr(game_loader, "installed_sources", lambda: sources)

    yield install
    load_catalogue(BUILT_IN)


def source_of(game):
    return GameSource(game.id, lambda: game, WINK_ASSETS)


def buggy(place, ticks=20):
    return with_bug(WINK, Bug(place, ticks, ZeroDivisionError))


def run_drawn(cabinet, ticks):
    for _ in range(ticks):
        cabinet.wait(1)
        cabinet.status()


def reproduced(cabinet, capsys):
    [report] = (cabinet.store.folder / "crashes").iterdir()
    capsys.readouterr()
    assert main(["replay", str(report), "--display", "headless"]) == 0
    return capsys.readouterr().out


def alerts(cabinet, capsys):
    capsys.readouterr()
    assert main(["alerts", "--json", "--data", str(cabinet.store.folder)]) == 0
    return " ".join(alert["text"] for alert in json.loads(capsys.readouterr().out))


@pytest.mark.parametrize("place", ["rules.step", "rules.state", "view.draw"])
def test_a_paid_game_that_raises_is_refunded_reported_and_reproduced(install, switch_on, capsys, place):
    install(buggy(place))
    cabinet = switch_on().set(free_play=False)
    cabinet.tap("coin", "start")
    run_drawn(cabinet, 40)
    assert (cabinet.scene, cabinet["credits"], cabinet.store.books.lifetime.refunds) == ("attract", 1, 1)
    assert reproduced(cabinet, capsys).startswith("Reproduced: wink failed in ")


@pytest.mark.parametrize(
    "result", [(Score(12.5, 1),), (Score("12", 1),), (Score(1, None),), (Score(10**30, 1),), (12,), 12], ids=str
)
def test_a_score_that_cannot_be_stored_is_a_fault_of_its_game(install, switch_on, result):
    class Rules(WinkRules):
        def give_up(self):
            self.result = result

    install(WINK._replace(rules=Rules))
    cabinet = switch_on().set(free_play=False)
    cabinet.tap("coin", "start", "a")
    assert (cabinet.scene, cabinet["credits"]) == ("attract", 1)
    assert "Wink" in Operator(cabinet).enter("status").sees()


@pytest.mark.parametrize("cues", [None, Cues(sounds=(5,)), Cues(lamps="a"), Cues(loop=["x"])], ids=str)
def test_cues_that_cannot_be_played_are_a_fault_of_their_game(install, switch_on, cues):
    install(WINK._replace(rules=type("Rules", (WinkRules,), {"step": lambda self, inputs: cues})))
    cabinet = switch_on().set(free_play=False)
    cabinet.tap("coin", "start")
    assert (cabinet.scene, cabinet["credits"]) == ("attract", 1)


@pytest.mark.parametrize("verdict", [1, (1,), Verdict(3), Verdict("left"), Verdict([1])], ids=str)
def test_a_verdict_that_names_no_player_is_a_fault_of_its_game(install, switch_on, capsys, verdict):
    install(WINK._replace(verdict=lambda rules: verdict))
    cabinet = switch_on()
    cabinet.start("wink")
    cabinet.press("a")
    assert cabinet.scene == "attract"
    assert reproduced(cabinet, capsys).startswith("Reproduced: wink failed in verdict")


def test_a_replay_is_refused_if_its_game_fails_to_check_its_data_files(install, switch_on):
    install(WINK)
    cabinet = switch_on()
    cabinet.start("wink")
    recorded = cabinet.supervisor.scene.match.replay().to_bytes()
    with pytest.raises(BadInput, match="wink cannot check its data files: ZeroDivisionError"):
        read_replay(recorded, {"wink": WINK._replace(fingerprint=lambda options: 1 // 0)})


def test_a_finale_without_end_does_not_hold_the_cabinet(install, switch_on):
    endless = SimpleNamespace(ticks=10**9, step=Cues, draw=lambda screen: None)
    install(WINK._replace(finale=lambda rules: endless, verdict=lambda rules: Verdict(1)))
    cabinet = switch_on()
    cabinet.start("wink")
    cabinet.press("a")
    assert cabinet.scene == "thanks"
    assert cabinet.wait_for_target("start") < 15 * 60


def test_targets_that_raise_as_a_script_looks_are_a_fault_of_their_game(install, switch_on):
    install(buggy("targets", ticks=0))
    cabinet = switch_on().set(free_play=False)
    cabinet.tap("coin", "start")
    assert cabinet.scene == "play"
    seen = cabinet.look()
    cabinet.wait(1)
    assert (seen["scene"], list(seen["targets"]), cabinet["credits"]) == ("attract", ["start"], 1)


@pytest.mark.parametrize("place", ["bot.move", "view.draw_preview"])
def test_a_demo_that_raises_is_not_shown_again_and_the_game_stays_on(install, switch_on, capsys, place):
    install(LOGIC, buggy(place))
    cabinet = switch_on()
    for _ in range(MAX_FAULTS_IN_A_ROW + 1):
        cabinet.press("start" if cabinet.scene == "attract" else "b")
        run_drawn(cabinet, 25)
    assert "ZeroDivisionError: planted" in reproduced(cabinet, capsys)
    cabinet.wait_for("attract")
    cabinet.start("wink")


def test_an_outro_that_raises_loses_no_score(install, switch_on, capsys):
    install(buggy("view.outro"))
    cabinet = switch_on()
    cabinet.start("wink")
    while not cabinet["state"]["awake"]:
        cabinet.wait(1)
    cabinet.press("a")
    run_drawn(cabinet, 2)
    assert cabinet.scene == "attract"
    assert len(cabinet.store.scores.top("wink", "wink")) == 1
    assert reproduced(cabinet, capsys).startswith("Reproduced")


@pytest.mark.parametrize("part", ["rules", "view", "draw_lesson", "prepare"])
def test_a_game_that_cannot_even_begin_costs_nobody_a_credit(install, switch_on, part):
    install(WINK._replace(**{part: lambda *_: 1 // 0}))
    cabinet = switch_on().set(free_play=False)
    cabinet.press("coin")
    cabinet.hold("start")
    run_drawn(cabinet, 8)
    assert cabinet.scene != "play"
    assert cabinet["credits"] == 1
    assert any((cabinet.store.folder / "crashes").iterdir())


@pytest.mark.parametrize("part", ["board", "players"])
def test_a_game_that_fails_on_one_choice_of_options_is_caught_in_its_intro(install, switch_on, part):
    def fails_when_hard(options):
        return getattr(WINK, part)(options) if not options["wink.hard"] else 1 // 0

    install(WINK._replace(options=(Option("wink.hard", False, player=True),), **{part: fails_when_hard}))
    cabinet = switch_on()
    cabinet.tap("start", "up", "right", "start")
    assert cabinet.status()["scene"] != "play"
    assert any((cabinet.store.folder / "crashes").iterdir())


def test_a_board_that_its_game_cannot_word_is_shown_by_its_name(install, switch_on):
    install(WINK._replace(board=lambda options: "oddly", board_title=lambda texts, board: 1 // 0))
    cabinet = switch_on()
    cabinet.start("wink")
    cabinet.wait_for("leaderboard")
    assert "oddly" in cabinet.look()["texts"]


def test_a_fault_in_one_games_warm_up_disturbs_nobody(install, switch_on):
    install(LOGIC, WINK._replace(warm_up=lambda screen: 1 // 0))
    cabinet = switch_on()
    cabinet.open_intro("logic")
    cabinet.wait(600)
    assert cabinet.scene == "intro"
    assert "Wink" in Operator(cabinet).enter("status").sees()


def test_a_game_that_keeps_failing_is_switched_off_and_the_last_one_puts_the_cabinet_out_of_order(install, switch_on):
    install(buggy("view.draw"))
    cabinet = switch_on()
    for _ in range(MAX_FAULTS_IN_A_ROW):
        cabinet.start("wink")
        run_drawn(cabinet, 25)
    assert cabinet.status()["scene"] == "out_of_order"
    cabinet.press("service")
    assert cabinet.scene == "service"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (GameSource("wink", lambda: __import__("no_such_library")), "No module named 'no_such_library'"),
        (GameSource("wink", lambda: exit(3)), "SystemExit"),
        (GameSource("wink", lambda: "a game"), "it is a str, not a Game"),
        (GameSource("wink", lambda: WINK), "no text for wink.title, wink.tagline"),
        (source_of(WINK._replace(colour="purple")), "colour"),
        (source_of(WINK._replace(options=(Option("volume", 1),))), "option named 'volume'"),
        (source_of(WINK._replace(options=(Option("wink.hard", 7, most=3),))), "wink.hard cannot be"),
        (source_of(WINK._replace(board=lambda options: 1 // 0)), "ZeroDivisionError"),
        (GameSource("wink", lambda: WINK._replace(id="logic")), "another game has the id 'logic'"),
        (source_of(WINK._replace(modes=())), "its modes must be"),
        (source_of(WINK._replace(modes=("classic", "hard"))), "its modes must be"),
        (source_of(WINK._replace(modes=(CLASSIC, Mode("hard")))), "needs an option wink.mode"),
    ],
    ids=range(12),
)
def test_a_game_that_cannot_be_loaded_is_left_out_and_named(install, switch_on, capsys, source, cause):
    install(LOGIC, source)
    cabinet = switch_on()
    assert list(cabinet.catalogue) == ["logic"]
    cabinet.start("logic")
    assert "Left out: wink" in (said := alerts(cabinet, capsys))
    assert cause in said


def test_a_typo_in_a_games_sprites_leaves_that_game_out(install, switch_on, capsys, tmp_path):
    assets = shutil.copytree(WINK_ASSETS, tmp_path / "wink")
    (assets / "sprites").mkdir()
    (assets / "sprites" / "wink.txt").write_text("@ bell\nyy\nyZ\n")
    install(LOGIC, GameSource("wink", lambda: WINK, assets))
    cabinet = switch_on()
    assert list(cabinet.catalogue) == ["logic"]
    assert "sprites/wink.txt line 3" in alerts(cabinet, capsys)


def test_a_cabinet_without_the_game_that_shows_photos_still_runs_events(install, switch_on, capsys, tmp_path):
    install(LOGIC, MAZE)
    operator = Operator(cabinet := switch_on())
    operator.enter("events", "new_event").key("ok")
    operator.choose("start_event").tap("a")
    assert cabinet.store.events.running
    cabinet.start("logic")
    assert main(["deck", "import", str(tmp_path), "--name", "x", "--data", str(cabinet.store.folder)]) == 2
    assert "no game that shows photos" in capsys.readouterr().err


def test_with_no_game_at_all_the_menu_still_opens(install, switch_on):
    install()
    cabinet = switch_on()
    assert cabinet.status()["scene"] == "out_of_order"
    assert "Books" in Operator(cabinet).enter().sees()


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("rude_names.txt", lambda data: data + "\nžaba\n".encode("cp1250")),
        ("sprites/owl.txt", lambda data: data.replace(b"@ owl\n", b"@ owl\nZ\n")),
        ("sprites/controls.txt", lambda data: b"\xff" + data),
        ("texts/en.toml", lambda data: data + b'\n"'),
        ("font/plain.txt", lambda data: data + b"\xe8\n"),
    ],
)
def test_a_spoilt_file_of_the_cabinets_own_is_named_and_a_game_is_still_signed(
    extra_assets, switch_on, capsys, name, spoil
):
    extra_assets(name, spoil(asset_path(name).read_bytes()))
    cabinet = switch_on().set(matching__deck="2x2")
    assert cabinet.play("matching") > 0
    cabinet.wait_for("name")
    cabinet.status()
    assert cabinet.store.scores.is_rude("FUCK")
    assert name in alerts(cabinet, capsys)
