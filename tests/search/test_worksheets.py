"""Worksheets as paper and as files, for one student and for a class."""

import pickle
import re
import sys
from io import BytesIO
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageChops, ImageFilter
from printed_ink import Ink
from pypdf import PdfReader

from spider_widget import SpiderError, search
from spider_widget.draw.export import pixel_size, rgb_image
from spider_widget.draw.text import text_width
from spider_widget.search import save_worksheets, worksheet

MILLIMETRE = 72 / 25.4
PAPERS = {"A4": (210 * MILLIMETRE, 297 * MILLIMETRE), "Letter": (8.5 * 72, 11 * 72)}
TOWNS = {"Arad": {"Rimnicu Vilcea": 140, "<b>&": 75}, "Rimnicu Vilcea": {"Iași": 97}}


def variant(name):
    return search.minimax(search.random_tree(name), alpha_beta=True)


RESULTS = {
    "minimax": lambda: search.minimax([[3, 12, 8], [2, 4, 6], [14, 5, 2]]),
    "alpha-beta": lambda: variant("x"),
    "sideways": lambda: search.minimax(search.random_tree("x", 2, 5), alpha_beta=True),
    "chance": lambda: search.expectiminimax(search.random_tree("x", 2, 3, chance=True)),
    "tic-tac-toe": lambda: search.minimax(search.TicTacToe("XOX OO. .X."), alpha_beta=True),
    "hidden cards": lambda: search.expectimax(search.puzzles["gamble"]),
    "graph": lambda: search.ida_star(search.Graph(TOWNS, "Arad", "Iași")),
    "grid": lambda: search.astar(search.Grid("S..#....\n.#.#.##.\n.#...3..\n......#G")),
    "puzzle": lambda: search.astar(search.SlidingPuzzle([1, 4, 2, 3, 7, 5, 0, 6, 8])),
    "spider": lambda: search.astar(search.Problem(search.puzzles["false-friend"])),
    "table": lambda: search.dfs(search.Problem(search.puzzles["false-friend"])),
}
every_kind = pytest.mark.parametrize("run", RESULTS.values(), ids=RESULTS)


def extent(text):
    width = text_width(text.text, text.size, bold=text.is_bold, monospace=text.is_board)
    left = text.x - width / 2 * text.is_centred
    return left, text.y - text.size * 0.75, left + width, text.y


def check_paper(svg, paper):
    ink = Ink(svg)
    assert sorted(ink.size) == pytest.approx(PAPERS[paper], abs=0.1)
    assert pixel_size(svg) == pytest.approx([side * 96 / 72 for side in ink.size], abs=1)
    assert min(text.size for text in ink.texts) > 7.99
    extents = list(map(extent, ink.texts))
    for left, top, right, bottom in *extents, *ink.frames:
        assert min(left, top, ink.size[0] - right, ink.size[1] - bottom) > 12 * MILLIMETRE
    for a, b in combinations(extents, 2):
        assert min(a[2], b[2]) - max(a[0], b[0]) < 0.5 or min(a[3], b[3]) < max(a[1], b[1])
    return ink


@every_kind
@pytest.mark.parametrize("paper", PAPERS)
def test_a_sheet_is_legible_in_black_and_white_within_the_margins(run, paper):
    sheet = worksheet(run(), title="Question 2", paper=paper)
    question, key = (check_paper(sheet.svg(key=key), paper) for key in (False, True))
    assert set(re.findall("#[0-9a-f]+", sheet.svg(key=True))) <= {"#000", "#fff", "#666"}
    empty = [frame for frame in question.frames if not question.written_in(frame)]
    assert min(frame.right - frame.left for frame in empty) > 9 * MILLIMETRE
    assert min(frame.bottom - frame.top for frame in empty) > 5.9 * MILLIMETRE
    assert set(question.texts) < set(key.texts) and set(question.frames) < set(key.frames)
    assert "Key" in [text.text for text in key.texts] and "Key" not in sheet.svg()


