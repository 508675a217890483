// The choice of drills, with the progress in each group.
import { button, div, html, refill, setText } from "../../dom";
import type { DrillGroup } from "../protocol";
import { sentence } from "../words";
import { closing, type Needs, type Panel } from "./frame";

const SOLVED =
  "A drill is solved when you reach its goal without seeing the answer. " +
  "One whose answer you saw, or that you left after a move, comes back later.";

export function drills(table: Needs<"closePanel">): Panel {
  const list = div("sw-drill-groups");
  const notice = html("p", { class: "sw-problem" });
  const choice = ({ key, name, progress, share, isChosen }: DrillGroup) => {
    const start = closing(table, { type: "practise", group: key });
    const element = button([name, html("small", {}, progress)], start, {
      "aria-current": isChosen && "true",
      "data-focus": isChosen,
    });
    element.style.setProperty("--share", `${100 * share}%`);
    return element;
  };
  const update = () => {
    const { practice } = table.view;
    refill(list, practice?.groups, () => practice?.groups.map(choice) ?? []);
    setText(notice, sentence(practice?.notice ?? ""));
  };
  update();
  return { title: "Drills", body: [list, html("p", { class: "sw-note sw-remark" }, SOLVED), notice], update };
}
