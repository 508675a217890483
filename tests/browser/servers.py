"""Start a notebook server on loopback, and a browser to visit it."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect, sync_playwright

LONGEST_WAIT = 60  # seconds; only a failing test waits this long
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ADVICE = (
    "the browser tests need Chromium or Chrome on the PATH: "
    "try `apt install chromium`, or link your browser there as `chromium`"
)
PLACES = {
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    "IPYTHONDIR": "ipython",
    "XDG_CONFIG_HOME": "config",
    "XDG_STATE_HOME": "state",
    "XDG_CACHE_HOME": "cache",
    "SPIDER_WIDGET_HOME": "spider",
}


@contextmanager
def launch_chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip(ADVICE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def watch(page):
    """Make a page patient, and return a list that collects its uncaught errors."""
    errors = []

    def note(error):
        # anywidget raises this on a loaded machine; the widgets have to work in spite of it.
        if "Failed to initialize" not in error.message:
            errors.append(error.stack or error.message)

    page.on("pageerror", note)
    page.set_default_timeout(LONGEST_WAIT * 1000)
    expect.set_options(timeout=LONGEST_WAIT * 1000 / 3)
    return errors


@contextmanager
def serve(command, folder, **variables):
    """Run a server that keeps all its state in `folder`; yield its origin and its token.

    The server gets `--port`, and finds the token in JUPYTER_TOKEN or in the file `token`.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    (folder / "token").write_text(token, encoding="utf-8")
    places = {name: str(folder / place) for name, place in PLACES.items()}
    log = folder / "server.log"
    with log.open("w", encoding="utf-8") as output:
        server = subprocess.Popen(
            [*command, f"--port={port}"],
            cwd=folder,
            env={**os.environ, **places, "JUPYTER_TOKEN": token, **variables},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        _wait_until_listening(server, port, log)
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        server.wait(LONGEST_WAIT)


def _wait_until_listening(server, port, log):
    deadline = time.monotonic() + LONGEST_WAIT
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text(encoding='utf-8')}")
