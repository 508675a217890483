// Asks for a card that has turned up in a game followed from another program.
import { button, div, html } from "../dom";
import { UNKNOWN } from "../protocol";
import type { Table } from "../table";
import { letter, sentence } from "../words";
import { type Panel, primary } from "./frame";

export function fill(table: Table): Panel {
  const { columns } = table.view;
  const column = columns.findIndex((faces) => faces.at(-1) === UNKNOWN);
  const card = html("input", {
    type: "text",
    placeholder: "7H, 10s, Q♦",
    autocomplete: "off",
    "data-focus": true,
  });
  const problem = html("p", { class: "sw-problem", role: "alert" });
  const submit = async () => {
    const { refused } = await table.act({ type: "fill", column, card: card.value });
    if (refused) {
      problem.textContent = sentence(refused);
      return;
    }
    table.panels.close();
    if (table.view.columns.some((faces) => faces.at(-1) === UNKNOWN)) table.open("fill");
  };
  const form = html(
    "form",
    {},
    div("sw-field", html("label", {}, "Card", card), button("Fill in", submit, primary)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return { title: `Which card is in column ${letter(column)}?`, body: [form, problem], aside: true };
}
