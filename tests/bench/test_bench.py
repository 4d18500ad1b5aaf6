"""The shape of `cabinet bench` and its arithmetic. Nothing here depends on how long anything takes."""

import importlib.util
import json
import sys

import pytest

from cabinet.cli import bench
from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.scenes.scene import SceneId
from cabinet.store.store import Store
from cabinet.tools.bench import presenting, response, suite, ticks, tours
from cabinet.tools.bench.first_score import libraries_among
from cabinet.tools.bench.rows import Row, minimum_of
from cabinet.tools.bench.subprocess_runner import SubprocessRunner
from cabinet.tools.bench.timed_cabinet import IN_PLAY, MAZE_IN_FULL_PLAY, TimedCabinet
from cabinet.tools.bench.toured_cabinet import TouredCabinet
from hardware.display import framebuffer
from hardware.display.fbdev import FbdevDisplay
from tests.installed import GAMES

SHORT = suite.Plan("hurry", "every_mode", "hurry", tour_runs=1, max_starts=1, stored_plays=300, presented_frames=2)
GOALS = {
    "first_picture_ms": 1.2,
    "start_ms": 2.5,
    "stored_plays_ms": 1.1,
    "maze_tick_ms": 6,
    "maze_for_two_tick_ms": 10,
    "slowest_play_tick_ms": 30,
    "slowest_tick_ms": 150,
    "memory_mb": 1.8,
    "input_ticks": 1,
    "present_headless_ms": 1,
}


@pytest.fixture
def wiring(tmp_path):
    def wiring(text):
        (tmp_path / "wiring.toml").write_text(text)
        return tmp_path / "wiring.toml"

    return wiring


def run_of(costs_ms, bare_ms=(1,), places=((0, "attract"),)):
    return {"ticks": [ms * 10**6 for ms in costs_ms], "bare": [ms * 10**6 for ms in bare_ms], "places": places}


