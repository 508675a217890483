// The row above the columns: stock, figures or a drill's goal, and foundations.

import { div, html, refill, setText } from "../dom";
import { cardArt } from "./art";
import type { Practice, View } from "./protocol";
import type { Pile } from "./scene";
import { clock, dealName, plural, suitName } from "./words";

export const RANKS = "A23456789TJQK";
const MAX_FAN = 5;

export class Tray {
  readonly stock = html("button", { type: "button", class: "sw-stock" });
  private readonly foundations = html("div", { class: "sw-foundations", role: "img" });
  private readonly figures = { Score: html("dd"), Moves: html("dd"), Time: html("dd"), Deal: html("dd") };
  private readonly level = html("span", { class: "sw-level" });
  private readonly figureList = html(
    "dl",
    { class: "sw-figures" },
    ...Object.entries(this.figures).map(([name, value]) =>
      div(`sw-${name.toLowerCase()}`, html("dt", {}, name === "Deal" && this.level, name), value),
    ),
  );
  private readonly goal = div("sw-goal");
  readonly element = div("sw-tray");
  private view?: View;
  private receivedAt = 0;

  draw(view: View, plain: boolean): void {
    if (view !== this.view) this.receivedAt = performance.now();
    this.view = view;
    const { stock, done, rules, practice } = view;
    const middle = practice ? this.goal : this.figureList;
    refill(this.element, middle.className, () => [this.stock, middle, this.foundations]);
    if (practice) this.drawGoal(practice);
    setText(this.figures.Score, String(view.score));
    setText(this.figures.Moves, String(view.moves));
    setText(this.figures.Deal, rules.seed ?? "custom");
    this.figures.Deal.title = `Deal ${dealName(rules)}`;
    setText(this.level, `${rules.suits}-suit ${rules.numbering === "pysol" ? "PySol " : ""}`);
    this.drawClock();

    this.stock.title = `Deal from the stock: ${plural(stock, "deal")} left`;
    this.stock.ariaLabel = this.stock.title;
    refill(this.stock, stock, () => [
      ...Array.from({ length: Math.min(stock, MAX_FAN) }, () => div("sw-pile", cardArt("back"))),
      stock > 0 ? html("span", { class: "sw-count" }, String(stock)) : div("sw-pile sw-vacant"),
    ]);

    const names = done.map(suitName).join(", ");
    this.foundations.ariaLabel = `${done.length} of ${plural(rules.sets, "set")} finished${names && `: ${names}`}`;
    refill(this.foundations, rules.sets, () =>
      Array.from({ length: rules.sets }, () => div("sw-pile sw-vacant")),
    );
    [...this.foundations.children].forEach((slot, set) => {
      const face = done[set] && RANKS.charAt(rules.ranks - 1) + done[set];
      refill(slot, [face, plain], () => (face ? [cardArt(face, plain)] : []));
    });
  }

  drawClock(): void {
    if (!this.view) return;
    const since = Math.min((performance.now() - this.receivedAt) / 1000, this.view.clockStopsIn);
    setText(this.figures.Time, clock(this.view.seconds + since));
  }

  /** The element that cards fly to and from. */
  anchor(pile: Pile): Element {
    const { done = [], stock = 0 } = this.view ?? {};
    const [holder, count] =
      pile === "stock" ? [this.stock, Math.min(stock, MAX_FAN)] : [this.foundations, done.length];
    return holder.children[Math.max(count - 1, 0)] ?? holder;
  }

  private drawGoal({ task, about, state }: Practice): void {
    this.goal.dataset.state = state;
    refill(this.goal, [task, about], () => [html("p", {}, task), html("small", { title: about }, about)]);
  }
}
