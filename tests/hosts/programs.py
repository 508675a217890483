"""The programs that can show a widget. Each runs the same cells and shows their outputs."""

import sys
import textwrap
from contextlib import contextmanager

import nbformat
from browser.lab import Notebook, jupyter
from browser.servers import serve

from second_environment import second_python


class JupyterLab:
    module = "jupyterlab"
    keeps_kernel_on_reload = True

    def __init__(self, page, cells):
        self.page, self.cells = page, cells

    def python(self):
        return sys.executable if self.module == "jupyterlab" else second_python()

    @contextmanager
    def open(self, folder):
        with jupyter(folder, self.module, self.python()) as address:
            self.notebook = Notebook(self.page, address)
            for cell in self.cells:
                self.notebook.run(cell)
            yield

    def darken(self):
        self.notebook.theme("Dark")

    def reload(self):
        self.notebook.reload()

    def restart(self):
        """Start a new kernel, and run the cells in it."""
        self.notebook.kernel("restart")
        self.notebook.command("notebook:run-all-cells")


class JupyterNotebook(JupyterLab):
    module = "notebook"


class Voila(JupyterLab):
    module = "voila"
    keeps_kernel_on_reload = False

    @contextmanager
    def open(self, folder):
        cells = [nbformat.v4.new_code_cell(cell) for cell in self.cells]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "test.ipynb")
        command = [self.python(), "-m", "voila", "test.ipynb", "--no-browser", "--token"]
        with serve([*command, "--Voila.ip=127.0.0.1"], folder) as (origin, token):
            self.address = f"{origin}/?token={token}"
            self.page.goto(self.address)
            yield

    def darken(self):
        self.page.goto(f"{self.address}&theme=dark")

    def reload(self):
        self.page.reload()

    restart = reload


class Marimo(JupyterLab):
    module = "marimo"

    @contextmanager
    def open(self, folder):
        cells = [f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n" for cell in self.cells]
        source = "\n".join(["import marimo\napp = marimo.App(width='medium')\n", *cells])
        (folder / "test.py").write_text(source, encoding="utf-8")
        settings = folder / "config" / "marimo" / "marimo.toml"
        settings.parent.mkdir(parents=True)
        settings.write_text(
            "[runtime]\nauto_instantiate = true\n[display]\ntheme = 'system'\n", encoding="utf-8"
        )
        command = [self.python(), "-m", "marimo", "edit", "test.py", "--headless"]
        options = ["--skip-update-check", "--token-password-file=token"]
        with serve([*command, *options], folder) as (origin, token):
            self.page.goto(f"{origin}/?access_token={token}")
            yield

    def darken(self):
        self.page.emulate_media(color_scheme="dark")

    def reload(self):
        self.page.reload()

    def restart(self):
        self.page.get_by_test_id("notebook-menu-dropdown").click()
        self.page.get_by_role("menuitem", name="Restart kernel").click()
        with self.page.expect_navigation():
            self.page.get_by_role("button", name="Confirm Restart").click()


PROGRAMS = [JupyterLab, JupyterNotebook, Voila, Marimo]
