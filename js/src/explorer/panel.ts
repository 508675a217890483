// The frontier or the rollout of the current step, beside the tree.
import { div, html, refill, setAttributes } from "../dom";
import { MoreSign } from "./more-sign";
import type { Scene, TreeNode } from "./scene";

export class SidePanel {
  readonly element = setAttributes(div("spider-explorer-panel"), { role: "group", tabindex: 0 });
  private readonly sign = new MoreSign(this.element, "tbody tr, .spider-explorer-more:not(:empty)");

  /** `owner` names the search, where there are two. */
  constructor(
    private readonly owner: string,
    private readonly choose: (node: TreeNode) => void,
  ) {
    this.element.setAttribute("aria-label", `Frontier or rollout ${owner}`.trim());
  }

  dispose(): void {
    this.sign.dispose();
  }

  show(scene: Scene, isPredicting: boolean): void {
    const usual = scene.story.steps.find(({ panel }) => panel)?.panel;
    this.element.hidden = !usual;
    const panel = (isPredicting && scene.news?.predictPanel) || scene.news?.panel;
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
          html("tbody", {}, ...rows.map(({ cells, key }) => this.row(cells, scene.present(key)))),
        ),
        div("spider-explorer-more", panel.foot),
        this.sign.element,
      ];
    });
    this.sign.show();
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
