import pytest

from cabinet import asset_files
from cabinet.errors import BadInput

SHEET = "@ dot\n# ľadový\nr\n"


@pytest.fixture
def saved_as(tmp_path):
    def saved_as(encoding):
        (tmp_path / "sheet.txt").write_text(SHEET, encoding, newline="\r\n")
        return asset_files.read_text(tmp_path / "sheet.txt", "sheet.txt")

    return saved_as


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_asset_reads_the_same_in_any_unicode_that_an_editor_saves(saved_as, encoding):
    assert saved_as(encoding) == SHEET


def test_an_asset_in_an_old_code_page_is_refused_with_its_line(saved_as):
    with pytest.raises(BadInput, match=r"sheet\.txt line 2: this is not UTF-8"):
        saved_as("cp1250")
