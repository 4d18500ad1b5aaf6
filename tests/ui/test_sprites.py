import pytest

from cabinet.asset_files import asset_folders
from cabinet.errors import BadInput
from cabinet.ui.palette import CYAN, RED
from cabinet.ui.sprites import Art, parse_sheet, sheet_fault, sprite


def test_every_sheet_of_ours_loads():
    sheets = [path.stem for folder in asset_folders("sprites") for path in folder.glob("*.txt")]
    assert len(sheets) > 3
    assert [sheet_fault(name) for name in sheets] == [None] * len(sheets)


def test_a_sheet_reads_the_same_with_crlf_and_trailing_spaces():
    assert parse_sheet("# a dot\r\n@ dot \r\n.r \r\nw.\r\n", "x") == {"dot": Art(".rw.", (2, 2))}


def test_a_swap_recolours():
    assert sprite("controls", "a").get_at((4, 0))[:3] == RED
    assert sprite("controls", "a", swap="r>c").get_at((4, 0))[:3] == CYAN


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("rr", "line 1: a sprite starts with"),
        ("@ a\nrr\nr", "line 3: this row has 1 pixels and the first has 2"),
        ("@ a\nrZr", "line 2: 'Z' is not a colour"),
        ("@ a\nr\n@ a\nr", "line 3: there is already a sprite named 'a'"),
        ("@ a\n@ b\nr", "'a' has no rows"),
        ("@ a\n" + "r" * 513, "at most 512 pixels"),
    ],
)
def test_a_broken_sheet_is_refused_with_its_line_and_cause(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        parse_sheet(text, "sheet.txt")
