"""Ways to spoil a good input: as bytes, as lines of text, or as the values of a document that stays well formed."""

import re

ODD_WORDS = (
    *(b"", b"0", b"-1", b"1e999", b"nan", b"0x", b"9" * 19, b"9" * 5000, b"true", b"null", b"none", b"1979-05-27"),
    *(b"[]", b"{}", b"[[]]", b'""', b'"', b"'''", b"[" * 900, b"{a=" * 300, b"a." * 400, b" " * 900, b"{ pin = 6 }"),
    *(b"\0", b"\r", b"\n", b"\t", b"\x0b", b"\xff\xfe", b"\xef\xbb\xbf", b"\xed\xa0\x80", b"\\ud800", b"\\u0000"),
    *(word.encode() for word in ("İ", "ß", "²", "٣", "\u2028", "\u00a0", "{0}", "%s", "🦉")),
)
ODD_VALUES = (
    *(None, True, False, 0, -1, 1, 2, 5, 255, 4096, 10**6, 2**31, 2**55, 2**63 - 1, -(2**63), 10**400),
    *(0.5, float("inf"), float("nan"), "", " ", "0", "\0", "\ud800", "a\nb", "{x}", "W" * 5000, "maze", "draw"),
    *([], {}, [[]], [None], [1, 2, 3, 4], ["x"], {"x": 1}),
)
ODD_IN_QUOTES = (
    *(
        b"",
        b" ",
        b"{",
        b"}",
        b"{}",
        b"{0}",
        b"{n!r}",
        b"{n:9999999}",
        b"{n.x}",
        b"%s",
        b"../..",
        b"/",
        b"[",
        b":",
        b"@",
    ),
    *(b"\\n", b"\\t", b"\\u0000", b"\\u001b", b"\\u200b", b"\\u0301", b"\\u2028", b"W" * 23, b"W" * 59, b"W" * 400),
    *(word.encode() for word in ("İ", "ß", "²", "٣", "\u00a0", "🦉", "中")),
)
_QUOTED = re.compile(rb'"([^"\n]*)"')
_WORD = re.compile(rb'"[^"\n]{0,40}"|[\w.-]+')


def spoilt(chance, data):
    for _ in range(chance.choice((1, 1, 1, 2, 3, 10))):
        data = chance.choice((_bytes, _bytes, _lines, _words, _words, _quoted))(chance, data)[: 1 << 21]
    if chance.random() < 0.03:
        return data.decode(errors="replace").encode(chance.choice(("utf-16", "utf-8-sig", "utf-32")))
    return data


def _bytes(chance, data):
    at = chance.randint(0, len(data))
    end = at + chance.choice((0, 1, 1, 1, 2, 8, 200))
    source = chance.randint(0, len(data))
    middle = chance.choice(
        (
            b"",
            chance.randbytes(end - at),
            data[source : source + end - at],
            data[at:end] * 300,
            chance.choice(ODD_WORDS),
        )
    )
    return data[:at] + middle + data[end:] * (chance.random() > 0.05)


def _lines(chance, data):
    lines = data.split(b"\n")
    one, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    match chance.randrange(4):
        case 0:
            del lines[one]
        case 1:
            lines[one:one] = [lines[other]] * chance.choice((1, 1, 600))
        case 2:
            lines[one], lines[other] = lines[other], lines[one]
        case 3:
            lines[one] = lines[one].swapcase()
    return b"\n".join(lines)


def _words(chance, data):
    words = list(_WORD.finditer(data[:20_000]))
    if not words:
        return data
    old = chance.choice(words)
    new = chance.choice((chance.choice(ODD_WORDS), chance.choice(words)[0], b"%d" % chance.randrange(40)))
    return data[: old.start()] + new + data[old.end() :]


def _quoted(chance, data):
    """Change what stands between a pair of quotes, which leaves a TOML file well formed more often than not."""
    texts = list(_QUOTED.finditer(data[:20_000]))
    if not texts:
        return _words(chance, data)
    start, end = chance.choice(texts).span(1)
    at = chance.randint(start, end)
    start, end = chance.choice(((start, end), (at, at)))
    return data[:start] + chance.choice(ODD_IN_QUOTES) + data[end:]


def with_odd_value(chance, document):
    """A copy of some JSON data with one value, at any depth, replaced or left out."""
    if not isinstance(document, dict | list) or not document or chance.random() < 0.08:
        alike = [value for value in ODD_VALUES if type(value) is type(document)]
        return chance.choice(alike if alike and chance.random() < 0.6 else ODD_VALUES)
    copy = document.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if chance.random() < 0.05:
        del copy[key]
    else:
        copy[key] = with_odd_value(chance, copy[key])
    return copy
