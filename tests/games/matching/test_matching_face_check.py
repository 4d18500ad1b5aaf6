import pytest

from cabinet.asset_files import find_asset
from cabinet.errors import BadInput
from tests.games.matching.player import GAME

SHEET = "sprites/matching_faces.txt"
TWO_FACES = "@ dot\nr\n@ dash\nrr\n"
check = GAME.pack_checks[SHEET]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "from 2 to 128 faces, and it has 0"),
        ("".join(f"@ {number}\nr\n" for number in range(129)), "it has 129"),
        (TWO_FACES + "@ long\n" + "r" * 33, "'long' has more than 32 pixels"),
        (TWO_FACES + "@ ghost\n..\n..", "'ghost' is empty"),
        (TWO_FACES + "@ copy\n...\n.rr\n...", "'dash' and 'copy' look the same"),
        (TWO_FACES + "@ typo\nrx", "line 6"),
    ],
    ids=["empty", "too many", "too large", "invisible", "alike", "typo"],
)
def test_a_packs_faces_are_refused_with_the_cause(sheet, cause):
    with pytest.raises(BadInput, match=f"{SHEET}.*{cause}"):
        check(sheet.encode(), SHEET)


def test_the_built_in_sheet_passes_and_so_does_a_small_one_saved_by_notepad():
    assert check(find_asset(*SHEET.split("/")).read_bytes(), SHEET) is None
    assert check(TWO_FACES.replace("\n", "\r\n").encode("utf-8-sig"), SHEET) is None
