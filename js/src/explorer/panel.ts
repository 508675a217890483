// The frontier or the rollout of the current step, beside the tree.
import { div, html, refill, setAttributes } from "../dom";
import type { Question } from "./protocol";
import type { Scene, TreeNode } from "./scene";

export class SidePanel {
  readonly element = setAttributes(div("spider-explorer-panel"), { role: "group", tabindex: 0 });
  /** Many systems hide scroll bars, so the panel says when it has more rows than room. */
  private readonly sign = html("div", { hidden: true }, "▾ Scroll for more");
  private readonly below = setAttributes(div("spider-explorer-below", this.sign), { "aria-hidden": "true" });
  private readonly observer = new ResizeObserver(() => this.showSign());

  /** `owner` names the search, where there are two. */
  constructor(
    private readonly owner: string,
    private readonly choose: (node: TreeNode) => void,
  ) {
    this.element.setAttribute("aria-label", `Frontier or rollout ${owner}`.trim());
    this.element.addEventListener("scroll", () => this.showSign());
    this.observer.observe(this.element);
  }

  dispose(): void {
    this.observer.disconnect();
  }

  show(scene: Scene, question: Question | undefined): void {
    const usual = scene.story.steps.find(({ panel }) => panel)?.panel;
    this.element.hidden = !usual;
    const panel = (question ?? scene.news)?.panel;
    refill(this.element, [panel], () => {
      if (!panel)
        return [
          html("strong", {}, usual?.title ?? ""),
          div("spider-explorer-more", scene.news ? "None at this step." : ""),
        ];
      const rows = panel.rows.map((cells, index) => ({ cells, key: panel.nodes[index] ?? -1 }));
      const head = panel.head.map((name) => (name ? html("th", {}, name) : html("td", {}, this.owner)));
      return [
        html("strong", {}, panel.title),
        html(
          "table",
          {},
          head.length > 0 && html("thead", {}, html("tr", {}, ...head)),
          html("tbody", {}, ...rows.map(({ cells, key }) => this.row(cells, scene.node(key)))),
        ),
        div("spider-explorer-more", panel.foot),
        this.below,
      ];
    });
    this.showSign();
  }

  private showSign(): void {
    const { bottom } = this.element.getBoundingClientRect();
    const lines = [...this.element.querySelectorAll("tbody tr, .spider-explorer-more:not(:empty)")];
    this.sign.hidden = lines.every((line) => line.getBoundingClientRect().bottom <= bottom + 2);
  }

  private row(cells: string[], node: TreeNode | undefined): HTMLElement {
    const row = html(
      "tr",
      { "data-node": !!node },
      ...cells.map((text) => html("td", { title: text }, text)),
    );
    // By the second half of a double click, the row may stand for another node and another question.
    if (node) row.addEventListener("click", ({ detail }) => detail < 2 && this.choose(node));
    return row;
  }
}
