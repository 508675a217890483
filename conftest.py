"""Settings for every test, doctest and notebook."""

import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep all that runs under test, kernels and servers too, out of the real data folder."""
    folder = tempfile.TemporaryDirectory(prefix="spider-widget-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["SPIDER_WIDGET_HOME"] = folder.name


@pytest.fixture
def data_home(tmp_path, monkeypatch):
    """An empty data folder for one test."""
    monkeypatch.setenv("SPIDER_WIDGET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
