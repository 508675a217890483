"""Settings for every test, doctest and notebook."""

import gc
import os
import sys
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["OMP_NUM_THREADS"] = "1"  # for NumPy: each core has a worker of its own
# Container images often turn bytecode off. Every Python that a test starts would compile afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(100_000)  # or half the time of a test with many positions goes on collecting

# These need a browser, Pyodide or training, or run whole notebooks. They run with --all, or when
# they or a folder that holds them are named.
SLOW = [
    "notebooks",
    "tests/browser",
    "tests/hosts",
    "tests/lite",
    "tests/projects/test_grading.py",
    "tests/projects/test_scales.py",
    "tests/tuning/test_implementations.py",
    "tests/tuning/test_solver_tuning.py",
    "tests/tuning/test_training.py",
]


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="also run the notebooks, and the tests that need a browser, Pyodide or training",
    )


def pytest_configure(config):
    """Keep all that runs under test, kernels and servers too, out of the real data folder."""
    folder = tempfile.TemporaryDirectory(prefix="spider-widget-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["SPIDER_WIDGET_HOME"] = folder.name


def left_out(config):
    wants_quick = config.args_source is config.ArgsSource.TESTPATHS and not config.getoption("all")
    return SLOW if wants_quick else []


def pytest_ignore_collect(collection_path, config):
    paths = (config.rootpath / path for path in left_out(config))
    return any(map(collection_path.is_relative_to, paths)) or None


def pytest_sessionfinish(session):
    """CI installs all that the tests need, so there a skip means that something is broken."""
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and terminal.stats.get("skipped"):
        terminal.write_line("\nThe run fails, since no test may skip in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if paths := left_out(config):
        terminalreporter.write_line(f"Add --all to run these too: {', '.join(paths)}")


@pytest.fixture
def data_home(tmp_path, monkeypatch):
    """An empty data folder for one test."""
    monkeypatch.setenv("SPIDER_WIDGET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def no_power_cuts(monkeypatch):
    """For tests that save thousands of times: a commit does not wait for the disk."""
    from spider_widget.storage import database, rows

    def open_without_waiting(path):
        db = database.open_for_writing(path)
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = MEMORY")
        return db

    monkeypatch.setattr(rows, "open_for_writing", open_without_waiting)
