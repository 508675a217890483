// The whole game by keyboard.
import { howToLeave } from "../keyboard";
import type { Felt } from "./felt";
import type { Mover } from "./mover";
import { type Drilling, practiceKeys } from "./practice";
import { BACK, type Grip, type View } from "./protocol";
import { gripAt } from "./scene";
import { cardName, columnLabel, letter, plural } from "./words";

export const KEY_LIST = [
  ["a … j", "Pick up a column's run; a second letter drops it there, the same letter in its best place"],
  ["← →", "Choose a column"],
  ["↑ ↓", "Take more or fewer cards"],
  ["Enter", "Pick up or drop"],
  ["S", "Deal from the stock"],
  ["U or Ctrl+Z", "Undo"],
  ["R or Ctrl+Y", "Redo"],
  ["T", "Hint; again for the next one"],
  ["P", "Play the hint"],
  ["V", "Review the game"],
  ["M", "Game menu"],
  ["T, N, M", "In Practice: a nudge, the next drill, the choice of drills"],
  ["?", "Rules and keys"],
  ["Esc", "Leave a shown table, close a panel, put the cards back or hide the hint"],
  ["Tab", "Go through the controls, and then on to the notebook"],
] as const;

/** What the keys do beyond moving cards. */
export interface Commands extends Drilling {
  readonly view: View;
  /** A panel covers the cards. */
  readonly modal: boolean;
  open(name: "menu" | "review" | "help" | "drills"): void;
  announce(text: string): void;
  /** Ends a drag or closes a panel, and says whether there was one. */
  cancel(): boolean;
}

export class Keys {
  private cursor: number | null = null;
  /** A null index stands for as many cards as will fit where they are dropped. */
  private held: { column: number; index: number | null; version: number } | null = null;

  constructor(
    private readonly root: HTMLElement,
    private readonly felt: Felt,
    private readonly mover: Mover,
    private readonly table: Commands,
  ) {
    root.addEventListener("keydown", (event) => {
      const action = this.actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    });
    root.addEventListener("blur", () => this.clear());
    felt.element.addEventListener("pointerdown", () => this.clear());
  }

  refresh(): void {
    const { cursor } = this;
    if (cursor === null) return;
    if (this.held?.index != null && this.held.version !== this.table.view.version) this.held = null;
    const lit = this.choices().flatMap(({ targets }) => targets);
    this.felt.highlight({
      held: this.held && { column: this.held.column, index: this.top() },
      lit,
      aim: cursor,
    });
  }

  private clear(): void {
    if (this.cursor === null) return;
    this.held = null;
    this.cursor = null;
    this.felt.highlight({});
  }

  private actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const { table } = this;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const target = event.target as HTMLElement;
    if (key === "Escape") return () => event.repeat || this.escape();
    if (event.altKey || target.matches("input[type=text], select, textarea")) return undefined;
    const undo = () => table.act({ type: "undo" });
    const redo = () => table.act({ type: "redo" });
    if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
    if (table.modal && key !== "v") return undefined;

    const column = table.view.columns.findIndex((_, index) => letter(index) === key);
    if (column >= 0) return () => event.repeat || this.choose(column);
    const letters: Record<string, () => unknown> = {
      s: () => event.repeat || this.mover.deal(),
      u: undo,
      r: redo,
      t: () => table.act({ type: "hint" }),
      p: () => table.playHint(),
      v: () => table.open("review"),
      m: () => table.open("menu"),
      "?": () => table.open("help"),
      ...(table.view.practice && practiceKeys(table)),
    };
    const arrows: Record<string, () => unknown> = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.reach(-1),
      ArrowDown: () => this.reach(1),
    };
    // A button that was reached with Tab keeps Enter and Space, and the slider keeps the arrows.
    if ((key === "Enter" || key === " ") && target === this.root) {
      return () => event.repeat || (this.cursor === null ? this.step(0) : this.choose(this.cursor));
    }
    return letters[key] ?? (target.matches("input") ? undefined : arrows[key]);
  }

  private escape(): void {
    const { table } = this;
    if (table.cancel()) return;
    if (this.held) {
      this.held = null;
      this.refresh();
    } else if (this.cursor !== null) this.clear();
    else if (table.view.coach.hint || table.view.coach.working) table.act({ type: "hush" });
    else table.say(howToLeave("table"), "advice");
  }

  private faces(column: number) {
    return this.felt.scene.columns[column] ?? [];
  }

  /** The grips that the held cards could mean: runs before mixed piles, the longest first. */
  private choices(): Grip[] {
    const { held } = this;
    return (this.mover.grips ?? [])
      .filter(({ column, index }) => column === held?.column && (held.index ?? index) === index)
      .sort((a, b) => Number(a.mixed) - Number(b.mixed) || a.index - b.index);
  }

  private top(): number {
    return this.held?.index ?? this.choices()[0]?.index ?? this.faces(this.held?.column ?? 0).length - 1;
  }

  private step(by: number): void {
    this.root.focus({ preventScroll: true });
    const count = this.table.view.columns.length;
    this.cursor = this.cursor === null ? 0 : (this.cursor + by + count) % count;
    this.table.announce(columnLabel(this.faces(this.cursor), this.cursor));
    this.refresh();
  }

  private reach(by: number): void {
    const column = this.held?.column ?? this.cursor ?? 0;
    if (!this.held) {
      this.choose(column);
      return;
    }
    const index = this.top() + by;
    if ((this.faces(column)[index] ?? BACK) === BACK) return;
    if (this.mover.grips && !gripAt(this.mover.grips, { column, index })) return;
    this.hold(column, index);
  }

  private hold(column: number, index: number | null): void {
    this.held = { column, index, version: this.table.view.version };
    this.felt.openAt({ column, index: this.top() });
    const faces = this.faces(column).slice(this.top());
    const targets = [...new Set(this.choices().flatMap((grip) => grip.targets))].sort((a, b) => a - b);
    const where = targets.length > 0 ? `Can go to ${targets.map(letter).join(", ")}` : "No place to go";
    this.table.announce(
      `Holding ${plural(faces.length, "card")} from ${cardName(faces[0] ?? BACK)}. ${where}.`,
    );
    this.refresh();
  }

  private choose(column: number): void {
    const { held, table } = this;
    this.root.focus({ preventScroll: true });
    this.cursor = column;
    if (held) {
      const target = column === held.column ? null : column;
      const grip = this.choices().find(({ targets }) => target === null || targets.includes(target));
      this.held = null;
      this.mover.move(held.column, grip?.index ?? held.index, target);
    } else if (this.faces(column).length > 0 || !this.mover.grips) {
      this.hold(column, null);
    } else {
      table.announce(columnLabel([], column));
    }
    this.refresh();
  }
}
