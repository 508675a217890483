// The panels that end a game.
import { button, div, html } from "../../dom";
import { clock, plural } from "../words";
import { closing, type Needs, type Panel, primary } from "./frame";

export function won(table: Needs<"closePanel" | "open">): Panel {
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
        button("Play again", closing(table, { type: "again" })),
        saving.on && button("Statistics", () => table.open("statistics")),
      ),
    ],
  };
}

export function stuck(table: Needs<"closePanel">): Panel {
  const { canReview } = table.view.coach;
  const peeking = canReview && " Review and Back to winnable see the hidden cards.";
  return {
    title: "No move is left",
    body: [
      html("p", {}, "Go back and try another way, or start afresh.", peeking),
      div(
        "sw-buttons",
        button("Undo", closing(table, { type: "undo" }), primary),
        canReview && button("Back to winnable", closing(table, { type: "rescue" })),
        canReview && button("Review", closing(table, { type: "review" })),
        button("Restart", closing(table, { type: "restart" })),
        button("New Deal", closing(table, { type: "new" })),
      ),
    ],
  };
}
