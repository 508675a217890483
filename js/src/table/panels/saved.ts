// Unfinished games and statistics.
import { button, type Child, div, html } from "../dom";
import type { Reply } from "../protocol";
import type { Table } from "../table";
import { clock, plural } from "../words";
import { closing, type Panel } from "./frame";

function fetched(table: Table, type: "games" | "statistics", draw: (reply: Reply) => Child): HTMLElement {
  const holder = div("sw-fetched", "Loading…");
  table.ask({ type }).then((reply) => holder.replaceChildren(reply.refused ?? (draw(reply) || "")));
  return holder;
}

export function games(table: Table): Panel {
  const list = fetched(table, "games", ({ games = [] }) =>
    games.length === 0
      ? "No other game is unfinished."
      : div(
          "sw-games",
          ...games.map(({ key, title, moves, seconds, savedAt }) => {
            const when = new Date(savedAt * 1000).toLocaleString([], {
              dateStyle: "medium",
              timeStyle: "short",
            });
            const details = html("small", {}, `${plural(moves, "move")} · ${clock(seconds)} · ${when}`);
            return button([title, details], closing(table, { type: "resume", key }));
          }),
        ),
  );
  return { title: "Unfinished games", body: [list] };
}

export function statistics(table: Table): Panel {
  const grid = fetched(table, "statistics", ({ table: [head = [], ...rows] = [] }) =>
    html(
      "table",
      {},
      html("tr", {}, ...head.map((text) => (text ? html("th", { scope: "col" }, text) : html("td")))),
      ...rows.map(([name = "", ...cells]) =>
        html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((text) => html("td", {}, text))),
      ),
    ),
  );
  return { title: "Statistics", body: [grid] };
}
