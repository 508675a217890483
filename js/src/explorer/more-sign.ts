// Many systems hide scroll bars, so a box says when it has more rows than room.
import { div, html, setAttributes } from "../dom";

export class MoreSign {
  private readonly sign = html("div", { hidden: true }, "▾ Scroll for more");
  /** To be the last child of the box. */
  readonly element = setAttributes(div("spider-explorer-below", this.sign), { "aria-hidden": "true" });
  private readonly observer = new ResizeObserver(() => this.show());

  /** `rows` is a selector. */
  constructor(
    private readonly box: HTMLElement,
    private readonly rows: string,
  ) {
    box.addEventListener("scroll", () => this.show());
    this.observer.observe(box);
  }

  dispose(): void {
    this.observer.disconnect();
  }

  show(): void {
    const { bottom } = this.box.getBoundingClientRect();
    const rows = [...this.box.querySelectorAll(this.rows)];
    this.sign.hidden = rows.every((row) => row.getBoundingClientRect().bottom <= bottom + 2);
  }
}
