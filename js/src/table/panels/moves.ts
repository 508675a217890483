// The move list. It is fetched a page at a time, so a long game costs nothing until it is looked at.
import { button, type Child, div, html, refill } from "../../dom";
import type { Branch, Reply } from "../protocol";
import { plural } from "../words";
import type { Needs, Panel } from "./frame";

const PAGE = 200;
const BRANCHES = 50;

export function moves(table: Needs<"keepingFocus">): Panel {
  const lines = div("sw-lines");
  const list = div("sw-move-list");
  let shown = -1;
  let fetching = false;
  let branchesWanted = BRANCHES;

  const branchButton = ({ depth, child, text, length }: Branch) =>
    button([`Move ${depth}: ${text}`, html("small", {}, plural(length, "move"))], () =>
      table.act({ type: "branch", depth, child }),
    );

  function draw({ rows, branches, moreBranches }: NonNullable<Reply["list"]>, start: number): void {
    const { moves: current, length } = table.view;
    const entries = start === 0 ? [{ depth: 0, text: "start" }, ...rows] : rows;
    const showMore = () => {
      branchesWanted += 4 * BRANCHES;
      load(start);
    };
    refill(lines, [branches, moreBranches, start], (): Child[] => [
      branches.length > 0 && html("h3", {}, `Other lines (${branches.length + moreBranches})`),
      ...branches.map(branchButton),
      moreBranches > 0 && button(`${plural(moreBranches, "earlier line")}…`, showMore),
    ]);
    refill(list, [entries, length > start + PAGE], () => [
      start > 0 && button("Earlier moves", () => load(start - PAGE)),
      ...entries.map(({ depth, text }) =>
        button([html("small", {}, String(depth || "")), text], () => table.act({ type: "goto", depth }), {
          "data-depth": depth,
        }),
      ),
      length > start + PAGE && button("Later moves", () => load(start + PAGE)),
    ]);
    for (const row of list.querySelectorAll<HTMLElement>("[data-depth]")) {
      const depth = Number(row.dataset.depth);
      row.ariaCurrent = depth === current ? "step" : null;
      row.classList.toggle("sw-undone", depth > current);
      const top = row.offsetTop - list.scrollTop;
      const outOfSight = top < 0 || top + row.offsetHeight > list.clientHeight;
      if (depth === current && outOfSight) list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }

  async function load(start: number): Promise<void> {
    shown = table.view.version;
    fetching = true;
    const reply = await table.ask({ type: "list", start, count: PAGE, branches: branchesWanted });
    fetching = false;
    table.keepingFocus(() => reply.list && draw(reply.list, start));
    update();
  }

  function markLosingMove(): void {
    const { review } = table.view.coach;
    for (const row of list.querySelectorAll<HTMLElement>("[data-depth]")) {
      const depth = Number(row.dataset.depth);
      row.classList.toggle("sw-losing", review?.blamed === depth);
    }
  }

  function update(): void {
    markLosingMove();
    const { version, moves: current } = table.view;
    if (fetching || version === shown || !list.isConnected) return;
    load(Math.floor(Math.max(current - 1, 0) / PAGE) * PAGE);
  }

  return { title: "Moves", body: [list, lines], place: "beside", update };
}
