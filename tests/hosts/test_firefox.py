"""One short visit in Firefox."""

import shutil

import pytest
from selenium import webdriver

from hosts.webdriver import visit


def test_a_visit(tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver")
    if not (firefox and geckodriver and shutil.which("Xvfb")):
        pytest.skip("this test needs Firefox, geckodriver and Xvfb on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    visit(lambda: webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)), tmp_path)
