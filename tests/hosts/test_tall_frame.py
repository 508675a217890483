"""VS Code draws outputs in a frame that is far taller than the screen."""

from browser.servers import launch_chromium, watch
from playwright.sync_api import expect

from hosts.stand_in import show_table
from spider_widget import SpiderWidget


def test_a_table_takes_its_height_from_the_screen():
    screen = {"width": 1366, "height": 768}
    with launch_chromium() as chromium:
        frame = screen | {"height": 11_421}
        page = chromium.new_page(screen=screen, viewport=frame, reduced_motion="reduce")
        errors = watch(page)
        board = show_table(SpiderWidget(suits=2, seed=1, autosave=False), page.locator("body"))
        board.drag("i", "e")
        board.expect_moves(1)
        assert 480 <= board.root.bounding_box()["height"] <= 520  # what a notebook has of 768
        assert errors == []


def test_a_message_stays_in_view_when_the_page_cuts_the_frame_off():
    with launch_chromium() as chromium:
        page = chromium.new_page(viewport={"width": 1366, "height": 400}, reduced_motion="reduce")
        watch(page)
        page.set_content('<iframe width="1200" height="2000"></iframe>')
        place = page.frame_locator("iframe").locator("body")
        page.evaluate("Object.defineProperty(frames[0].screen, 'availHeight', {value: 900})")
        board = show_table(SpiderWidget(suits=2, seed=1, autosave=False), place)
        assert board.root.bounding_box()["height"] > 500
        expect(board.banner).to_be_in_viewport(ratio=0.98)
