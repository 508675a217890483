// Saved games and statistics: what the page asks for, and what it gets.

export interface SavedGame {
  key: number;
  title: string;
  /** How it stands, in words. */
  status: string;
  moves: number;
  comments: number;
  seconds: number;
  savedAt: number;
}

export type Which = "all" | "unfinished" | "won";

/** The games from number `start` on, last played first, of `total`. */
export interface GamesPage {
  rows: SavedGame[];
  start: number;
  total: number;
  /** How many rows a full page has. */
  size: number;
  /** The key of the game on the table. */
  onTable: number | null;
}

/** The reviewed games of one suit count. */
export interface Trend {
  title: string;
  /** Oldest first. */
  errorRates: number[];
  /** Commonest first. */
  kinds: [kind: string, count: number][];
}

export interface SavingReply {
  games?: GamesPage;
  table?: string[][];
  trends?: Trend[];
}

export type SavingGesture =
  | { type: "statistics" | "copy" | "dismiss" }
  | { type: "games"; which: Which; start: number }
  | { type: "forget"; key: number; which: Which; start: number }
  | { type: "resume"; key: number }
  /** Without a key, the game on the table. */
  | { type: "download"; key?: number }
  | { type: "open"; base64: string };
