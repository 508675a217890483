// The table's link to Python, which also knows what its unanswered gestures mean for the cards.
import { BaseLink } from "../link";
import type { Gesture, MoveGesture, Reply, View } from "./protocol";

/** Gestures that leave the position as it is. */
const ASIDES: Gesture["type"][] = [
  "tick",
  "clock",
  "list",
  "hint",
  "nudge",
  "hush",
  "option",
  "recall",
  "choose",
  "report",
  "closeReport",
  "look",
  "endPreview",
  "comment",
];

export class Link extends BaseLink<View, Gesture, Reply> {
  protected override readonly unasked = ["tick", "clock", "recall"];
  private readonly predicted = new WeakSet<Gesture>();

  /** Whether `view` already includes every gesture that could change the position. */
  get settled(): boolean {
    return this.unanswered.every(({ type }) => ASIDES.includes(type));
  }

  /** The moves to draw now, ahead of Python's answer. */
  get predictions(): MoveGesture[] {
    return this.unanswered
      .filter((gesture) => gesture.type === "move")
      .filter((move) => this.predicted.has(move));
  }

  override send(gesture: Gesture, predicted = false): Promise<Reply> {
    if (predicted) this.predicted.add(gesture);
    return super.send(gesture);
  }
}
