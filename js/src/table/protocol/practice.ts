// Practice: the drill on the table, and the gestures that it takes.

/** The shipped drills of one suit count, or the player's own. */
export interface DrillGroup {
  key: string;
  name: string;
  progress: string;
  /** From 0 to 1. */
  share: number;
  isChosen: boolean;
}

export interface Practice {
  /** The goal in a sentence. */
  task: string;
  /** The drill's level or origin, and the progress of its group. */
  about: string;
  state: "trying" | "answering" | "reached" | "outOfReach";
  message: string;
  groups: DrillGroup[];
  /** Why progress is not kept, if it is not. */
  notice: string | null;
}

export type PracticeGesture =
  /** Starts the drill with this id, or the next of a group, or else the next of the chosen group. */
  { type: "practise"; drill?: string; group?: string } | { type: "nudge" | "answer" | "backToGame" };
