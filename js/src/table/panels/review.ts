// One place for looking back: the report, which is fair, and the solver's verdict, which peeks.
import { button, type Child, div, html, refill, setText } from "../../dom";
import { mistakeName } from "../graph";
import type { Gesture, Report, View } from "../protocol";
import type { Needs, Panel } from "./frame";

type Send = (gesture: Gesture) => () => void;

/** What a panel needs in order to show the report: Python makes it while such a panel is open. */
export function reporting(table: Needs<never>): Pick<Panel, "showsReport" | "onClose"> {
  table.ask({ type: "report" });
  return { showsReport: true, onClose: () => table.ask({ type: "closeReport" }) };
}

export function totals({ working, totals }: Report): Child {
  if (working) return html("p", { class: "sw-note" }, working);
  const figures = totals.map(([name, value]) => div("", html("dt", {}, name), html("dd", {}, value)));
  return html("dl", { class: "sw-totals" }, ...figures);
}

function mistakes(report: Report, send: Send): Child[] {
  return report.mistakes.map((mistake, index) =>
    div(
      "sw-mistake",
      button(
        [`Move ${mistake.depth + 1}`, html("small", {}, `${mistake.grade}, ${mistake.cost}`)],
        send({ type: "mistake", index }),
        {
          "data-grade": mistake.grade,
          "aria-label": mistakeName(mistake),
          "aria-current": report.chosen === index && "true",
          title: "Go there and draw the better plan",
        },
      ),
      button("Try again", send({ type: "retry", index }), { title: "Go there and look for it yourself" }),
    ),
  );
}

function hindsight({ coach, moves }: View, send: Send, watch: () => void): Child[] {
  if (!coach.review?.summary) return [button("Ask the solver", send({ type: "review" }))];
  const { summary, winnableTo } = coach.review;
  return [
    html("p", {}, summary),
    winnableTo !== null &&
      (moves <= winnableTo
        ? button("Watch the solution", watch)
        : button("Back to winnable", send({ type: "rescue" }))),
  ];
}

export function review(table: Needs<"playSolution">): Panel {
  const send: Send = (gesture) => () => table.act(gesture);
  const [figures, list, solver] = [div(""), div("sw-mistakes"), div("sw-links")];
  const note = html("p", { class: "sw-note" });
  // Whoever has the running verdict on has already chosen to hear the solver.
  let asksSolver = table.view.options.verdict && table.view.coach.canReview;

  function update(): void {
    const { view } = table;
    const { report, review } = view.coach;
    const isPast = view.moves > (review?.winnableTo ?? 0);
    refill(solver, [review, isPast], () => hindsight(view, send, () => table.playSolution(1)));
    if (!report) return;
    refill(figures, [report.working, report.totals], () => [totals(report)]);
    setText(note, report.note);
    refill(list, [report.mistakes, report.chosen, report.isStale], () => [
      report.isStale && button("Review the new moves", send({ type: "report" })),
      ...mistakes(report, send),
    ]);
    if (asksSolver && !report.working) {
      asksSolver = false;
      table.ask({ type: "review" });
    }
  }

  const peeking = div(
    "sw-peeking",
    html("h3", {}, "Peeking"),
    html("p", { class: "sw-note" }, "The solver sees the hidden cards."),
    solver,
  );
  return {
    title: "Review",
    body: [div("sw-fair", figures, note, list), peeking],
    place: "beside",
    update,
    ...reporting(table),
  };
}
