"""Show a real widget in any page, with Playwright in the place of the link to a kernel."""

from browser.board import Board

# The little that a widget needs of anywidget's model.
RENDER = """async (el, [script, styles, state]) => {
    const listeners = [];
    const model = {
        get: (name) => state[name],
        set: (name, value) => { state[name] = value; },
        on: (event, listener) => listeners.push([event, listener]),
        off() {},
        async save_changes() {
            Object.assign(state, await toPython(state._outbox));
            for (const [event, listener] of listeners) if (event === "change:_view") listener();
        },
    };
    el.appendChild(document.createElement("style")).textContent = styles;
    const url = URL.createObjectURL(new Blob([script], {type: "text/javascript"}));
    const widget = (await import(url)).default();
    widget.initialize({model});
    widget.render({model, el: el.appendChild(document.createElement("div"))});
}"""


def show_table(table, place):
    """Draw a SpiderWidget in the element that `place` locates, and return its Board."""

    def to_python(outbox):
        table.set_state({"_outbox": outbox})
        return table.get_state(table._PUBLISHED)

    place.page.expose_function("toPython", to_python)
    place.evaluate(RENDER, [str(table._esm), str(table._css), table.get_state(table._PUBLISHED)])
    return Board(place, show=False)
