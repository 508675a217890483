// The chosen node, beside the tree: its state, its numbers and the moves that lead to it.
import { button, div, enable, html, setAttributes, setText } from "../dom";
import type { Detail } from "./protocol";
import type { Scene, TreeNode } from "./scene";

export class Inspector {
  readonly element: HTMLElement;
  private readonly name = html("strong", { class: "spider-explorer-name" });
  private readonly picture = html("img", { class: "spider-explorer-position", hidden: true });
  private readonly text = div("spider-explorer-state");
  private readonly comment = div("spider-explorer-comment");
  private readonly facts = html("dl", { class: "spider-explorer-facts" });
  private readonly foldButton: HTMLButtonElement;
  private readonly hint = div("spider-explorer-hint");

  constructor(
    private readonly hasTable: boolean,
    onFold: () => void,
    onZoom: () => void,
  ) {
    const zoomButton = button("Zoom to branch", onZoom, { class: "spider-explorer-button" });
    this.foldButton = button("Fold", onFold, { class: "spider-explorer-button" });
    const about = div(
      "spider-explorer-about",
      this.name,
      this.comment,
      this.facts,
      div("spider-explorer-tools", zoomButton, this.foldButton),
      this.hint,
    );
    this.element = div("spider-explorer-inspector", this.picture, this.text, about);
    setAttributes(this.element, { role: "group", "aria-label": "Chosen node", tabindex: 0 });
  }

  /** Say what a click does. */
  explain(isAsking: boolean): void {
    const usual = this.hasTable ? "Click a node to send the table there." : "Click a node to see it here.";
    const asking = "To see a node here without answering, press Look first or use the arrow keys.";
    setText(this.hint, isAsking ? asking : `${usual} Drag to pan, and scroll to zoom.`);
  }

  /** `detail` is null until the kernel has answered; the last node's is then hidden. */
  show(scene: Scene, node: TreeNode, detail: Detail | null): void {
    this.name.textContent = scene.describe(node);
    this.foldButton.textContent = node.isFolded ? "Unfold" : "Fold";
    enable(this.foldButton, node.isFolded || scene.hasChildren(node));
    this.element.setAttribute("aria-busy", String(!detail));
    if (!detail) return;
    this.picture.hidden = !detail.image;
    this.picture.alt = detail.description;
    // As an image, a picture that a user's state drew can run no script.
    if (detail.image && this.picture.getAttribute("src") !== detail.image) this.picture.src = detail.image;
    const isInName = this.name.textContent.startsWith(`${detail.description},`);
    this.text.textContent = detail.image || isInName ? "" : detail.description;
    this.comment.textContent = detail.comment;
    const facts = [...detail.labels];
    if (detail.moves) facts.push(["line", detail.moves]);
    this.facts.replaceChildren(
      ...facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
    );
  }
}
