// Shows one panel at a time over the felt.
import { button, type Child, div, html } from "../../dom";
import { icon } from "../art";
import type { Game, Gesture } from "../protocol";
import { sentence } from "../words";

type Listed = "menu" | "help" | "moves" | "review" | "won" | "stuck" | "games" | "statistics" | "drills";
export type PanelName = Listed | "fill" | "copy";

export interface Panel {
  title: string;
  body: Child[];
  /** Play goes on while it stands beside the cards or below them. Otherwise it covers them. */
  place?: "beside" | "below";
  /** The column whose exposed card it asks about. */
  column?: number;
  /** The report's graph lies along the slider while it is open. */
  showsReport?: boolean;
  onClose?(): void;
  /** Called whenever the table is drawn. */
  update?(): void;
}

/** What a panel can ask of the table. Each takes only its own part of this. */
export interface PanelActions extends Game {
  readonly root: HTMLElement;
  open(name: Listed): void;
  show(name: PanelName, panel: Panel): void;
  closePanel(): void;
  askForCard(column: number): void;
  playSolution(speed: number): void;
  say(text: string, tone: "plain" | "refusal"): void;
}

export type Needs<Name extends keyof PanelActions> = Pick<PanelActions, Name | keyof Game>;

export const primary = { class: "sw-primary" };

export class Panels {
  readonly element = html("div", { class: "sw-overlay", hidden: true });
  name: PanelName | null = null;
  private panel: Panel | null = null;
  private away: [PanelName, Panel, ...Element[]] | null = null;

  constructor(private readonly onDismiss: () => void) {
    this.element.addEventListener("click", ({ target, detail }) => {
      // The second half of the double click that ended the game must not dismiss its panel.
      if (target === this.element && detail < 2) onDismiss();
    });
  }

  get modal(): boolean {
    return this.panel !== null && !this.panel.place;
  }

  get beside(): boolean {
    return this.panel?.place === "beside";
  }

  get takesKeys(): boolean {
    return this.panel !== null && !this.beside;
  }

  get showsReport(): boolean {
    return Boolean(this.panel?.showsReport);
  }

  get column(): number | null {
    return this.panel?.column ?? null;
  }

  show(name: PanelName, panel: Panel, takeFocus: boolean): void {
    const close = button(icon("close"), this.onDismiss, { class: "sw-close", "aria-label": "Close" });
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
    if (takeFocus)
      (dialog.querySelector<HTMLElement>("[data-focus]") ?? dialog).focus({ preventScroll: true });
  }

  close(): void {
    this.set(null, null);
  }

  /** Takes a panel that stands beside the cards out of sight, without closing it. Any other closes. */
  putAway(): void {
    const { name, panel } = this;
    if (name && panel && this.beside) {
      this.away = [name, panel, ...this.element.children];
      this.panel = null;
    }
    this.close();
  }

  bringBack(): void {
    if (this.away) this.set(...this.away);
    else this.close();
    this.away = null;
  }

  update(): void {
    this.panel?.update?.();
  }

  private set(name: PanelName | null, panel: Panel | null, ...content: Element[]): void {
    const closed = this.panel;
    this.name = name;
    this.panel = panel;
    if (!(closed?.showsReport && panel?.showsReport)) closed?.onClose?.();
    this.element.replaceChildren(...content);
    this.element.hidden = panel === null;
    this.element.dataset.panel = name ?? "";
    this.element.dataset.placed = panel?.place ?? "over";
  }
}

/** Closes the panel and sends a gesture. */
export const closing = (table: Needs<"closePanel">, gesture: Gesture) => () => {
  table.closePanel();
  table.act(gesture);
};

/** A form with a line for Python's refusal. Enter in its text field submits it. */
export function form(submit: () => Promise<string | undefined>) {
  const problem = html("p", { class: "sw-problem", role: "alert" });
  const element = html("form");
  const send = async () => {
    problem.textContent = sentence((await submit()) ?? "");
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  };
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  return { element, problem, send };
}