@every_kind
def test_a_png_shows_what_another_renderer_makes_of_the_svg(run, tmp_path):
    sheet = worksheet(run())
    sheet.save(tmp_path / "key.png", key=True)
    with Image.open(tmp_path / "key.png") as png:
        assert png.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        assert sorted(png.size) == pytest.approx([2480, 3508], abs=1)
        # A PNG's font is DejaVu Sans, which the SVG leaves to its viewer.
        theirs = rgb_image(sheet.svg(key=True).replace("system-ui", "DejaVu Sans")).convert("L")
        ours = png.convert("L").resize(theirs.size, Image.Resampling.BOX)
    blurred = [image.filter(ImageFilter.BoxBlur(3)) for image in (ours, theirs)]
    assert ImageChops.difference(*blurred).getextrema()[1] < 50


@pytest.mark.parametrize("paper", PAPERS)
def test_a_pdf_has_the_text_of_the_question_and_no_more(paper, tmp_path):
    sheet = worksheet(RESULTS["hidden cards"](), title="α ≥ β", paper=paper, student="Zoë")
    for key in False, True:
        sheet.save(tmp_path / "sheet.PDF", key=key)
        pdf = PdfReader(tmp_path / "sheet.PDF", strict=True)
        [page] = pdf.pages
        assert sorted(page.mediabox[2:]) == pytest.approx(PAPERS[paper], abs=0.1)
        drawn = "".join(text.text for text in Ink(sheet.svg(key=key)).texts)
        assert "".join(page.extract_text().split()) == "".join(drawn.split())
        assert pdf.metadata.title == "Key: " * key + "α ≥ β"
        assert pdf.metadata.keys() == {"/Title", "/Creator", "/Producer"}


def test_a_users_style_for_matplotlib_changes_nothing(tmp_path):
    import matplotlib.style

    sheet = worksheet(variant("x"))
    sheet.save(tmp_path / "plain.pdf")
    with matplotlib.style.context(["dark_background", {"savefig.bbox": "tight"}]):
        sheet.svg().save(tmp_path / "dark.pdf")
    assert (tmp_path / "dark.pdf").read_bytes() == (tmp_path / "plain.pdf").read_bytes()


def test_the_question_is_what_is_saved_and_shown_unless_the_key_is_asked_for(tmp_path):
    sheet = worksheet(variant("x"))
    sheet.save(tmp_path / "sheet.svg")
    assert (tmp_path / "sheet.svg").read_text("utf-8") == sheet.svg() != sheet.svg(key=True)
    assert repr(sheet) == "<Worksheet: Alpha-beta>"
    with pytest.raises(SpiderError, match="key must be True or False"):
        sheet.save(tmp_path / "sheet.svg", key="no")


@every_kind
def test_a_notebook_shows_the_question_on_one_screen(run):
    sheet = worksheet(run())
    shown = sheet._repr_mimebundle_()["image/svg+xml"]
    assert pixel_size(shown)[0] <= 1000 and pixel_size(shown)[1] <= 540
    assert re.findall("<text.*?</text>", shown) == re.findall("<text.*?</text>", sheet.svg())


@pytest.mark.parametrize(
    "text", ["<script>&amp; $x^2$ \\", "Đặng Thị Ngọc Ánh", "Σοφία Иванова", "Wolfe-Schlegel " * 9]
)
def test_titles_and_names_stay_text(text, tmp_path):
    sheet = worksheet(RESULTS["minimax"](), title=text, student=text)
    sheet.save(tmp_path / "sheet.pdf")
    in_pdf = PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()
    for found in check_paper(sheet.svg(), "A4").words, in_pdf:
        assert "".join(found.split()).count("".join(text.split())) == 2


def test_invisible_signs_are_not_printed(tmp_path):
    def pdf(signs):
        text = f"{signs}An{signs}n"
        worksheet(RESULTS["minimax"](), text, student=text).save(tmp_path / "sheet.pdf")
        return (tmp_path / "sheet.pdf").read_bytes()

    assert pdf("\ufeff\0\x1a\x7f\x9d\xad\u200b\u200e\u202a\u2066\U000e0001") == pdf("")
    graph = search.Graph({"\ufeffArad\u2066": ["Iași\t"]}, "\ufeffArad\u2066", "Iași\t")
    worksheet(search.bfs(graph)).save(tmp_path / "sheet.pdf")
    assert "Arad" in PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()


