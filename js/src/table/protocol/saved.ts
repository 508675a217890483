// Saved games and statistics: what the page asks for, and what it gets.

export interface SavedGame {
  key: number;
  title: string;
  moves: number;
  seconds: number;
  savedAt: number;
}

export interface SavingReply {
  games?: SavedGame[];
  table?: string[][];
  /** For each suit count that has any: the chance given away in each analysed game, oldest first. */
  costs?: { title: string; values: number[] }[];
}

export type SavingGesture =
  | { type: "games" | "statistics" | "download" | "copy" | "dismiss" }
  | { type: "resume" | "forget"; key: number }
  | { type: "open"; base64: string };
