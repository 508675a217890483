"""One real JupyterLab, one Chromium and one kernel serve all the browser tests."""

import pytest

from browser.lab import WINDOW, Notebook, jupyter
from browser.servers import launch_chromium


@pytest.fixture(scope="package")
def open_notebook(tmp_path_factory):
    with launch_chromium() as chromium, jupyter(tmp_path_factory.mktemp("lab")) as address:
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
    assert open_notebook.errors == []


@pytest.fixture
def show(notebook):
    """Runs a cell in a window of some size, with the file browser open."""

    def run(code, window):
        notebook.page.set_viewport_size(window)
        notebook.page.evaluate("window.jupyterapp.shell.expandLeft()")
        return notebook.run(code)

    yield run
    notebook.page.evaluate("window.jupyterapp.shell.collapseLeft()")
