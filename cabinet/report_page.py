"""Builds a printable, self-contained HTML page from a few kinds of block, for statements and events' reports.

Every function escapes the plain strings that it is given, and returns `Html`, which the others take as it is.
"""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import count
from math import ceil
from typing import NamedTuple

_STYLE = """
@page { size: A4; margin: 14mm }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { margin: 0 auto; padding: 24px; max-width: 780px; color: #1d1b33; background: #fff;
  font: 14px/1.35 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
header { border-bottom: 3px solid #3d3a8c; padding-bottom: 10px }
header p, footer, .figure span, th { color: #5b5875 }
header p { margin: 2px 0 0 }
h1 { margin: 0; font-size: 28px }
h2 { margin: 0 0 6px; font-size: 12px; letter-spacing: .08em; text-transform: uppercase; color: #3d3a8c }
section { margin-top: 22px; break-inside: avoid }
.row { display: flex; flex-wrap: wrap; gap: 0 28px }
.row > * { flex: 1 1 280px }
.figures { display: flex; flex-wrap: wrap; gap: 10px; margin-top: 18px }
.figure { flex: 1 1 140px; padding: 10px 14px; border-radius: 6px; background: #f0eff9 }
.figure:first-child { background: #ffe9a8 }
.figure b { display: block; font-size: 24px }
table { width: 100%; border-collapse: collapse }
th { font-size: 12px; font-weight: 500; text-align: left }
th, td { padding: 4px 0; border-bottom: 1px solid #dddbea }
th + th, td + td { padding-left: 12px; text-align: right; white-space: nowrap }
table.words th + th, table.words td + td { text-align: left; white-space: normal }
svg { display: block; width: 100%; font-size: 11px; fill: #5b5875 }
svg line { stroke: #dddbea }
svg rect { fill: #5753b5 }
svg rect.marked { fill: #e8a712 }
.legend { margin: 4px 0 0; font-size: 11px; text-align: right; color: #5b5875 }
.legend::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 5px; background: #e8a712 }
footer { margin-top: 26px; font-size: 11px }
@media print { body { padding: 0; max-width: none; font-size: 13px } }
"""
_CHART_WIDTH, _PLOT_LEFT, _PLOT_TOP, _PLOT_HEIGHT = 730, 72, 10, 150
_MAX_BAR_WIDTH = 48
_LETTER_WIDTH = 7


class Html(str):
    """Text that is markup already."""


class Bar(NamedTuple):
    label: str  # under the bar, where there is room
    value: int
    tip: str  # shown when the pointer is on it
    marked: bool = False  # drawn in the second colour


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """Make an element. In an attribute's name, `_` stands for `-` and is dropped at the end: `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    inner = "".join(child if isinstance(child, Html) else escape(str(child)) for child in children)
    return Html(f"<{name}{written}>{inner}</{name}>")


def page(language: str, title: str, subtitle: str, blocks: Iterable[Html], footer: str) -> str:
    """Make the whole document. It loads nothing and runs nothing."""
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', f'{title} · {subtitle}')}<style>{_STYLE}</style>"
    )
    body = tag("body", tag("header", tag("h1", title), tag("p", subtitle)), *blocks, tag("footer", footer))
    return f"<!DOCTYPE html>\n{tag('html', tag('head', Html(head)), body, lang=language)}\n"


def section(heading: str, *blocks: Html) -> Html:
    return tag("section", tag("h2", heading), *blocks)


def side_by_side(*sections: Html) -> Html:
    return tag("div", *sections, class_="row")


def figures(labelled: Iterable[tuple[str, str]]) -> Html:
    """Make a row of large figures from labels and values. The first stands out."""
    boxes = (tag("div", tag("span", label), tag("b", value), class_="figure") for label, value in labelled)
    return tag("div", *boxes, class_="figures")


def table(rows: Iterable[Sequence[object]], headings: Sequence[str] = (), *, words: bool = False) -> Html:
    """Make a table. All columns but the first are set to the right, as figures, unless `words` is true."""
    head = [tag("tr", *(tag("th", heading) for heading in headings))] if headings else []
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", *head, *body, class_="words" if words else "numbers")


def legend(words: str) -> Html:
    """Say what a chart's marked bars are."""
    return tag("p", words, class_="legend")


def bar_chart(bars: Sequence[Bar], word: Callable[[int], str] = str) -> Html:
    """Draw bars against a scale, whose marks `word` writes."""
    highest, bottom = max((bar.value for bar in bars), default=0), _PLOT_TOP + _PLOT_HEIGHT
    step = next(base * 10**power for power in count() for base in (1, 2, 5) if 5 * base * 10**power >= highest)
    top = max(step, -(-highest // step) * step)
    shapes = []
    for mark in range(0, top + 1, step):
        y = bottom - _PLOT_HEIGHT * mark // top
        shapes.append(tag("line", x1=_PLOT_LEFT, x2=_CHART_WIDTH, y1=y, y2=y))
        shapes.append(tag("text", word(mark), x=_PLOT_LEFT - 6, y=y + 4, text_anchor="end"))
    pitch = (_CHART_WIDTH - _PLOT_LEFT) / max(1, len(bars))
    width = min(_MAX_BAR_WIDTH, pitch * 0.75)
    label_every = ceil((max((len(bar.label) for bar in bars), default=0) + 1) * _LETTER_WIDTH / pitch)
    for place, bar in enumerate(bars):
        middle, height = _PLOT_LEFT + (place + 0.5) * pitch, _PLOT_HEIGHT * bar.value / top
        box = {"x": middle - width / 2, "y": bottom - height, "width": width, "height": height}
        sides = {name: round(length, 1) for name, length in box.items()}
        shapes.append(tag("rect", tag("title", bar.tip), class_="marked" if bar.marked else "plain", **sides))
        if place % label_every == label_every // 2:
            shapes.append(tag("text", bar.label, x=round(middle), y=bottom + 15, text_anchor="middle"))
    return tag("svg", *shapes, viewBox=f"0 0 {_CHART_WIDTH} {bottom + 20}", role="img")
