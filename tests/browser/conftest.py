"""One real JupyterLab, one Chromium and one kernel serve all the browser tests."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser.lab import WINDOW, Notebook, jupyterlab

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ADVICE = (
    "the browser tests need Chromium or Chrome on the PATH: "
    "try `apt install chromium`, or link your browser there as `chromium`"
)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def open_notebook(chromium, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as address:
        context = chromium.new_context(
            viewport=WINDOW, has_touch=True, permissions=["clipboard-read", "clipboard-write"]
        )
        yield Notebook(context.new_page(), address)
        context.close()


@pytest.fixture
def notebook(open_notebook):
    """An empty notebook, light and with reduced motion. An error on the page fails the test."""
    open_notebook.reset()
    yield open_notebook
    # anywidget raises this on a loaded machine; the widgets have to work in spite of it.
    assert [error for error in open_notebook.errors if "Failed to initialize" not in error] == []
