// Asks for a card that has turned up in a game followed from another program, or corrects one.
import { button, div, html } from "../../dom";
import { UNKNOWN } from "../protocol";
import { unknownColumns } from "../scene";
import { cardName, letter } from "../words";
import { form, type Needs, type Panel, primary } from "./frame";

export function fill(table: Needs<"askForCard" | "closePanel">, column: number): Panel {
  const { columns } = table.view;
  const face = columns[column]?.at(-1) ?? UNKNOWN;
  const waiting = unknownColumns(table.view).length;
  const card = html("input", {
    type: "text",
    placeholder: "7H, 10s, Q♦",
    autocomplete: "off",
    "data-focus": true,
  });
  const chooser = html(
    "select",
    { "aria-label": "Column" },
    ...columns.map(
      (faces, index) =>
        faces.length > 0 &&
        html("option", { value: index, selected: index === column }, `Column ${letter(index)}`),
    ),
  );
  chooser.addEventListener("change", () => table.askForCard(Number(chooser.value)));
  const { element, problem, send } = form(async () => {
    const { refused } = await table.act({ type: "fill", column, card: card.value });
    if (refused) return refused;
    const left = unknownColumns(table.view);
    const next = left.find((other) => other > column) ?? left[0];
    if (next === undefined) table.closePanel();
    else table.askForCard(next);
    return undefined;
  });
  const isNamed = face !== UNKNOWN;
  const note = isNamed
    ? `It is now the ${cardName(face)}. For a covered card, first go back to where it is exposed.`
    : waiting > 1 && `Or type all ${waiting} unknown cards at once, from left to right.`;
  element.append(
    div(
      "sw-field",
      chooser,
      html("label", {}, "Card", card),
      button(isNamed ? "Correct" : "Fill in", send, primary),
    ),
    html("p", { class: "sw-note" }, note),
    problem,
  );
  return { title: `Which card is in column ${letter(column)}?`, body: [element], place: "below", column };
}
