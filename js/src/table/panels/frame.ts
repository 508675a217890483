// Shows one panel at a time over the felt.
import { icon } from "../art";
import { button, type Child, div, html } from "../dom";
import type { Table } from "../table";
import type { PanelName } from "./catalogue";

export interface Panel {
  title: string;
  body: Child[];
  /** Play goes on beside it. */
  aside?: boolean;
  /** Called whenever the table is drawn. */
  update?(): void;
}

export const primary = { class: "sw-primary" };

export class Panels {
  readonly element = html("div", { class: "sw-overlay", hidden: true });
  current: PanelName | null = null;
  private panel: Panel | null = null;

  constructor(private readonly table: Table) {
    this.element.addEventListener("click", ({ target, detail }) => {
      // The second half of the double click that ended the game must not dismiss its panel.
      if (target === this.element && detail < 2) this.close();
    });
  }

  get modal(): boolean {
    return this.panel !== null && !this.panel.aside;
  }

  show(name: PanelName, panel: Panel): void {
    const { focused } = this.table;
    const close = button(icon("close"), () => this.close(), { class: "sw-close", "aria-label": "Close" });
    const dialog = html(
      "div",
      { class: `sw-panel sw-panel-${name}`, role: "dialog", "aria-label": panel.title, tabindex: -1 },
      div("sw-heading", html("h2", {}, panel.title), close),
      html(
        "div",
        { class: "sw-content", tabindex: 0, role: "group", "aria-label": panel.title },
        ...panel.body,
      ),
    );
    this.set(name, panel, dialog);
    // A win made in a cell must not take the keyboard from the editor.
    if (focused) (dialog.querySelector<HTMLElement>("[data-focus]") ?? dialog).focus({ preventScroll: true });
    this.update();
  }

  close(): void {
    this.table.keepingFocus(() => this.set(null, null));
  }

  update(): void {
    this.panel?.update?.();
  }

  private set(name: PanelName | null, panel: Panel | null, ...content: HTMLElement[]): void {
    const resizesFelt = [this.current, name].includes("moves");
    this.current = name;
    this.panel = panel;
    this.element.replaceChildren(...content);
    this.element.hidden = panel === null;
    this.element.dataset.panel = name ?? "";
    this.element.classList.toggle("sw-aside", Boolean(panel?.aside));
    this.table.felt.element.inert = this.modal;
    if (resizesFelt) this.table.draw();
  }
}

/** Closes the panel and sends a gesture. */
export const closing = (table: Table, gesture: Parameters<Table["act"]>[0]) => () => {
  table.panels.close();
  table.act(gesture);
};
