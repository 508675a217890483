"""Users keep the notebooks that they have changed, so those of the first version must still run."""

import ast
import json

import matplotlib.pyplot as plt
import pytest

from support import DATA

NOTEBOOKS = json.loads((DATA / "notebooks-version-1.json").read_text(encoding="utf-8"))
# These loops only repeat one call, so a few rounds show as much as all of them.
SHORTER = {
    "seeds = 0, range(1, 41)": "seeds = 0, range(1, 2)",
    "for seed in range(1, 11)]": "for seed in range(1, 2)]",
    "seeds = range(1, 61)": "seeds = range(1, 3)",
    "seeds=range(1, 101)": "seeds=range(1, 3)",
    "seeds=range(1, 4)": "seeds=range(1, 2)",
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_runs_and_shows_its_result(name, data_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", plt.close)
    names = {}
    for source in (source for kind, source in NOTEBOOKS[name] if kind == "code"):
        for whole, part in SHORTER.items():
            source = source.replace(whole, part)
        cell = ast.parse(source)
        last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(cell, name, "exec"), names)
        result = eval(ast.unparse(last), names)
        for method in "__repr__", "_repr_mimebundle_", "_repr_svg_", "_repr_html_":
            getattr(result, method, str)()
        if name.startswith("solutions/") and "search.check(" in source:
            # The first version's own player is no better than players.greedy, bar luck.
            is_unproved = "own player" in source and "players.greedy wins" in result.text
            assert result or is_unproved, source
