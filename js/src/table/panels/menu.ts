// The Game menu: a new game, the switches, and what is saved.
import { button, div, html } from "../dom";
import { chooseColours } from "../look";
import type { Option } from "../protocol";
import type { Table } from "../table";
import { plural, sentence } from "../words";
import { copyPosition, downloadRecord, openRecord } from "./files";
import { closing, type Panel, primary } from "./frame";

const LEVELS = { 1: "easy", 2: "medium", 4: "hard" };

function toggle(label: string, note: string, checked: boolean, change?: (on: boolean) => void) {
  const input = html("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change?.(input.checked));
  const text = html("span", {}, label, note !== "" && html("small", {}, note));
  return { input, element: html("label", { class: "sw-switch" }, input, text) };
}

const option = (table: Table, name: Option, label: string, note: string) =>
  toggle(label, note, table.view.options[name], (on) => table.act({ type: "option", name, on })).element;

function newGame(table: Table): HTMLElement {
  const { rules } = table.view;
  const level = rules.suits in LEVELS ? rules.suits : 4;
  const radios = Object.entries(LEVELS).map(([suits, name]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "suits", value: suits, checked: Number(suits) === level }),
      html("span", {}, plural(Number(suits), "suit"), html("small", {}, name)),
    ),
  );
  const seed = html("input", {
    type: "text",
    inputmode: "numeric",
    placeholder: "random",
    autocomplete: "off",
  });
  const numbering = html(
    "select",
    { "aria-label": "Numbering" },
    html("option", { value: "kpat" }, "as in KPat"),
    html("option", { value: "pysol", selected: rules.numbering === "pysol" }, "as in PySol"),
  );
  const dealOnEmpty = toggle("Deal onto empty columns", "", rules.dealOnEmpty);
  const problem = html("p", { class: "sw-problem", role: "alert" });
  const suits = () => Number(new FormData(form).get("suits"));
  const start = async () => {
    const { refused } = await table.act({
      type: "new",
      suits: suits(),
      seed: seed.value,
      numbering: numbering.value,
      dealOnEmpty: dealOnEmpty.input.checked,
    });
    if (refused) problem.textContent = sentence(refused);
    else table.panels.close();
  };
  const form: HTMLFormElement = html(
    "form",
    {},
    html("h3", {}, "New game"),
    html("div", { class: "sw-levels", role: "radiogroup", "aria-label": "Suits" }, ...radios),
    div("sw-field", html("label", {}, "Deal number", seed), numbering),
    dealOnEmpty.element,
    option(table, "winnableOnly", "Winnable deals only", "The solver checks a random deal first"),
    problem,
    div(
      "sw-buttons",
      button("Start", start, primary),
      button("Deal of the day", () => closing(table, { type: "daily", suits: suits() })()),
    ),
  );
  // With one text field and no submit button, Enter in that field submits the form.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  return form;
}

export function menu(table: Table): Panel {
  const { root, view } = table;
  const fourColours = root.classList.contains("sw-four-colours");
  const settings = div(
    "",
    html("h3", {}, "Table"),
    toggle("Four-colour cards", "", fourColours, (on) => chooseColours(root, on)).element,
    option(table, "instantHints", "Instant hints", "Marks the worthwhile moves as you play"),
    option(table, "verdict", "Can I still win?", "A running verdict; it sees the hidden cards"),
    html("h3", {}, "Your games"),
    div(
      "sw-links",
      view.saving.on && button("Unfinished games", () => table.open("games")),
      view.saving.on && button("Statistics", () => table.open("statistics")),
      button("Download record", () => downloadRecord(table)),
      button("Open a record…", () => openRecord(table)),
      button("Copy position", () => copyPosition(table)),
    ),
  );
  return { title: "Game", body: [div("sw-halves", newGame(table), settings)] };
}
