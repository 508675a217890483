// The list of all saved games, a page at a time.

import { button, div, enable, html, refill, setText } from "../../dom";
import type { GamesPage, Gesture, SavedGame, Which } from "../protocol";
import { clock, plural, sentence } from "../words";
import { download } from "./files";
import type { Needs, Panel } from "./frame";

const FILTERS: [Which, string][] = [
  ["all", "All"],
  ["unfinished", "Not won"],
  ["won", "Won"],
];

function description({ title, status, moves, comments, seconds, savedAt }: SavedGame, isOnTable: boolean) {
  const details = [
    status,
    plural(moves, "move"),
    clock(seconds),
    comments > 0 && plural(comments, "comment"),
    new Date(savedAt * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
  const name = isOnTable ? `${title} (on the table)` : title;
  return div("", name, html("small", {}, details.filter(Boolean).join(" · ")));
}

export function games(table: Needs<"closePanel" | "open">): Panel {
  let which: Which = "all";
  let page: GamesPage = { rows: [], start: 0, total: 0, size: 0, onTable: null };
  const list = html("ul", { class: "sw-games", tabindex: -1 }, html("li", {}, "Loading…"));
  const problem = html("p", { class: "sw-problem", role: "alert" });
  const range = html("span", { role: "status" });
  const turnTo = (start: number) => load({ type: "games", which, start });
  const newer = button("Newer", () => turnTo(page.start - page.size));
  const older = button("Older", () => turnTo(page.start + page.size));
  const filters = FILTERS.map(([name, label]) =>
    button(label, () => {
      which = name;
      turnTo(0);
    }),
  );

  async function load(gesture: Gesture): Promise<void> {
    const { games, refused } = await table.ask(gesture);
    setText(problem, sentence(refused ?? ""));
    const isTurned = games?.start !== page.start || gesture.type === "games";
    page = games ?? page;
    const { rows, start, total } = page;
    refill(list, [page, refused], () =>
      rows.length > 0 || refused ? rows.map(row) : [html("li", {}, "There is no such game yet.")],
    );
    if (isTurned) list.scrollTop = 0;
    setText(
      range,
      total > 0 ? `${start + 1} to ${start + rows.length} of ${total.toLocaleString("en")}` : "",
    );
    enable(newer, start > 0);
    enable(older, start + rows.length < total);
    filters.forEach((each, index) => {
      each.setAttribute("aria-pressed", String(FILTERS[index]?.[0] === which));
    });
  }

  async function resume(key: number, then: () => void): Promise<void> {
    const { refused } = await table.act({ type: "resume", key });
    if (refused) setText(problem, sentence(refused));
    else then();
  }

  function row(game: SavedGame): HTMLElement {
    const { key, title } = game;
    const action = (label: string, act: () => void) =>
      button(label, act, { "aria-label": `${label} ${title}` });
    // Deleting can't be undone, so it takes a second press. Python refuses the game on the table.
    const remove = action("Delete", () => {
      if (remove.textContent === "Delete" && key !== page.onTable) {
        remove.replaceChildren("Delete?");
        return;
      }
      list.focus({ preventScroll: true }); // the button is about to go
      load({ type: "forget", key, which, start: page.start });
    });
    return html(
      "li",
      {},
      description(game, key === page.onTable),
      action("Open", () => resume(key, () => table.closePanel())),
      action("Review", () => resume(key, () => table.open("review"))),
      action("Download", () => download(table, key)),
      remove,
    );
  }

  turnTo(0);
  return { title: "All games", body: [div("sw-pages", ...filters, range, newer, older), problem, list] };
}
