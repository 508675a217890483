import { div, html } from "../../dom";
import { KEY_LIST } from "../keys";
import type { Game } from "../protocol";
import type { Panel } from "./frame";

export function help({ view: { rules } }: Pick<Game, "view">): Panel {
  const points = [
    `Build runs of one suit from ${rules.ranks === 13 ? "king" : "the top rank"} down to ace. A full run leaves the table; clear them all to win.`,
    "A card goes on any card one rank higher, or into an empty column. Cards of one suit in order move together.",
    "Drag cards, or click to send them to their best place. A pile of mixed suits moves in one go when there is room to shift it piece by piece.",
    `The stock deals a card to every column${rules.dealOnEmpty ? "" : ", but not while one is empty"}.`,
    "You start with 500 points. Each move costs 1 and each finished set earns 100. Undo gives the point back.",
    "Practice, in the Game menu, sets drills: reach a goal with the cards in sight and no deal. Your game waits meanwhile.",
  ];
  const keys = KEY_LIST.flatMap(([key, use]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, use)]);
  return {
    title: "Rules and keys",
    body: [
      div(
        "sw-halves",
        html("ul", {}, ...points.map((point) => html("li", {}, point))),
        html("dl", { class: "sw-keys" }, ...keys),
      ),
    ],
  };
}
