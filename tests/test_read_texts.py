"""The catalogue's quick reader must agree with tomllib on everything that tomllib accepts."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.asset_files import asset_path
from cabinet.texts import read_texts

LINES = (
    *("[a]", "[a.b]", "[ c ]", "[d] # why", '["e f"]', "  [g]", "", "# x = 1", "  # indented"),
    *('x = "plain"', 'y="tight"', 'z = "a # b" # c', r'w = "one\ntwo \"2\""', "v = 'literal'", 'p.q = "dotted"'),
    *('"k k" = "quoted"', 'i = { j = "inline" }', "n = 3", 'm = """', '"""', 'u = "ľô"', 'e = ""', '  s = "in"'),
    *(r'b = "one\n\ntwo\n"', r'o = "a backslash \\n"', r"r = 'as it is \n'"),
)


def by_tomllib(toml):
    def flat(table, prefix):
        for key, value in table.items():
            yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, str(value))]

    return dict(flat(tomllib.loads(toml), ""))


def test_every_shipped_catalogue_reads_as_tomllib_reads_it():
    files = [path.read_text(encoding="utf-8") for path in asset_path("texts").rglob("*.toml")]
    assert len(files) >= 3
    assert [read_texts(toml) for toml in files] == [by_tomllib(toml) for toml in files]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(LINES), max_size=8, unique=True).map("\n".join))
def test_any_way_of_writing_toml_reads_as_tomllib_reads_it(toml):
    try:
        expected = by_tomllib(toml)
    except tomllib.TOMLDecodeError:
        return
    assert read_texts(toml) == expected


@pytest.mark.parametrize("last_line", ['x = "again"', 'y = "unclosed', "[b", "words"])
def test_a_fault_is_named_by_its_line_in_the_whole_file(last_line):
    with pytest.raises(tomllib.TOMLDecodeError, match="line 3"):
        read_texts(f'[a]\nx = "once"\n{last_line}\n')
