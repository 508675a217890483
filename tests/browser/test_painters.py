"""The explorer paints the same paths and texts as a static picture, at every step."""

import re

import pytest
from textbook import EightPuzzle, Route, manhattan

from spider_widget import Explorer, Position, search
from spider_widget.draw.trees.contents import Image
from spider_widget.draw.trees.layout import layouts_of
from spider_widget.draw.trees.painting import Painting
from spider_widget.draw.trees.styles import LAYERS, TEXT_STYLES
from spider_widget.draw.trees.tree import Mark, Tree, TreeNode

from drawn import TEXTBOOK, Hostile, crowded_trace

TRAP = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
PADDING = 6  # round the tree in its pane
SQUEEZED, STRETCHED = (0.55, 1), (1, 1.3)

# Shows an explorer without a kernel, in a pane of a given size, and reads it at each step.
PAINT = """async ({state, width, height}) => {
    const handlers = {};
    const model = {
        get: (name) => state[name],
        set(name, value) { state[name] = value; handlers[`change:${name}`]?.forEach((f) => f()); },
        on(event, handler) { (handlers[event] ??= []).push(handler); },
        off() {},
        save_changes() {},
    };
    const widget = explorer.default();
    const stops = [widget.initialize({model}), widget.render({model, el: document.body})];
    const tree = document.querySelector(".spider-explorer-tree");
    tree.style.cssText = `flex: none; width: ${width}px; height: ${height}px`;
    const frame = () => new Promise(requestAnimationFrame);
    await frame(); await frame();
    tree.dispatchEvent(new KeyboardEvent("keydown", {key: "0"}));
    const read = (selector, names) => [...tree.querySelectorAll(selector)].map(
        (each) => [...names.map((name) => each.getAttribute(name)), each.textContent]);
    const steps = [];
    for (let step = 0; step <= state._scenes[0].lastStep; step++) {
        model.set("step", step);
        await frame();
        steps.push([
            read("[data-layer]", ["data-layer", "d"]),
            read("text:not([data-style~=link])", ["x", "y", "data-style"]),
            read("image", ["x", "y", "href"]),
        ]);
    }
    const scale = tree.querySelector("g").transform.baseVal[0].matrix.a;
    for (const stop of stops.reverse()) stop();
    return [scale, steps];
}"""

OWN_PICTURES = Tree(
    [
        TreeNode(state=Hostile(), comment="a comment"),
        TreeNode(0, "left", state=Hostile(), changes=[(1, Mark.PRUNED)]),
        TreeNode(0, "right", state=Hostile(), changes=[(2, Mark.DEAD)]),
    ]
)
EXPLORERS = [
    lambda: Explorer(search.minimax(TEXTBOOK, alpha_beta=True)),
    lambda: Explorer(search.expectimax([((0.5, 1), (0.5, 3)), 1])),
    lambda: Explorer(search.astar(Route())),
    lambda: Explorer(search.bfs(search.Problem(TRAP)), max_nodes=7),
    lambda: Explorer(search.astar(EightPuzzle((1, 4, 2, 3, 0, 5, 6, 7, 8)), manhattan)),
    lambda: Explorer(search.mcts(search.Problem(TRAP), rollout=1, limit=2)),
    lambda: Explorer(search.state_graph(TRAP)),
    lambda: Explorer(OWN_PICTURES),
    lambda: Explorer(crowded_trace(steps=4)),
]


def tokens(path):
    parts = re.findall(r"[A-Za-z]|-?\d*\.?\d+", path)
    return [part if part.isalpha() else float(part) for part in parts]


def near(values):
    return pytest.approx(values, abs=0.11)


def assert_alike(painting, layers, texts, images):
    assert [name for name, _, _ in layers] == list(LAYERS)
    assert {name: near(tokens(path)) for name, path, _ in layers if path} == {
        name: tokens(path) for name, path in painting.paths.items()
    }
    assert [(near([float(x), float(y)]), text, set(s.split())) for x, y, s, text in texts] == [
        ([x, y], text, set(styles)) for x, y, text, styles in painting.texts
    ]
    assert [(near([float(x), float(y)]), address) for x, y, address, _ in images] == [
        ([x - image.size[0] / 2, y], image.address)
        for x, y, image, _ in painting.pictures
        if isinstance(image, Image)
    ]


def paint_with_both(page, explorer, layout, stretch):
    """Python's painting of each step, with what the page shows then."""
    pane = explorer._panes[0]
    state = explorer.get_state() | {"_layouts": [[pane._packed_layout(layout, 10**6)]]}
    width, height = (round(side * by) for side, by in zip(layout.size, stretch, strict=True))
    box = {"width": width + 2 * PADDING, "height": height + 2 * PADDING}
    scale, shown = page.evaluate(PAINT, {"state": state, **box})
    across, down = width / layout.size[0], height / layout.size[1]
    places = {
        index: (round(x) + PADDING / across, round(y) + PADDING / down)
        for index, (x, y) in layout.places.items()
    }
    layout, steps = layout._replace(places=places), pane.excerpt.tree.steps
    for step, parts in enumerate(shown):
        news = steps[step] if steps else None
        yield Painting(pane.excerpt, layout, (across / scale, down / scale), step, news), parts


def test_both_painters_paint_the_same(open_notebook):
    layers, styles = set(), set()
    with open_notebook.page.context.browser.new_page() as page:
        page.add_style_tag(content=str(Explorer._css))
        page.evaluate(
            """async (source) => {
                const script = new Blob([source], {type: "text/javascript"});
                window.explorer = await import(URL.createObjectURL(script));
            }""",
            str(Explorer._esm),
        )
        for make in EXPLORERS:
            explorer = make()
            excerpt = explorer._panes[0].excerpt
            compact, *others = layouts_of(excerpt, list(excerpt.nodes))
            for layout, stretch in (compact, SQUEEZED), *((each, STRETCHED) for each in others):
                for painting, parts in paint_with_both(page, explorer, layout, stretch):
                    assert_alike(painting, *parts)
                    layers.update(painting.paths)
                    styles.update(style for *_, each in painting.texts for style in each)
    assert (layers, styles) == (set(LAYERS), set(TEXT_STYLES)), "the trees should show everything"
