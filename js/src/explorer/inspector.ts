// The chosen node, beside the tree: its position, its numbers and the moves that lead to it.
import { button, div, enable, html, setAttributes } from "../dom";
import type { Detail } from "./protocol";
import type { Scene, TreeNode } from "./scene";

export class Inspector {
  readonly element: HTMLElement;
  private readonly name = html("strong", { class: "spider-explorer-name" });
  private readonly picture = html("img", { class: "spider-explorer-position", hidden: true });
  private readonly facts = html("dl", { class: "spider-explorer-facts" });
  private readonly notice = html("p", { class: "spider-explorer-notice", role: "alert" });
  private readonly hint = html("p", { class: "spider-explorer-hint" });
  private readonly foldButton: HTMLButtonElement;

  constructor(hasTable: boolean, onFold: () => void, onZoom: () => void) {
    const zoomButton = button("Zoom to branch", onZoom, { class: "spider-explorer-button" });
    this.foldButton = button("Fold", onFold, { class: "spider-explorer-button" });
    const click = hasTable ? "Click a node to send the table there" : "Click a node to see its cards";
    this.hint.textContent = `${click}; double-click to fold it. Drag to pan, and scroll to zoom. Arrow keys work too; Esc leaves.`;
    const actions = div("spider-explorer-tools", zoomButton, this.foldButton);
    this.element = div(
      "spider-explorer-inspector",
      this.name,
      this.picture,
      this.facts,
      actions,
      this.notice,
      this.hint,
    );
    setAttributes(this.element, { role: "group", "aria-label": "Chosen node", tabindex: 0 });
  }

  /** `detail` is null until the kernel has answered; the last node's then fades. */
  show(scene: Scene, node: TreeNode, detail: Detail | null): void {
    this.name.textContent = scene.describe(node);
    this.foldButton.textContent = node.isFolded ? "Unfold" : "Fold";
    enable(this.foldButton, node.children.length > 0);
    this.element.setAttribute("aria-busy", String(!detail));
    if (!detail) return;
    this.picture.hidden = !detail.svg;
    this.picture.alt = detail.description;
    const address = `data:image/svg+xml,${encodeURIComponent(detail.svg)}`;
    if (this.picture.src !== address) this.picture.src = address;
    const facts = scene.isLabelled(node) ? [...detail.labels] : [];
    if (detail.moves) facts.push(["line", detail.moves]);
    this.facts.replaceChildren(
      ...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    );
  }

  showNotice(notice: string): void {
    this.notice.textContent = notice;
  }
}
