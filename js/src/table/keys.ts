// The whole game by keyboard.
import { BACK, type Grip } from "./protocol";
import type { Table } from "./table";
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
  ["M", "Game menu"],
  ["?", "Rules and keys"],
  ["Esc", "Put the cards back; again to return to the notebook"],
] as const;

export class Keys {
  private cursor: number | null = null;
  /** A null index stands for as many cards as will fit where they are dropped. */
  private held: { column: number; index: number | null; version: number } | null = null;

  constructor(private readonly table: Table) {
    table.root.addEventListener("keydown", (event) => {
      const action = this.actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    });
    table.root.addEventListener("blur", () => this.drop());
  }

  drop(): void {
    if (this.cursor === null) return;
    this.held = null;
    this.cursor = null;
    this.table.felt.highlight({});
  }

  refresh(): void {
    const { table, cursor } = this;
    if (cursor === null) return;
    if (this.held?.index != null && this.held.version !== table.view.version) this.held = null;
    const lit = this.choices().flatMap(({ targets }) => targets);
    table.felt.highlight({
      held: this.held && { column: this.held.column, index: this.top() },
      lit,
      aim: cursor,
    });
  }

  private actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const { table } = this;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const target = event.target as HTMLElement;
    if (key === "Escape") return () => this.escape();
    if (event.altKey || target.matches("input[type=text], select")) return undefined;
    const undo = () => table.act({ type: "undo" });
    const redo = () => table.act({ type: "redo" });
    if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
    if (table.panels.modal) return undefined;

    const column = table.view.columns.findIndex((_, index) => letter(index) === key);
    if (column >= 0) return () => event.repeat || this.choose(column);
    const anywhere: Record<string, () => unknown> = {
      s: () => event.repeat || table.deal(),
      u: undo,
      r: redo,
      t: () => table.act({ type: "hint" }),
      p: () => table.playHint(),
      m: () => table.open("menu"),
      "?": () => table.open("help"),
    };
    const confirm = () => event.repeat || (this.cursor === null ? this.step(0) : this.choose(this.cursor));
    const onFelt: Record<string, () => unknown> = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.reach(-1),
      ArrowDown: () => this.reach(1),
      Enter: confirm,
      " ": confirm,
    };
    return anywhere[key] ?? (target === table.root ? onFelt[key] : undefined);
  }

  private escape(): void {
    const { table } = this;
    if (table.pointer.dragging) table.pointer.cancel();
    else if (table.panels.current) table.panels.close();
    else if (this.held) this.drop();
    else if (table.view.coach.hint) table.act({ type: "hush" });
    else table.leave();
  }

  private faces(column: number) {
    return this.table.felt.scene.columns[column] ?? [];
  }

  /** The grips that the held cards could mean: runs before mixed piles, the longest first. */
  private choices(): Grip[] {
    const { held } = this;
    return (this.table.grips ?? [])
      .filter(({ column, index }) => column === held?.column && (held.index ?? index) === index)
      .sort((a, b) => Number(a.mixed) - Number(b.mixed) || a.index - b.index);
  }

  private top(): number {
    return this.held?.index ?? this.choices()[0]?.index ?? this.faces(this.held?.column ?? 0).length - 1;
  }

  private step(by: number): void {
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
    if (this.table.grips?.some(this.table.gripAt({ column, index })) === false) return;
    this.hold(column, index);
  }

  private hold(column: number, index: number | null): void {
    this.held = { column, index, version: this.table.view.version };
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
    table.focus();
    this.cursor = column;
    if (held) {
      const target = column === held.column ? null : column;
      const grip = this.choices().find(({ targets }) => target === null || targets.includes(target));
      this.held = null;
      table.move(held.column, grip?.index ?? held.index, target);
    } else if (this.faces(column).length > 0 || !table.grips) {
      this.hold(column, null);
    } else {
      table.announce(columnLabel([], column));
    }
    this.refresh();
  }
}
