// The panels that end a game.
import { button, div, html } from "../dom";
import type { Table } from "../table";
import { clock, plural } from "../words";
import { closing, type Panel, primary } from "./frame";

export function won(table: Table): Panel {
  const { score, moves, seconds, undos, hints, solves, saving } = table.view;
  const figures = Object.entries({ Score: score, Moves: moves, Time: clock(seconds) });
  const help = [
    plural(undos, "undo"),
    plural(hints, "hint"),
    ...(solves > 0 ? ["with the solver's help"] : []),
  ];
  return {
    title: "You won!",
    body: [
      html(
        "dl",
        { class: "sw-results" },
        ...figures.map(([name, value]) => div("", html("dt", {}, name), html("dd", {}, String(value)))),
      ),
      html("p", { class: "sw-note" }, help.join(", ")),
      div(
        "sw-buttons",
        button("New Deal", closing(table, { type: "new" }), primary),
        button("Play again", closing(table, { type: "restart" })),
        saving.on && button("Statistics", () => table.open("statistics")),
      ),
    ],
  };
}

export function stuck(table: Table): Panel {
  return {
    title: "No move is left",
    body: [
      html("p", {}, "Go back and try another way, or start afresh. The review sees the hidden cards."),
      div(
        "sw-buttons",
        button("Undo", closing(table, { type: "undo" }), primary),
        button("Review", closing(table, { type: "review" })),
        button("Restart", closing(table, { type: "restart" })),
        button("New Deal", closing(table, { type: "new" })),
      ),
    ],
  };
}
