"""Find the drills, and write spider_widget/advice/drills/shipped.jsonl.

    python -m tuning.drills.find [FOLDER]

The folder, dist/drills by default, keeps the candidates of each round of games. A run that was
stopped goes on from there, so empty it after a change to the search or to the players.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from operator import eq
from pathlib import Path

from spider_widget.advice import drills
from spider_widget.advice.drills.drill import Drill, drill_from_data, drill_to_data

from .candidates import Candidate, candidates_of
from .thoughtless import greedy_play_solves

SHIPPED = Path(drills.__file__).with_name("shipped.jsonl")
ROUNDS = {1: 34, 2: 18, 4: 14}  # by suits. With one, few positions need thought
WANTED = 200
MOST_SAME_COLUMNS = 4


def gathered(folder: Path) -> list[Candidate]:
    folder.mkdir(parents=True, exist_ok=True)
    found = []
    for suits, rounds in ROUNDS.items():
        for number in range(rounds):
            piece = folder / f"{suits}-{number}.json"
            if not piece.exists():
                rows = [
                    [drill_to_data(drill), *rest] for drill, *rest in candidates_of(suits, number)
                ]
                unfinished = piece.with_suffix(".part")
                unfinished.write_text(json.dumps(rows))
                unfinished.replace(piece)
            rows = json.loads(piece.read_text())
            found += [Candidate(drill_from_data(data), *rest) for data, *rest in rows]
            print(f"{piece}: {len(found)} candidates so far", flush=True)
    return found


def chosen(candidates: list[Candidate]) -> list[Candidate]:
    """Evenly by suits, goal and level, the scarcest first; at most two from a stage of a game."""
    kinds = defaultdict(list)
    for each in sorted(candidates, key=lambda each: each.luck):
        drill = each.drill
        if not greedy_play_solves(drill.goal, drill.position):
            kinds[drill.suits, drill.goal, drill.level].append(each)
    in_turn = chain(*zip_longest(*sorted(kinds.values(), key=len)))
    stages: dict[tuple[int, int, int], list[Candidate]] = defaultdict(list)
    taken = []
    for each in filter(None, in_turn):
        neighbours = stages[each.drill.suits, each.deal, len(each.drill.position.stock)]
        if len(neighbours) < 2 and not any(look_alike(each.drill, n.drill) for n in neighbours):
            neighbours.append(each)
            taken.append(each)
    return taken[:WANTED]


def look_alike(one: Drill, other: Drill) -> bool:
    same_columns = sum(map(eq, one.position.columns, other.position.columns))
    return one.goal == other.goal or same_columns > MOST_SAME_COLUMNS


def main(folder: str = "dist/drills") -> None:
    best = chosen(gathered(Path(folder)))
    easiest_first = sorted(best, key=lambda each: (len(each.drill.moves), -each.luck))
    lines = (json.dumps(drill_to_data(each.drill), separators=(",", ":")) for each in easiest_first)
    SHIPPED.write_text("\n".join(lines) + "\n", encoding="utf-8")

    proved = sum(each.is_shortest for each in best)
    print(f"{len(best)} drills; the answers of {proved} are proved to be shortest")
    counts = Counter((each.drill.suits, str(each.drill.goal), each.drill.level) for each in best)
    for suits, goal in sorted({kind[:2] for kind in counts}):
        print(suits, goal, "by level:", *(counts[suits, goal, level] for level in range(1, 6)))


if __name__ == "__main__":
    main(*sys.argv[1:])
