"""Steps that the tests of the review on the table share."""

from widget.page import page_of

# Four suits, deal 1: move 3 is the best plan's own first move, and the deal after it is the fault.
EARLY_DEAL = "hd1 deal ic1 deal"


def review(page, **details):
    page.send("report", isAsked=True, **details)
    return page.think()["report"]


def dealt_early(**options):
    page = page_of(suits=4, seed=1, **options)
    page.game.play(EARLY_DEAL)
    review(page)
    return page


def index_of(page, move):
    return [each["depth"] + 1 for each in page.view["coach"]["report"]["mistakes"]].index(move)


def tried(page):
    return page.think()["retry"]
