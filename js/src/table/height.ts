// The height that a table would like. It follows the deck, never the position.
import { NARROW } from "./layout";
import type { Rules } from "./protocol";

const [SMALL_GAME, HIGHEST] = [480, 740];
/** The bars of a narrow table take this much more. */
const NARROW_BARS = 90;

export function tableHeight(width: number, { sets, ranks }: Rules): number {
  const forDeck = Math.min(Math.max(SMALL_GAME, 340 + 20 * sets * ranks), HIGHEST);
  return forDeck + (width < NARROW ? NARROW_BARS : 0);
}