def test_a_class_list_as_people_have_it_gives_the_clean_result(tmp_path):
    def saved(names):
        given, files = [], [tmp_path / "q.pdf", tmp_path / "k.pdf"]
        answers = save_worksheets(names, lambda name: given.append(name) or variant(name), *files)
        assert repr(given) == repr(list(answers)) == "['José', 'Li Na', 1207]"
        return answers, [file.read_bytes() for file in files]

    untidy = ["\ufeffJosé\r\n", "\n", "\xa0Li Na\t", "\x1a", np.int64(1207), ""]
    assert saved(untidy) == saved(["José", "Li Na", 1207])
    assert search.random_tree("\ufeffJosé") == search.random_tree("José")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sizes_that_an_error_names_do_fit(paper):
    with pytest.raises(SpiderError, match="too large") as error:
        worksheet(search.expectiminimax(search.random_tree(1, 3, 3, chance=True)))
    for chance, words in enumerate(str(error.value).split("with chance")):
        first, second = re.findall(r"\((\d), (\d)\)", words)
        for size in first, second:
            tree = search.random_tree(1, *map(int, size), chance=bool(chance))
            result = (
                search.expectiminimax(tree) if chance else search.minimax(tree, alpha_beta=True)
            )
            check_paper(worksheet(result, paper=paper).svg(), paper.title())


def test_a_sheet_explains_just_the_sides_that_it_has():
    def words(result):
        return Ink(worksheet(result).svg()).words

    assert "MIN" not in words(search.expectimax([[1, 2], [3, 4]]))
    assert "MAX" not in words(search.expectiminimax(((0.5, 1), (0.5, 2))))
    assert "chance" not in words(search.minimax([[1, 2], [3, 4]]))
    for board, mark in ("XOX OO. .X.", "X"), ("XOX .O. .X.", "O"):
        assert f"MAX plays {mark}." in words(search.minimax(search.TicTacToe(board)))


def test_each_list_of_successors_has_a_line_of_its_own():
    graph = search.Graph(nx.grid_2d_graph(4, 4), (0, 0), (3, 3))
    lines = {text.text for text in check_paper(worksheet(search.dfs(graph)).svg(), "A4").texts}
    for node in graph.edges.keys() - graph.goals:
        assert f"{node} → {', '.join(map(str, graph.actions(node)))}" in lines


def test_a_title_that_leaves_no_room_is_named_as_the_cause():
    with pytest.raises(SpiderError, match="title has 5,000 characters"):
        worksheet(variant("x"), title="long " * 1000)


def test_letters_that_no_font_has_are_refused_and_not_printed_as_boxes(tmp_path):
    sheet = worksheet(variant("x"), student="Li \U0010fffd")
    for name in "sheet.pdf", "sheet.png":
        with pytest.raises(SpiderError, match=r"can't print 'Li .*no font.*\.svg"):
            sheet.save(tmp_path / name)
    assert list(tmp_path.iterdir()) == [] and "\U0010fffd" in sheet.svg()


def test_a_letter_that_only_another_font_has_is_printed_in_that(tmp_path):
    def page(student):
        worksheet(variant("x"), student=student).save(tmp_path / "sheet.png")
        return Image.open(BytesIO((tmp_path / "sheet.png").read_bytes())).convert("L")

    # Matplotlib's STIX has this letter, and its DejaVu has not.
    left, top, right, bottom = ImageChops.difference(page("\u306e"), page("")).getbbox()
    assert 20 < right - left < 50 and 20 < bottom - top < 50


