"""Make in WebKit the visit that CI makes in Firefox, and leave screenshots in a folder, if given.

apt install webkit2gtk-driver xvfb
python .ci/check_webkit.py [folder]
"""

import importlib
import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
visit = importlib.import_module("hosts.webdriver").visit


def start_webkit() -> webdriver.WebKitGTK:
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (browser and driver):
        sys.exit(__doc__)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        try:
            visit(start_webkit, Path(name))
        finally:
            for picture in Path(name).glob("*.png") if sys.argv[1:] else []:
                shutil.copy(picture, sys.argv[1])
    print("played in WebKit")
