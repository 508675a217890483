"""The manual names only files that exist, and the code names only pages that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDERS = ".ci|benchmarks|docs|js|notebooks|projects|spider_widget|tests|tuning|website"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_and_modules_in_a_page_exist(page):
    text = page.read_text(encoding="utf-8")
    paths = re.findall(rf"(?<![\w/.-])(?:{FOLDERS})/[\w./-]*(?<!\.)", text)
    modules = [name.replace(".", "/") for name in re.findall(rf"-m ((?:{FOLDERS})\.[\w.]+)", text)]
    paths += [f"{module}.py" for module in modules]
    in_the_site = "notebooks/index.html"
    assert [path for path in paths if not (ROOT / path).exists() and path != in_the_site] == []


def test_the_pages_that_the_code_names_exist():
    sources = [
        path
        for folder in ("spider_widget", "tuning", "website", "projects", "benchmarks")
        for path in (ROOT / folder).rglob("*.py")
    ]
    named = {
        page
        for source in sources
        for page in re.findall(r"docs/\w+\.md", source.read_text(encoding="utf-8"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
