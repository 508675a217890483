"""Writes tables.h: all that the simulator must know of the package's tables and constants."""

import math
from dataclasses import astuple, fields

import numpy as np

from spider_widget.advice.model import features, graph_net, weights
from spider_widget.advice.model.weights import (
    BASELINES,
    COLUMN_TABLES,
    GRAPH_TABLES,
    GUIDE,
    TABLES,
    UNIT,
    Style,
)
from spider_widget.advice.planning import beam, planner

from ..native import Floats

# The tables whose rows are added up into each kind of input. They lie together, in this order.
EMBEDDINGS = {
    "column": [*COLUMN_TABLES][: [*COLUMN_TABLES].index("recurrent")],
    "run": [name for name in GRAPH_TABLES if name.startswith("run_")],
    "card": [name for name in GRAPH_TABLES if name.startswith("card_")],
    "global": [name for name in GRAPH_TABLES if name.startswith("global_")][:-1],  # not the readout
}

WHOLE_NUMBERS = {
    weights: ["STAGES", "STATE", "CARD_STATE", "DEPTHS", "ROUNDS"],
    features: ["FITS", "BREAK", "FLOOR", "FACE_DOWN"],
    graph_net: ["NO_RUN", "SAME", "CHANGED", "EMPTIED", "TURNED", "POOLED"],
    beam: ["MOST_LAYERS", "IDLE_LAYERS_WHEN_SURE"],
}
LOG_ODDS = {beam: ["SURE"], planner: ["NEAR_BEST", "FINALIST_CROWDING"]}


def header() -> str:
    others = [name for name in TABLES if name.removeprefix(GUIDE) not in COLUMN_TABLES]
    lines = [
        "#pragma once",
        "#include <cstring>",
        *_constants(),
        "using State = Vector<STATE>;",
        "using CardState = Vector<CARD_STATE>;",
        f"struct Style {{ float {', '.join(field.name for field in fields(Style))}; }};",
        "struct ColumnRnn {",
        *map(_declaration, COLUMN_TABLES),
        "};",
        "struct Network {",
        "ColumnRnn value, guide;",
        *map(_declaration, others),
        "Style style;",
        "};",
        "inline void read_network(Network& net, const float* packed) {",
        "auto read = [&](auto& table) {",
        "  std::memcpy(&table, packed, sizeof table), packed += sizeof table / sizeof(float);",
        "};",
        *(f"read(net.{_member(name)});" for name in [*TABLES, "style"]),
        "}",
    ]
    return "\n".join(lines) + "\n"


def packed(tables: dict[str, Floats], style: Style) -> Floats:
    """Weights in log-odds, as `read_network` takes them."""
    return np.hstack([*(tables[name].ravel() for name in TABLES), astuple(style)], dtype=np.float32)


def _constants() -> list[str]:
    whole = {name: vars(module)[name] for module, names in WHOLE_NUMBERS.items() for name in names}
    for kind, names in EMBEDDINGS.items():
        whole[f"{kind.upper()}_INPUTS"] = sum(math.prod(TABLES[name][:-1]) for name in names)
    whole["BASELINE_INPUTS"] = sum(map(math.prod, BASELINES.values()))
    log_odds = {name: vars(module)[name] for module, names in LOG_ODDS.items() for name in names}
    return [f"constexpr int {name} = {value};" for name, value in whole.items()] + [
        f"constexpr float {name} = {value / UNIT};" for name, value in log_odds.items()
    ]


def _declaration(name: str) -> str:
    """A table whose last axis is a state, or several, is an array of vectors."""
    *outer, last = shape = TABLES[name]
    kind, sizes = (f"Vector<{last}>", outer) if last % 16 == 0 else ("float", list(shape))
    return f"{kind} {name}{''.join(f'[{size}]' for size in sizes)};"


def _member(name: str) -> str:
    if name in COLUMN_TABLES:
        return f"value.{name}"
    return name.replace(GUIDE, "guide.") if name.removeprefix(GUIDE) in COLUMN_TABLES else name
