// The cards on the table, and the moves drawn over them.

/** "7H", "TS" and so on; or BACK or UNKNOWN. */
export type Face = string;
export const BACK = "back";
export const UNKNOWN = "unknown";

export interface Scene {
  columns: Face[][];
  /** Deals left. */
  stock: number;
  /** The suit of each finished set. */
  done: string[];
}

export interface Place {
  column: number;
  index: number;
}

/** A card that can be picked up, with all that lie on it. */
export interface Grip extends Place {
  /** Best first. */
  targets: number[];
  mixed: boolean;
}

/** A move to draw: the card at `column` and `index` ends at index `landing` of `target`. */
export interface Arrow extends Place {
  target: number;
  landing: number;
}

export type Step = Arrow | "deal";
