// One place for looking back: the report, which is fair, and the solver's verdict, which peeks.
import { button, type Child, div, html, refill } from "../../dom";
import type { Coach, Report } from "../protocol";
import { comparisonPage, inked, markLook, mistakeLabel, type Send } from "./comparison";
import type { Needs, Panel } from "./frame";

/** What a panel needs in order to show the report: Python makes it while such a panel is open. */
export function reporting(table: Needs<never>, isAsked = false): Pick<Panel, "showsReport" | "onClose"> {
  table.ask({ type: "report", isAsked });
  return { showsReport: true, onClose: () => table.ask({ type: "closeReport" }) };
}

export function totals({ working, totals }: Report): Child {
  if (working) return html("p", { class: "sw-note" }, working);
  const figures = totals.map(([name, value]) => div("", html("dt", {}, name), html("dd", {}, value)));
  return html("dl", { class: "sw-totals" }, ...figures);
}

const note = (text: string) => html("p", { class: "sw-note" }, ...inked(text));

function mistakes(report: Report, send: Send): Child[] {
  return report.mistakes.map((mistake, index) =>
    div(
      "sw-mistake",
      button(
        [...mistakeLabel(mistake), html("small", {}, `Chance fell ${mistake.cost}`)],
        send({ type: "mistake", index }),
        {
          "data-grade": mistake.grade,
          "data-focus": report.chosen === index,
          "aria-current": report.chosen === index && "true",
          title: "Go there and see why",
        },
      ),
      button("Try again", send({ type: "retry", index }), { title: "Go there and look for it yourself" }),
    ),
  );
}

function findings(report: Report, send: Send): Child[] {
  return [
    note(report.scope),
    totals(report),
    report.isStale &&
      div(
        "sw-buttons",
        report.sharedTo < report.length && button("Back to my game", send({ type: "ownLine" })),
        button("Review the new moves", send({ type: "report", afresh: true, isAsked: true })),
      ),
    note(report.note),
    div("sw-mistakes", ...mistakes(report, send)),
    report.badCards.length > 0 && html("h3", {}, "A good plan met a bad card"),
    ...report.badCards.map(note),
  ];
}

function hindsight({ review, canWatch, canRescue }: Coach, send: Send, watch: () => void): Child[] {
  if (!review?.summary) {
    return [note("The solver sees the hidden cards."), button("Ask the solver", send({ type: "review" }))];
  }
  return [
    html("p", {}, ...inked(review.summary)),
    canWatch && button("Watch the solution", watch),
    canRescue && button("Back to winnable", send({ type: "rescue" })),
  ];
}

export function review(table: Needs<"playSolution">): Panel {
  const send: Send = (gesture) => () => table.act(gesture);
  const [list, solver, detail] = [div("sw-fair"), div("sw-peeking"), div("sw-page")];
  const overview = div("sw-page", list, solver);
  // Whoever has the running verdict on has already chosen to hear the solver.
  let asksSolver = table.view.options.verdict && table.view.coach.canReview;

  function update(): void {
    const { coach } = table.view;
    const { report, review, comparison, canReview, canWatch, canRescue } = coach;
    const focused = [overview, detail].some((page) => page.matches(":focus-within"));
    solver.hidden = !canReview;
    refill(solver, [review?.summary, canWatch, canRescue], () =>
      hindsight(coach, send, () => table.playSolution(1)),
    );
    if (!report) return;
    refill(list, report, () => findings(report, send));
    refill(detail, [report.chosen, comparison && { ...comparison, look: null }], () =>
      comparison ? comparisonPage(report, comparison, send) : [],
    );
    markLook(detail, comparison?.look ?? null);
    const [shown, hidden] = comparison ? [detail, overview] : [overview, detail];
    shown.hidden = false;
    hidden.hidden = true;
    // Whoever works the panel by keyboard keeps a place in it when its buttons are replaced.
    if (focused && !shown.matches(":focus-within")) shown.querySelector<HTMLElement>("[data-focus]")?.focus();
    if (asksSolver && !report.working) {
      asksSolver = false;
      table.ask({ type: "review" });
    }
  }

  return { title: "Review", body: [overview, detail], place: "beside", update, ...reporting(table, true) };
}
