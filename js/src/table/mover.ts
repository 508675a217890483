// Turns what the pointer and the keys chose into a move or a deal, and shakes what is refused.
import type { Felt } from "./felt";
import { shake } from "./motion";
import { type Gesture, type Grip, type Reply, UNKNOWN } from "./protocol";
import { gripAt } from "./scene";

export interface Moves {
  /** What can be picked up, or null until Python has answered the last move. */
  readonly grips: Grip[] | null;
  /** A predicted move is drawn at once, ahead of Python's answer. */
  act(gesture: Gesture, predicted?: boolean): Promise<Reply>;
  /** The player is being asked to name or correct a card. */
  readonly isAsking: boolean;
  askForCard(column: number): void;
}

export class Mover {
  constructor(
    private readonly felt: Felt,
    private readonly table: Moves,
  ) {}

  get grips(): Grip[] | null {
    return this.felt.look ? [] : this.table.grips;
  }

  /** A null index takes as many cards as fit; a null target is the best place. */
  async move(column: number, index: number | null, chosen: number | null): Promise<void> {
    if (this.felt.look) return this.leaveLook();
    const { grips } = this;
    const cards = this.felt.cards.from({ column, index: index ?? -1 });
    const isUnknown = cards.length === 1 && cards[0]?.face === UNKNOWN;
    if (isUnknown || (this.table.isAsking && chosen === null)) return this.table.askForCard(column);
    const face = index === null ? null : (cards[0]?.face ?? null);
    const grip = index === null ? undefined : gripAt(grips ?? [], { column, index });
    const target = chosen ?? grip?.targets[0] ?? null;
    const likely = target !== null && (!grips || Boolean(grip?.targets.includes(target)));
    const { refused } = await this.table.act({ type: "move", column, index, face, target }, likely);
    if (refused) for (const { element } of cards) shake(element.firstElementChild ?? element);
  }

  async deal(): Promise<void> {
    if (this.felt.look) return this.leaveLook();
    const { refused } = await this.table.act({ type: "deal" });
    if (!refused) return;
    shake(this.felt.tray.stock);
    this.felt.surface.querySelectorAll(".sw-empty").forEach(shake);
  }

  /** The cards on show are not the game's, so nothing is played on them. */
  private leaveLook(): void {
    this.table.act(this.felt.wayBack);
  }
}
