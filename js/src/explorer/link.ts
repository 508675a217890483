// The explorer's link to Python. A selection or a fold shows at once, ahead of Python's answer.
import { BaseLink, type BaseReply } from "../link";
import type { Choice, Gesture, View } from "./protocol";

export class Link extends BaseLink<View, Gesture, BaseReply> {
  // Playing a search selects a node in every frame, which must not pile up behind a busy kernel.
  protected override readonly onlyLatest = ["select"];

  get selected(): Choice {
    return this.unanswered.findLast((gesture) => "key" in gesture) ?? this.view.detail;
  }

  /** For each pane, the keys of its folded nodes. */
  get folded(): number[][] {
    const folded = this.view.folded.map((keys) => new Set(keys));
    for (const gesture of this.unanswered) {
      if (gesture.type === "fold") folded[gesture.pane]?.add(gesture.key);
      if (gesture.type === "unfold") folded[gesture.pane]?.delete(gesture.key);
    }
    return folded.map((keys) => [...keys]);
  }
}