@pytest.mark.long
def test_every_goal_is_reported_and_the_real_books_and_pins_are_left_alone(wiring, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(bench, "PLAN", SHORT)
    config = wiring('[gpio]\nchip = "no such chip"\n[display]\nkind = "headless"\n')
    assert main(["bench", "--json", "--data", str(tmp_path / "books"), "--config", str(config)]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert {row["name"]: row["goal"] for row in rows} == GOALS
    for row in rows:
        assert list(row) == ["name", "value", "baseline", "ratio", "goal"]
        assert row["value"] > 0
        assert row["ratio"] == pytest.approx(row["value"] / row["baseline"], rel=1e-4)
    assert next(row["value"] for row in rows if row["name"] == "input_ticks") == 1
    assert not (tmp_path / "books").exists()


def test_a_goal_is_met_up_to_its_ratio_and_a_miss_is_said_plainly():
    assert "  met\n" in bench.describe(Row("start_ms", 150, 100, 1.5, "how"))
    assert bench.describe(Row("start_ms", 151, 100, 1.5, "how")).split() == [
        *("start_ms", "151", "100", "1.51", "1.5", "MISSED", "how")
    ]


def test_a_tick_is_slow_only_if_it_is_slow_in_every_run():
    assert minimum_of([[1, 90, 7], [80, 2, 8], [3, 3, 9]]) == [1, 2, 7]
    places = ((0, "play logic"), (2, "attract"))
    timing = ticks.combine([run_of([1, 90, 7], [2, 9, 2], places), run_of([80, 2, 8], [9, 2, 3], places)])
    in_play, anywhere = ticks.slowest_rows(timing)
    assert (in_play.value, anywhere.value, anywhere.baseline, anywhere.ratio) == (2, 7, 2, 3.5)
    assert "7.00 at tick 3 in attract" in anywhere.note


def test_the_maze_figure_leaves_out_the_pauses():
    places = ((0, "play maze"), (1, MAZE_IN_FULL_PLAY), (3, "play maze"))
    assert [row.value for row in ticks.maze_rows(ticks.combine([run_of([1, 4, 6, 1], places=places)]))] == [5]


@pytest.mark.parametrize("other", [run_of([1]), run_of([1, 1], places=((0, "select"),))])
def test_runs_that_differ_are_not_compared(other):
    with pytest.raises(BadInput, match="not identical"):
        ticks.combine([run_of([1, 1]), other])


@pytest.mark.parametrize(("spent", "rounds"), [([300], 5), ([30, 32, 44.9, 45], 8), ([1] * 99, 25)])
def test_starts_are_repeated_for_the_time_that_is_left(spent, rounds):
    assert len(list(suite.Plan().start_rounds(iter(spent).__next__))) == rounds


def test_the_bare_start_gets_only_third_party_packages():
    assert libraries_among(["json.decoder", "cabinet.app.loop", "hardware", "pygame.rect", "no_such_thing"]) == [
        "pygame.rect"
    ]


def test_the_bare_start_leaves_out_a_module_that_no_import_statement_can_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "_sysconfigdata__linux_aarch64-linux-gnu", json)
    assert libraries_among(["_sysconfigdata__linux_aarch64-linux-gnu"]) == []


def test_the_bare_start_leaves_out_a_module_that_was_put_off_and_never_used(tmp_path, monkeypatch):
    (tmp_path / "heavy.py").touch()
    spec = importlib.util.spec_from_file_location("heavy", tmp_path / "heavy.py")
    monkeypatch.setitem(sys.modules, "heavy", importlib.util.module_from_spec(spec))
    assert libraries_among(["heavy"]) == ["heavy"]
    importlib.util.LazyLoader(spec.loader).exec_module(sys.modules["heavy"])
    assert libraries_among(["heavy"]) == []


def test_a_switch_that_changes_nothing_is_not_taken_for_an_answer(tmp_path):
    assert response.ticks_to_show(tmp_path, response.Case(("start",), "shutdown")) > response.MAX_TICKS


def test_a_touch_shows_on_the_next_tick(tmp_path):
    assert response.ticks_to_show(tmp_path, response.CASES["Logic by touch"]) == 1


def test_a_measurement_that_fails_is_one_line(tmp_path):
    with pytest.raises(BadInput, match=r"^a measurement failed: ZeroDivisionError: division by zero$"):
        SubprocessRunner(tmp_path).run("1 / 0")


def test_a_running_cabinet_keeps_its_display(tmp_path, wiring, monkeypatch, capsys):
    def presenting_alone(plan, config, in_use):
        return [presenting.present_row(None, config, 1, in_use)]

    monkeypatch.setattr(bench, "measure_all", presenting_alone)
    config = wiring(f'[display]\nkind = "fbdev"\ndevice = "{tmp_path}/fb"\n')
    with Store(tmp_path / "data", GAMES, threaded=False):
        assert main(["bench", "--data", str(tmp_path / "data"), "--config", str(config)]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "present_headless_ms" in said
    assert "a running cabinet has the display" in said


def test_a_display_that_will_not_open_is_named_and_headless_stands_in(tmp_path, wiring):
    config = wiring(f'[display]\nkind = "fbdev"\ndevice = "{tmp_path}/fb"\n')
    row = presenting.present_row(SubprocessRunner(tmp_path), config, 1, in_use=False)
    assert row.name == "present_headless_ms"
    assert f"{tmp_path}/fb" in row.note


def test_presenting_on_a_framebuffer_really_writes_to_it(tmp_path, monkeypatch):
    monkeypatch.setattr(framebuffer, "DESCRIPTIONS", tmp_path / "sys")
    monkeypatch.setattr(FbdevDisplay, "listen_to_keys", lambda display: None)
    (tmp_path / "sys/fb1").mkdir(parents=True)
    for name, value in {"virtual_size": "800,480", "bits_per_pixel": 16, "stride": 1600}.items():
        (tmp_path / "sys/fb1" / name).write_text(f"{value}\n")
    (tmp_path / "fb1").touch()
    assert presenting.measure("fbdev", str(tmp_path / "fb1"), "2")["canvas"] == "400x240"
    assert any((tmp_path / "fb1").read_bytes())


@pytest.mark.long
def test_the_evening_passes_every_scene_and_a_change_of_level(tmp_path):
    scenes, levels = set(), set()

    class Watched(TouredCabinet):
        def tick_and_draw(self):
            super().tick_and_draw()
            scenes.add(self.showing)
            if self.showing is SceneId.PLAY and self.ticks % 30 == 0:
                levels.add(self.supervisor.status()["state"].get("level"))

    with Watched(tmp_path) as cabinet:
        tours.evening(cabinet)
        assert cabinet.store.books.lifetime.paid_plays == 3
        assert cabinet.store.books.lifetime.test_coins == 1
    assert scenes == set(SceneId) - {SceneId.SETUP}
    assert {1, 2} <= levels


@pytest.mark.long
def test_every_other_mode_is_timed_to_the_end_of_its_finale(tmp_path, monkeypatch):
    monkeypatch.setattr(tours, "_MODE_TICKS", 10)
    with TimedCabinet(tmp_path) as cabinet:
        tours.every_mode(cabinet)
    in_play = {place for _, place in cabinet.places if place.startswith(IN_PLAY)}
    modes = [f"{IN_PLAY}{game.id} {mode.id}" for game in cabinet.catalogue.values() for mode in game.modes[1:]]
    assert in_play >= {*modes, *(f"{mode}, in the finale" for mode in modes)}
