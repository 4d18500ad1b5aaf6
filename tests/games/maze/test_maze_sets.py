import shutil

import pytest
from pygame import Surface

from cabinet.asset_files import use_pack_folders
from cabinet.errors import BadInput
from cabinet.games.maze.game import GAME
from cabinet.games.maze.maze_sets import BUILT_IN_FOLDER, maze_faults, maze_set
from cabinet.games.maze.options import SET
from cabinet.replay.file import read_replay
from cabinet.replay.match import Match
from cabinet.texts import Texts
from cabinet.ui.screen import Screen
from tests.games.maze.bot_trials import new_game, options_for

POND, CAVERN = BUILT_IN_FOLDER / "2-pond.txt", BUILT_IN_FOLDER / "4-cavern.txt"
HARBOUR = options_for(set="old-harbour")


@pytest.fixture
def install(tmp_path):
    """Gives a function that puts a pack with these mazes in the place of any earlier one."""

    def with_mazes(*texts):
        folder = tmp_path / "old-harbour" / "mazes"
        use_pack_folders([])
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for number, text in enumerate(texts, 1):
            (folder / f"{number:02}.TXT").write_text(text)
        use_pack_folders([folder.parent])

    yield with_mazes
    use_pack_folders([])


def test_a_packs_mazes_can_be_chosen_while_the_pack_is_there(install):
    install(CAVERN.read_text(), POND.read_text())
    assert SET.all_choices == ("builtin", "old-harbour")
    game = new_game(set="old-harbour")
    assert [game.new_level(number).plan.theme for number in (1, 2, 3)] == ["crystal", "pond", "crystal"]
    use_pack_folders([])
    assert SET.all_choices == ("builtin",)
    assert game.new_level(2).plan.theme == "pond"
    assert (new_game(set="old-harbour").level.plan.theme, GAME.board(HARBOUR)) == ("hedge", "house")


def test_a_set_has_its_own_board_and_other_mazes_start_another(install):
    boards = []
    for text in (POND.read_text(), "; Redecorated.\n" + POND.read_text().replace("theme: pond", "theme: brick")):
        install(text)
        boards.append(GAME.board(HARBOUR))
    install(CAVERN.read_text())
    assert "house" != boards[0] == boards[1] != GAME.board(HARBOUR)
    assert GAME.board(options_for()) == "house"
    assert GAME.board_title(Texts(), GAME.board({**HARBOUR, "maze.lives": 5})) == "old-harbour, lives: 5"


def test_a_replay_is_refused_once_its_mazes_have_changed_or_gone(install):
    install(POND.read_text())
    saved = Match(GAME, HARBOUR, Screen(Surface((320, 240)), Texts())).begin(1).replay().to_bytes()
    assert read_replay(saved, {"maze": GAME}).options["maze.set"] == "old-harbour"
    for change in (lambda: install(CAVERN.read_text()), lambda: use_pack_folders([])):
        change()
        with pytest.raises(BadInput):
            read_replay(saved, {"maze": GAME})


def test_a_broken_maze_is_left_out_and_named(install):
    install(POND.read_text().replace("format: 1", "format: 9"), CAVERN.read_text())
    assert [plan.theme for plan in maze_set("old-harbour").plans] == ["crystal"]
    (fault,) = maze_faults()
    assert fault.startswith("old-harbour/mazes/01.TXT, line 2: ")
    install("no maze at all")
    assert (SET.all_choices, len(maze_faults())) == (("builtin",), 1)


def test_a_set_holds_at_most_32_mazes(install):
    install(*[POND.read_text()] * 33)
    assert len(maze_set("old-harbour").plans) == 32
    assert maze_faults() == ["old-harbour/mazes/33.TXT: a set has at most 32 mazes"]