class Fickle(search.TicTacToe):
    calls = 0

    def utility(self, state, player):
        Fickle.calls += 1
        return Fickle.calls


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (lambda: search.mcts([[1, 0], [0, 1]]), "Monte Carlo"),
        (lambda: search.traced(lambda tree: 1, [[1, 0], [0, 1]]), "traced function"),
        (lambda: [[1, 2], [3, 4]], r"such as worksheet\(minimax\(tree\)\)"),
        (lambda: search.minimax(search.random_tree(1, 3, 4)), "too large.*smaller tree"),
        (lambda: search.minimax(search.TicTacToe(), alpha_beta=True), "too large.*later position"),
        (lambda: search.bfs(search.Problem(search.puzzles["long-haul"])), "too large.*limit=8"),
        (lambda: search.minimax([1, 2], depth=0, evaluate=len), "nothing to work out"),
        (lambda: search.minimax([2**0.5, 1]), "too many digits.*round"),
        (lambda: search.minimax(Fickle("XOX OO. .X.")), "same tree twice"),
        (
            lambda: search.minimax(search.TicTacToe("XOX .O. .X."), alpha_beta=True, graph=True),
            "graph=False",
        ),
        (lambda: pickle.loads(pickle.dumps(variant("x"))), "run the search again"),
    ],
)
def test_what_cannot_be_set_says_why(run, cause):
    result = run()
    with pytest.raises(SpiderError, match=cause):
        worksheet(result)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"paper": "A5"}, "'A4' or 'Letter'"), ({"title": 2}, "title must be text")],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(SpiderError, match=cause):
        worksheet(variant("x"), **options)


def test_a_sheet_leaves_its_result_as_it_was():
    result, fresh = variant("x"), variant("x")
    assert worksheet(result).svg() == worksheet(result).svg()
    assert (result.svg(), result.rows) == (fresh.svg(), fresh.rows)
    assert worksheet(fresh).svg() == worksheet(result).svg()


def test_without_the_course_extra_there_is_still_svg(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "spider_widget.draw.sheets.printing", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.style", None)
    sheet = worksheet(variant("x"))
    sheet.save(tmp_path / "sheet.svg")
    with pytest.raises(SpiderError, match=r"pip install .spider-widget\[course\]"):
        sheet.save(tmp_path / "sheet.pdf")


def test_a_class_gets_a_page_each_in_two_files(tmp_path):
    names, files = ["student 1", "Zoë <2>", "student 3"], [tmp_path / "q.pdf", tmp_path / "k.pdf"]
    answers = save_worksheets(pd.Series(names), variant, *files, title="Quiz", paper="Letter")
    assert list(answers) == names and len({str(each) for each in answers.values()}) == 3
    for key, file in enumerate(files):
        for name, page in zip(names, PdfReader(file).pages, strict=True):
            sheet = worksheet(variant(name), title="Quiz", paper="Letter", student=name)
            drawn = "".join(text.text for text in Ink(sheet.svg(key=key)).texts)
            assert "".join(page.extract_text().split()) == "".join(drawn.split())
            assert answers[name] == sheet.answers


@pytest.mark.parametrize(
    ("names", "keys", "cause"),
    [
        ("one\ntwo", "k.pdf", "must be a list.*not str"),
        (pd.DataFrame({"name": ["one"]}), "k.pdf", "must be a list.*not DataFrame"),
        ([], "k.pdf", "empty"),
        (["\ufeff\n", " "], "k.pdf", "empty"),
        (["one", float("nan")], "k.pdf", "name 2 of the list is nan"),
        (["Zoë", "two", "zoe\u0308 "], "k.pdf", "'Zoë' and 'zoe\u0308' would get the same"),
        (["Li Na", "Lina"], "k.pdf", "'Li Na' and 'Lina' .* case and spaces don't count"),
        (["one", "large"], "k.pdf", "for 'large' this tree is too large"),
        (["one", "\U0010fffd"], "k.pdf", "can't print '.*10fffd'"),
        (["one"], "q.pdf", "two files"),
        (["one"], "k.png", r"must end in \.pdf"),
        (["one"], "nowhere/k.pdf", "no such folder"),
    ],
)
def test_a_class_that_cannot_be_printed_leaves_the_old_files(names, keys, cause, tmp_path):
    def run(name):
        return search.minimax(search.random_tree(name, 3, 4 if name == "large" else 2))

    (tmp_path / "q.pdf").write_text("last year's")
    with pytest.raises(SpiderError, match=cause):
        save_worksheets(names, run, tmp_path / "q.pdf", tmp_path / keys)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last year's"]


def test_an_error_in_the_lecturers_function_names_the_student(tmp_path):
    with pytest.raises(KeyError, match="worksheet of 'two'"):
        save_worksheets(
            ["one", "two"], {"one": variant(1)}.__getitem__, tmp_path / "q.pdf", tmp_path / "k.pdf"
        )
    assert list(tmp_path.iterdir()) == []
