// The panels that end a game.
import { button, type Child, div, html, refill } from "../../dom";
import { clock, plural } from "../words";
import { closing, type Needs, type Panel, primary } from "./frame";
import { reporting, totals } from "./review";

/** The report is made while the panel is read, and its totals appear in it. */
function withReport(table: Needs<never>, title: string, body: Child[], buttons: Child[]): Panel {
  const figures = div("sw-outcome-report");
  const update = () => {
    const { report } = table.view.coach;
    refill(figures, [report?.working, report?.totals, report?.isStale], () => [
      report?.isStale
        ? html("p", { class: "sw-note" }, "This was a new try. Review still has the game that you played.")
        : report && totals(report),
    ]);
  };
  return { title, body: [...body, figures, div("sw-buttons", ...buttons)], update, ...reporting(table) };
}

export function won(table: Needs<"closePanel" | "open">): Panel {
  const { score, moves, seconds, undos, hints, solves, saving } = table.view;
  const figures = Object.entries({ Score: score, Moves: moves, Time: clock(seconds) });
  const help = [
    plural(undos, "undo"),
    plural(hints, "hint"),
    ...(solves > 0 ? ["with the solver's help"] : []),
  ];
  const results = figures.map(([name, value]) =>
    div("", html("dt", {}, name), html("dd", {}, String(value))),
  );
  return withReport(
    table,
    "You won!",
    [html("dl", { class: "sw-results" }, ...results), html("p", { class: "sw-note" }, help.join(", "))],
    [
      button("New Deal", closing(table, { type: "new" }), primary),
      button("Review", () => table.open("review")),
      button("Play again", closing(table, { type: "again" })),
      saving.on && button("Statistics", () => table.open("statistics")),
    ],
  );
}

export function stuck(table: Needs<"closePanel" | "open">): Panel {
  const { moves, coach } = table.view;
  const peeking = coach.canRescue && " Back to winnable sees the hidden cards.";
  return withReport(
    table,
    "No move is left",
    [html("p", {}, "Go back and try another way, or start afresh.", peeking)],
    [
      moves > 0 && button("Undo", closing(table, { type: "undo" }), primary),
      button("Review", () => table.open("review")),
      coach.canRescue && button("Back to winnable", closing(table, { type: "rescue" })),
      moves > 0 && button("Restart", closing(table, { type: "restart" })),
      button("New Deal", closing(table, { type: "new" })),
    ],
  );
}
