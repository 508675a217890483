// Keeps the whole table in view. Its height follows the window and the deck, never the position.
import { heightLimit, scrollerOf } from "../host";
import { NARROW } from "./layout";
import type { Rules } from "./protocol";

const MARGIN = 4;
const [LOWEST, SMALL_GAME, COMFORTABLE, HIGHEST] = [200, 480, 620, 740];
/** The bars of a narrow table take this much more. */
const NARROW_BARS = 90;
/** What a browser's bars and a notebook's take of the screen. */
const BARS = 260;

/** The table leaves its cell's `code` in view too, if that still gives it a comfortable height. */
export function tableHeight(visible: number, code: number, width: number, { sets, ranks }: Rules): number {
  const forDeck = Math.min(Math.max(SMALL_GAME, 340 + 20 * sets * ranks), HIGHEST);
  const wanted = forDeck + (width < NARROW ? NARROW_BARS : 0);
  const room = visible - 2 * MARGIN;
  const fitting = room - code >= Math.min(COMFORTABLE, wanted) ? room - code : room;
  return Math.round(Math.max(Math.min(wanted, fitting), LOWEST));
}

export class Fit {
  private scroller: Element | null = null;
  private measured = "";
  private wasInView: boolean | null = null;

  constructor(private readonly root: HTMLElement) {}

  /** Call this whenever the page may have changed or scrolled. */
  update(rules: Rules): void {
    const { root } = this;
    if (root.offsetWidth === 0 || root.matches(":fullscreen")) return;
    // Once found it is kept, since it may stop scrolling when the table has been made to fit.
    if (!this.scroller?.contains(root)) this.scroller = scrollerOf(root);
    const visible = this.visible();
    const height = visible ? visible.bottom - visible.top : screen.availHeight - BARS;
    const limit = heightLimit(root);
    const measures = `${height} ${limit} ${root.offsetWidth} ${rules.sets * rules.ranks}`;
    const resized = measures !== this.measured;
    this.measured = measures;
    if (resized) {
      const wanted = tableHeight(height, this.codeAbove(), root.clientWidth, rules);
      root.style.setProperty("--height", `${limit >= SMALL_GAME ? Math.min(wanted, limit) : wanted}px`);
    }
    if (visible) this.keepInView(visible, resized);
  }

  /** The band of the window that shows the notebook. A frame that grows with its content has none. */
  private visible(): { top: number; bottom: number } | null {
    if (!this.scroller) return window.parent === window ? { top: 0, bottom: innerHeight } : null;
    const { top, bottom } = this.scroller.getBoundingClientRect();
    return { top: Math.max(top, 0), bottom: Math.min(bottom, innerHeight) };
  }

  private codeAbove(): number {
    const cell = this.root.closest(".jp-Cell");
    return cell ? this.root.getBoundingClientRect().top - cell.getBoundingClientRect().top + 10 : 0;
  }

  private keepInView(visible: { top: number; bottom: number }, resized: boolean): void {
    const { root } = this;
    const shows = (y: number) => visible.top - 1 <= y && y <= visible.bottom + 1;
    // A table that appears out of sight, or that was scrolled away from, must not pull the page.
    if (resized && (this.wasInView ?? shows(root.getBoundingClientRect().top))) {
      root.scrollIntoView({ block: "nearest" });
    }
    const { top, bottom } = root.getBoundingClientRect();
    this.wasInView = shows(top) && shows(bottom);
    // Where the foot of the table is cut off, the message line rises to stay in view.
    const cut = Math.min(Math.max(bottom - visible.bottom, 0), bottom - top - LOWEST);
    root.style.setProperty("--cut-off", `${Math.round(cut)}px`);
  }
}
