// The Game menu: a new game, the switches, and what is saved.
import { button, div, html, setText } from "../../dom";
import { chooseColours } from "../look";
import type { Game, NextDeal, Option } from "../protocol";
import { COACHING, remember } from "../switches";
import { changesToCome, plural } from "../words";
import { copyPosition, downloadRecord, type FileActions, openRecord } from "./files";
import { closing, form, type Needs, type Panel, primary } from "./frame";

const LEVELS = { 1: "easy", 2: "medium", 4: "hard" };

function toggle(label: string, note: string, checked: boolean, change: (on: boolean) => void) {
  const input = html("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  const text = html("span", {}, label, note !== "" && html("small", {}, note));
  return html("label", { class: "sw-switch" }, input, text);
}

const option = (game: Game, name: Option, label: string, note: string) =>
  toggle(label, note, game.view.options[name], (on) => {
    for (const kept of COACHING) if (kept === name) remember(kept, on);
    game.act({ type: "option", name, on });
  });

/** Python keeps each choice as it is made, so every way to a new deal obeys it. */
function newGame(table: Needs<"closePanel">, toCome: HTMLElement): HTMLElement {
  const { nextDeal } = table.view;
  const choose = (choice: Partial<NextDeal>) => table.ask({ type: "choose", ...choice });
  const radios = Object.entries(LEVELS).map(([value, name]) => {
    const suits = Number(value);
    const radio = html("input", { type: "radio", name: "suits", checked: suits === nextDeal.suits });
    radio.addEventListener("change", () => choose({ suits }));
    return html("label", {}, radio, html("span", {}, plural(suits, "suit"), html("small", {}, name)));
  });
  const seed = html("input", {
    type: "text",
    placeholder: "random",
    autocomplete: "off",
    value: nextDeal.seed,
  });
  seed.addEventListener("input", () => choose({ seed: seed.value }));
  const numbering = html(
    "select",
    { "aria-label": "Numbering" },
    html("option", { value: "kpat" }, "as in KPat"),
    html("option", { value: "pysol", selected: nextDeal.numbering === "pysol" }, "as in PySol"),
  );
  numbering.addEventListener("change", () => choose({ numbering: numbering.value }));
  const { element, problem, send } = form(async () => {
    const { refused } = await table.act({ type: "new" });
    if (!refused) table.closePanel();
    return refused;
  });
  element.append(
    html("h3", {}, "Next game"),
    html("div", { class: "sw-levels", role: "radiogroup", "aria-label": "Suits" }, ...radios),
    div("sw-field", html("label", {}, "Deal number", seed), numbering),
    toggle("Deal onto empty columns", "", nextDeal.dealOnEmpty, (dealOnEmpty) => choose({ dealOnEmpty })),
    option(table, "winnableOnly", "Winnable deals only", "The solver checks a random deal first"),
    div(
      "sw-buttons",
      button("Start", send, primary),
      button("Deal of the day", closing(table, { type: "daily" })),
    ),
    problem,
    toCome,
  );
  return element;
}

export function menu(table: FileActions & Needs<"root" | "open">): Panel {
  const { root, view } = table;
  const fourColours = root.classList.contains("sw-four-colours");
  const toCome = html("p", { class: "sw-note sw-remark" });
  const settings = div(
    "",
    html("h3", {}, "Table"),
    toggle("Four-colour cards", "", fourColours, (on) => chooseColours(root, on)),
    option(table, "instantHints", "Instant hints", "Marks the worthwhile moves"),
    option(table, "odds", "Odds meter", "Your chance; it counts as a hint"),
    option(table, "tutor", "Tutor", "Says what a mistake cost"),
    option(table, "verdict", "Can I still win?", "A verdict that sees the hidden cards"),
  );
  const games = div(
    "",
    html("h3", {}, "Your games"),
    div(
      "sw-links",
      button("Review", () => table.open("review")),
      button("Practice", closing(table, { type: "practise" })),
      button("Back to winnable", closing(table, { type: "rescue" })),
      view.saving.on && button("All games", () => table.open("games")),
      view.saving.on && button("Statistics", () => table.open("statistics")),
      button("Download record", () => downloadRecord(table)),
      button("Open a record…", () => openRecord(table)),
      button("Copy position", () => copyPosition(table)),
    ),
    html("p", { class: "sw-note sw-remark" }, "Back to winnable sees the hidden cards."),
  );
  return {
    title: "Game",
    body: [div("sw-halves", newGame(table, toCome), settings, games)],
    update: () => setText(toCome, changesToCome(table.view)),
  };
}
