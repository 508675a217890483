// What Python publishes and what the page reports. The other side is spider_widget/widget/.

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

export interface Rules {
  suits: number;
  dealOnEmpty: boolean;
  seed: string | null;
  numbering: string | null;
  sets: number;
  ranks: number;
}

/** A move to draw: the card at `column` and `index` ends at index `landing` of `target`. */
export interface Arrow extends Place {
  target: number;
  landing: number;
}

export type Step = Arrow | "deal";

export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Review {
  /** Every position up to this move is winnable, and none from `lostFrom` on. */
  winnableTo: number | null;
  lostFrom: number | null;
  summary: string | null;
}

export interface Coach {
  working: string | null;
  hint: { steps: Step[]; reason: string } | null;
  marks: Step[];
  verdict: Verdict | "thinking" | null;
  review: Review | null;
  canFinish: boolean;
  notice: string | null;
}

export type Option = "instantHints" | "verdict" | "winnableOnly";

export interface SavedGame {
  key: number;
  title: string;
  moves: number;
  seconds: number;
  savedAt: number;
}

export interface Row {
  depth: number;
  /** The move, then perhaps a tab and the card that it moved. */
  text: string;
}

/** A line that was left: it starts with `text` as move number `depth`. */
export interface Branch extends Row {
  child: number;
  length: number;
}

export interface Reply {
  refused?: string;
  said?: string;
  text?: string;
  name?: string;
  list?: { rows: Row[]; branches: Branch[] };
  games?: SavedGame[];
  table?: string[][];
}

export interface View extends Scene {
  /** Rises with each change to the game. */
  version: number;
  /** Changes when another game is put on the table. */
  game: number;
  rules: Rules;
  grips: Grip[];
  status: "playing" | "won" | "stuck";
  score: number;
  moves: number;
  /** The current line's length, counting moves that can be redone. */
  length: number;
  undos: number;
  hints: number;
  /** How often the solver has helped. */
  solves: number;
  seconds: number;
  running: boolean;
  options: Record<Option, boolean>;
  coach: Coach;
  saving: { on: boolean; offer: SavedGame | null; notice: string | null };
  /** Python has more to do or to show: send a tick after this many milliseconds. */
  wake: number | null;
  acks: Record<string, { n: number; replies: Record<string, Reply> }>;
}

/** A null index takes as many cards as fit; a null target is the best place. */
export interface MoveGesture {
  type: "move";
  column: number;
  index: number | null;
  face: Face | null;
  target: number | null;
}

export type Gesture =
  | MoveGesture
  | { type: "deal" | "undo" | "redo" | "restart" | "tick" }
  | { type: "hint" | "playHint" | "hush" | "playSolution" | "rescue" | "review" }
  | { type: "games" | "statistics" | "download" | "copy" | "dismiss" }
  | { type: "goto"; depth: number }
  | { type: "branch"; depth: number; child: number }
  | { type: "list"; start: number; count: number }
  | { type: "new"; suits?: number; seed?: string; numbering?: string; dealOnEmpty?: boolean }
  | { type: "daily"; suits: number }
  | { type: "option"; name: Option; on: boolean }
  | { type: "resume" | "forget"; key: number }
  | { type: "open"; base64: string }
  | { type: "fill"; column: number; card: string };

export interface Traits {
  _view: View;
  _outbox: {
    client: string;
    attempt: number;
    shown: boolean;
    events: (Gesture & { n: number; seen: number })[];
  };
}
