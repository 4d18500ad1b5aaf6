import pytest

from cabinet.errors import BadInput
from cabinet.games.dice import Dice
from cabinet.games.maze.drawing import walls
from cabinet.games.maze.floor_plan import THEMES
from cabinet.games.maze.maze_file import parse_maze, read_maze
from cabinet.games.maze.maze_sets import BUILT_IN_FOLDER, maze_faults, maze_set
from tests.games.maze.bot_trials import RandomStick
from tests.games.maze.staging import HEDGES, level

TEXT = (BUILT_IN_FOLDER / "1-hedges.txt").read_text()
HEAD_LINES = 4


def edited(*changes):
    """Each change is x, y and the signs to write there."""
    lines = TEXT.splitlines()
    for x, y, signs in changes:
        row = lines[HEAD_LINES + y]
        lines[HEAD_LINES + y] = row[:x] + signs + row[x + len(signs) :]
    return "\n".join(lines)


def test_every_maze_has_240_dots_four_pills_and_every_theme_is_used():
    plans = maze_set().plans
    assert maze_faults() == []
    assert {(plan.dots.bit_count(), plan.pills.bit_count()) for plan in plans} == {(240, 4)}
    assert {plan.theme for plan in plans} == set(THEMES) == set(walls.THEMES)


BROKEN = [
    (edited((2, 1, " ")), "line 5: the maze has 239 dots"),
    (edited((1, 3, " ")), "line 5: the maze has 3 pills"),
    (edited((26, 3, "."), (2, 1, "o")), "line 8, column 2: a second pill in this quarter"),
    (edited((5, 1, "x")), "line 6, column 6: 'x' is not a sign"),
    (edited((27, 2, "##")), "line 7: this row has 29 tiles"),
    (edited((0, 1, ".")), "line 6, column 1: the edge must be wall"),
    (edited((3, 1, "#")), "line 6, column 3: a dead end"),
    (edited((1, 9, "  "), (1, 10, "  ")), "line 14, column 2: this cannot be reached"),
    (edited((13, 22, "  ")), "the player's start must be marked once"),
    (edited((2, 28, "F")), "line 33, column 3: the fruit's place must be marked once"),
    (edited((12, 13, "#")), "line 18: the pen must be"),
    (edited((13, 10, "##")), "line 15, column 14: the pen's door must open"),
    (edited((27, 13, "#")), "line 18, column 1: the tunnel must be one row"),
    (edited((2, 12, " ")), "line 17, column 3: the tunnel must have wall above"),
    (edited((4, 13, "#")), "line 18, column 5: the tunnel ends in a wall"),
    (edited((1, 1, ":")), "line 6, column 2: a junction with no way up needs"),
    (edited((9, 4, ":"), (18, 4, ":")), "line 6, column 10: a hiding place"),
    (TEXT + "#" * 28, "line 35: one row too many"),
    (TEXT.rstrip().rsplit("\n", 1)[0], "line 33: the maze ends after 29 rows"),
    (TEXT.replace("format: 1", "format: 2"), "line 2: format cannot be '2'"),
    (TEXT.replace("theme: hedge", "theme: lava"), "line 3: theme cannot be 'lava': it must be hedge or"),
    (TEXT.replace("theme:", "them:"), "line 3: 'them' is no setting"),
    (TEXT.replace("format: 1", ""), 'a line such as "format: 1"'),
    ("", "line 1: the maze ends after 0 rows"),
]


@pytest.mark.parametrize(("text", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_maze_is_refused_with_its_line_and_the_cause(text, message):
    with pytest.raises(BadInput, match=r"^mine\.txt, line \d+") as refusal:
        parse_maze(text.encode(), "mine.txt")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.swapcase().encode(),
        TEXT.replace("\n", " \t\n\n").encode(),
        ("; Bludisko pre Ľubu\n" + TEXT).encode("cp1250"),
    ],
    ids=["BOM and CRLF", "UTF-16", "other case", "loose spaces", "a comment in a Windows code page"],
)
def test_a_maze_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "mine.txt").write_bytes(data)
    assert read_maze(tmp_path / "mine.txt") == HEDGES


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "huge.txt").write_text(TEXT + ";" * 20_000)
    with pytest.raises(BadInput, match="at most 16384 bytes"):
        read_maze(tmp_path / "huge.txt")


def test_a_scribbled_maze_is_refused_in_one_line_or_can_be_played():
    dice, played, refusals = Dice(1), 0, []
    for trial in range(1500):
        signs = list(TEXT)
        for _ in range(1 + dice.below(3)):
            signs[dice.below(len(signs))] = dice.pick("####....    oTPF^:-=\n;é\0")
        try:
            plan = parse_maze("".join(signs).encode(), "mine.txt")
        except BadInput as refusal:
            refusals.append(str(refusal))
            continue
        if plan != HEDGES:
            played += 1
            playing, stick = level(3, dice.pick(("house", "arcade")), plan), RandomStick(trial)
            for _ in range(400):
                playing.step(stick.move())
    assert played > 0
    assert all(text.startswith("mine.txt, line ") and "\n" not in text for text in refusals)
