"""Progress bars in a notebook are not shown as errors, and leave no empty band behind."""

from playwright.sync_api import expect

WAITS_FOR_A_FILE = """
import os, time
from spider_widget.common.slices import with_progress

def work():
    while not os.path.exists({path!r}):
        time.sleep(0.01)
        yield

with_progress(work(), "Judging", lambda: 0.5)
"""
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr']"


def test_a_bar_shows_while_the_work_lasts_and_then_leaves_nothing(notebook, tmp_path):
    output = notebook.start(WAITS_FOR_A_FILE.format(path=str(tmp_path / "done")))
    try:
        expect(output).to_contain_text("Judging:  50%")
    finally:
        (tmp_path / "done").touch()
    notebook.wait()
    expect(output).to_have_text("")
    expect(output.locator(ERRORS)).to_have_count(0)


def test_a_bar_that_stays_is_not_red(notebook):
    output = notebook.run(
        "import time, spider_widget as spider\n"
        "found = spider.evaluate(lambda position: time.sleep(0.3), seeds=[1, 2, 3])"
    )
    expect(output).to_contain_text("3/3")
    expect(output.locator(ERRORS)).to_have_count(0)
