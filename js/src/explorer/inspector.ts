// The chosen node, beside the tree: its position, its numbers and the moves that lead to it.
import { html, setAttributes } from "./dom";
import type { Detail } from "./protocol";
import type { Scene, TreeNode } from "./scene";

export class Inspector {
  readonly element: HTMLElement;
  private readonly name = html("strong", "name");
  private readonly picture = html("img", "position");
  private readonly facts = html("dl", "facts");
  private readonly notice = setAttributes(html("p", "notice"), { role: "alert" });
  private readonly hint = html("p", "hint");
  private readonly foldButton = html("button", "button");

  constructor(onFold: () => void, onZoom: () => void) {
    const zoomButton = html("button", "button", "Zoom to branch");
    for (const button of [this.foldButton, zoomButton]) button.type = "button";
    this.foldButton.addEventListener("click", onFold);
    zoomButton.addEventListener("click", onZoom);
    this.picture.hidden = true;
    const actions = html("div", "tools", zoomButton, this.foldButton);
    this.element = html(
      "div",
      "inspector",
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
    // A truly disabled button would drop the focus, and the next key would reach the notebook.
    this.foldButton.setAttribute("aria-disabled", String(node.children.length === 0));
    this.element.setAttribute("aria-busy", String(!detail));
    if (!detail) return;
    this.picture.hidden = !detail.svg;
    this.picture.alt = detail.description;
    const address = `data:image/svg+xml,${encodeURIComponent(detail.svg)}`;
    if (this.picture.src !== address) this.picture.src = address;
    const facts = scene.isLabelled(node) ? [...detail.labels] : [];
    if (detail.moves) facts.push(["line", detail.moves]);
    this.facts.replaceChildren(
      ...facts.flatMap(([name, value]) => [html("dt", "", name), html("dd", "", value)]),
    );
  }

  showAdvice(hasTable: boolean, notice: string): void {
    const click = hasTable ? "Click a node to send the table there" : "Click a node to see its cards";
    this.hint.textContent = `${click}; double-click to fold it. Drag to pan, and scroll to zoom. Arrow keys work too; Esc leaves.`;
    this.notice.textContent = notice;
  }
}
