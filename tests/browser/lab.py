"""Start a real JupyterLab or Jupyter Notebook, and drive a notebook in it."""

import json
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from browser.servers import serve, watch

ROUTES = {"jupyterlab": "lab/tree", "notebook": "notebooks"}
WINDOW = {"width": 1280, "height": 1000}
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
EMPTY_NOTEBOOK = {
    "cells": [],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
PANEL = "window.jupyterapp.shell.currentWidget"


def jupyter_options(folder):
    """Write the settings into `folder`, and return the options for a server that tests drive."""
    for name, values in SETTINGS.items():
        path = folder / "settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    return [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--ServerApp.port_retries=0"),
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


@contextmanager
def jupyter(folder, program="jupyterlab", python=sys.executable):
    """Serve an empty notebook with `jupyterlab` or `notebook`; yield its address."""
    (folder / "test.ipynb").write_text(json.dumps(EMPTY_NOTEBOOK), encoding="utf-8")
    with serve([python, "-m", program, *jupyter_options(folder)], folder) as (origin, token):
        yield f"{origin}/{ROUTES[program]}/test.ipynb?token={token}"


class Notebook:
    """The notebook open in a Playwright page. `errors` collects the page's uncaught errors."""

    def __init__(self, page, address):
        self.page = page
        self.errors = watch(page)
        page.goto(address)
        self._wait_for_kernel()

    @property
    def cells(self):
        return self.page.locator(".jp-Notebook .jp-Cell")

    def start(self, code):
        """Add a cell and start it without waiting; return the locator of its output area."""
        index = self.page.evaluate(
            f"""(source) => {{
                const notebook = {PANEL}.content;
                const index = notebook.widgets.length;
                notebook.model.sharedModel.insertCell(index, {{cell_type: "code", source}});
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                window.running = window.jupyterapp.commands.execute("notebook:run-cell");
                return index;
            }}""",
            code,
        )
        return self.cells.nth(index).locator(".jp-OutputArea").first

    def wait(self):
        """Wait for the cell that was started last."""
        self.page.evaluate("async () => { await window.running; }")

    def run(self, code):
        """Run a new cell to its end; return the locator of its output area."""
        output = self.start(code)
        self.wait()
        errors = self.page.evaluate(
            f"""() => {PANEL}.content.widgets.at(-1).model.outputs.toJSON()
                .flatMap((output) => output.traceback ?? [])"""
        )
        assert not errors, "\n".join(errors)
        return output

    def value(self, expression):
        """The value of a Python expression, by way of JSON. It adds no cell and moves no focus."""
        return json.loads(self.execute(f"print(__import__('json').dumps({expression}))"))

    def execute(self, code):
        """Run code in the kernel without a cell; return what it printed."""
        reply = self.page.evaluate(
            f"""async (code) => {{
                const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                let printed = "";
                future.onIOPub = ({{content}}) => {{
                    if (content.name === "stdout") printed += content.text;
                }};
                return {{...(await future.done).content, printed}};
            }}""",
            code,
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return reply["printed"]

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands."""
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def kernel(self, method):
        """Call `restart`, `reconnect` or `interrupt` on the page's connection to the kernel."""
        self.page.evaluate(
            f"async () => {{ await {PANEL}.sessionContext.session.kernel.{method}(); }}"
        )
        self._wait_for_kernel()

    def theme(self, name):
        """Switch to JupyterLab's "Light" or "Dark" theme."""
        theme = f"JupyterLab {name}"
        if self.page.locator("body").get_attribute("data-jp-theme-name") != theme:
            self.command("apputils:change-theme", theme=theme)
            expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def reload(self):
        """Save the notebook and reload the page; the kernel lives on."""
        self.page.evaluate(f"async () => {{ await {PANEL}.context.save(); }}")
        self.page.reload()
        self._wait_for_kernel()

    def reset(self):
        """Return to an empty notebook, an empty namespace, and the first look and switches."""
        self.page.mouse.up()
        self.page.set_viewport_size(WINDOW)
        self.page.emulate_media(reduced_motion="reduce")
        self.theme("Light")
        self.execute("import ipywidgets; ipywidgets.Widget.close_all()\n%reset -f")
        self.page.evaluate(
            f"""() => {{
                for (const key of Object.keys(localStorage)) {{
                    if (key.startsWith("spider-widget:")) localStorage.removeItem(key);
                }}
                const shared = {PANEL}.content.model.sharedModel;
                shared.insertCell(0, {{cell_type: "code", source: ""}});
                shared.deleteCellRange(1, shared.cells.length);
            }}"""
        )
        self.errors.clear()

    def _wait_for_kernel(self):
        self.page.wait_for_function(
            """window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === 'idle'"""
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        self.page.evaluate("window.jupyterapp.shell.collapseLeft()")
