"""Running a cell again closes what it made before, wherever the host keeps the cell's id."""

import json
import re
from types import SimpleNamespace

import ipywidgets
import pytest

from spider_widget import Explorer, Game, SpiderWidget
from spider_widget.widget.link import reruns


def jupyter(cell, header):
    return SimpleNamespace(parent_header={"header": header, "metadata": {"cellId": cell}})


def colab(cell, header):
    metadata = {"colab": {"cell_id": cell}}
    return SimpleNamespace(parent_header={"header": header, "metadata": metadata})


def jupyterlite(cell, header):
    request = {"header": header, "metadata": {"cellId": cell}}
    return SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))


@pytest.fixture
def table_in(monkeypatch):
    def make(shell):
        monkeypatch.setattr(reruns, "get_ipython", lambda: shell)
        return SpiderWidget(autosave=False)

    return make


@pytest.mark.parametrize("host", [jupyter, colab, jupyterlite])
def test_only_the_tables_of_the_cells_earlier_run_are_closed(host, table_in):
    runs = [("a", "1"), ("a", "1"), ("b", "2"), ("a", "3"), ("a", "3")]
    tables = [table_in(host(cell, {"msg_id": run})) for cell, run in runs]
    assert [table.comm is None for table in tables] == [True, True, False, False, False]


@pytest.mark.parametrize("shell", [None, SimpleNamespace(), jupyter(None, {"msg_id": "1"})])
def test_nothing_is_closed_where_cells_have_no_ids(shell, table_in):
    first = table_in(shell)
    table_in(jupyter(None, {"msg_id": "2"}))
    assert first.comm is not None


HOLDERS = {
    "box": lambda widget: ipywidgets.VBox([ipywidgets.HBox([widget])]),
    "tabs": lambda widget: ipywidgets.Tab([widget]),
    "grid": lambda widget: ipywidgets.AppLayout(center=widget),
    "link": lambda widget: ipywidgets.jsdlink((widget, "_view"), (ipywidgets.Label(), "value")),
    "layout": lambda widget: ipywidgets.Button(layout=widget.layout),
}


@pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)
@pytest.mark.parametrize("make", [SpiderWidget, Explorer])
def test_what_held_a_closed_widget_refers_only_to_open_ones(make, hold):
    widget = make(Game())
    hold(widget)
    closed = widget.model_id
    widget.close()
    state = ipywidgets.Widget.get_manager_state()["state"]
    assert closed not in state
    assert set(re.findall(r"IPY_MODEL_(\w+)", json.dumps(state))) <= state.keys()
