import re
from pathlib import Path

import pytest

from cabinet.settings import groups
from tests.installed import GAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("seeds/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_is_there(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_architecture_page_has_one_row_for_each_folder():
    rows = re.findall(r"(?m)^\|[^|]*", (ROOT / "docs/architecture.md").read_text())
    folders = [f"`cabinet/{path.parent.name}/`" for path in ROOT.glob("cabinet/*/__init__.py")]
    assert {folder: "".join(rows).count(folder) for folder in folders} == dict.fromkeys(folders, 1)


def test_the_manual_names_every_setting():
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    assert [option.key for group in groups(GAMES) for option in group.options if f"`{option.key}`" not in manual] == []
