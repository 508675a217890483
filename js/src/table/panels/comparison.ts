// One mistake of the review: why it was one, and the played plan beside the better one.
import { button, type Child, div, html } from "../../dom";
import type { Comparison, Gesture, Look, Mistake, Outline, PlanName, Report } from "../protocol";
import { plural, sentence } from "../words";
import { primary } from "./frame";

export type Send = (gesture: Gesture) => () => void;

const TITLES = { played: "You played", better: "Better" };
/** A longer plan's moves are only counted, so that all its steps are in sight. */
const MOST_MOVES = 12;

/** Hearts and diamonds are red, since at this size their shapes are hard to tell from the others. */
export const inked = (text: string): Child[] =>
  text
    .split(/((?:10|[2-9AJQK])[♥♦])/)
    .map((part, index) => (index % 2 ? html("span", { class: "sw-red" }, part) : part));

/** The move, and under it its grade and kind. */
export const mistakeLabel = ({ depth, move, grade, kind }: Mistake) => [
  html("b", {}, ...inked(`Move ${depth + 1}: ${move}`)),
  div("", `${capital(grade)}: ${kind}`),
];

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function outline(plan: PlanName, { steps, end }: Outline, send: Send): Child {
  const listed = (moves: string[]) =>
    end <= MOST_MOVES
      ? html("small", {}, ...inked(moves.join(", ")))
      : moves.length > 0 && html("span", { class: "sw-counted" }, ` (${plural(moves.length, "move")})`);
  const rows = steps.map(({ at, words, moves }) =>
    button([...inked(capital(words)), listed(moves)], send({ type: "look", plan, at }), {
      title: "Show this step on the table",
      "data-at": at,
    }),
  );
  return html(
    "div",
    { class: "sw-outline", "data-plan": plan, role: "group", "aria-label": TITLES[plan] },
    html("h3", {}, TITLES[plan]),
    ...rows,
  );
}

export function comparisonPage(report: Report, comparison: Comparison, send: Send): Child[] {
  const { chosen: index, mistakes } = report;
  const mistake = mistakes[index ?? -1];
  if (index === null || !mistake) return [];
  const { why, cost, played, better, drill } = comparison;
  const show = (label: string, plan: PlanName | null) =>
    button(label, send({ type: "look", plan, at: plan ? comparison[plan].end : 0 }), {
      "data-end": plan ?? "",
    });
  const step = (label: string, to: number) =>
    button(label, send({ type: "mistake", index: to }), { "aria-disabled": String(!mistakes[to]) });
  return [
    div(
      "sw-paging",
      button("‹ All mistakes", send({ type: "hush" })),
      step("Prev", index - 1),
      `${index + 1} of ${mistakes.length}`,
      step("Next", index + 1),
    ),
    html(
      "div",
      { class: "sw-fair" },
      html("div", { class: "sw-blamed", "data-grade": mistake.grade }, ...mistakeLabel(mistake)),
      html("p", { class: "sw-why" }, ...inked(sentence(why))),
      html("p", { class: "sw-note" }, sentence(cost)),
      div("sw-outlines", outline("played", played, send), outline("better", better, send)),
    ),
    html(
      "div",
      { class: "sw-ends", role: "group", "aria-label": "The table to show" },
      show("Before", null),
      show("After yours", "played"),
      show("After better", "better"),
    ),
    div(
      "sw-buttons",
      button("Try again", send({ type: "retry", index }), { ...primary, "data-focus": true }),
      drill !== null && button("Practise as a drill", send({ type: "practise", drill })),
    ),
  ];
}

/** Marks the buttons of the table on show. They are not rebuilt, so that they keep the focus. */
export function markLook(page: HTMLElement, look: Look | null): void {
  for (const end of page.querySelectorAll<HTMLElement>("[data-end]")) {
    end.ariaPressed = String(look ? look.alike !== null && look.plan === end.dataset.end : !end.dataset.end);
  }
  const steps = [...page.querySelectorAll<HTMLElement>("[data-at]")];
  const current = steps.findLast(
    ({ dataset, parentElement }) =>
      look?.next && parentElement?.dataset.plan === look.plan && Number(dataset.at) <= look.at,
  );
  for (const step of steps) step.ariaCurrent = step === current ? "step" : null;
}
