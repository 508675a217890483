"""Frame times of the explorer with 5,000 nodes and with a maze, in headless Chromium from the PATH.

The page has a stand-in for the kernel, which panning, zooming and scrubbing never wait for.
"""

import shutil
import statistics
import time

from playwright.sync_api import sync_playwright

from spider_widget import Explorer, Game, search

FRAMES = 120

MOUNT = """async ({source, state}) => {
    const handlers = {};
    const model = {
        get: (name) => state[name],
        set(name, value) { state[name] = value; handlers[`change:${name}`]?.forEach((f) => f()); },
        on(event, handler) { (handlers[event] ??= []).push(handler); },
        save_changes() {},
    };
    const module = await import(URL.createObjectURL(new Blob([source], {type: "text/javascript"})));
    const widget = module.default();
    widget.initialize({model});
    widget.render({model, el: document.body});
    window.model = model;
}"""

MEASURE = """async ({gesture, frames}) => {
    const tree = document.querySelector(".spider-explorer-tree");
    const at = (clientX) => ({clientX, clientY: 400, view: window, bubbles: true});
    const act = {
        scrub: (i) => model.set("step", model.get("_scenes")[0].lastStep - frames + i),
        zoom: () => tree.dispatchEvent(new WheelEvent("wheel", {...at(300), deltaY: -30})),
        pan: (i) => tree.dispatchEvent(new MouseEvent(i ? "mousemove" : "mousedown", at(9 * i))),
    }[gesture];
    tree.focus();
    const times = [];
    for (let i = 0; i <= frames; i++) {
        act(i);
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, i) => time - times[i]);
}"""


def measure(name: str, results: list[search.Result], gestures: list[str]) -> None:
    start = time.perf_counter()
    explorer = Explorer(*results)
    print(f"{name}: laid out in {(time.perf_counter() - start) * 1000:.0f} ms")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_style_tag(content=str(explorer._css))
        page.evaluate(MOUNT, {"source": str(explorer._esm), "state": explorer.get_state()})
        for gesture in gestures:
            frames = page.evaluate(MEASURE, {"gesture": gesture, "frames": FRAMES})
            median, worst = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
            print(f"  {gesture:5}  median {median:.1f} ms a frame, 95th percentile {worst:.1f} ms")


def main() -> None:
    deal = search.Problem(Game(suits=2, seed=1).position)
    measure("5,000 nodes", [search.bfs(deal, limit=700)], ["scrub", "zoom", "pan"])
    maze = search.Grid("S" + "\n".join(["." * 40] * 25)[1:-1] + "G")
    measure("A maze of 40 by 25", [search.bfs(maze)], ["scrub"])
    measure("Two maps of it", [search.bfs(maze), search.uniform_cost(maze)], ["scrub"])


if __name__ == "__main__":
    main()
