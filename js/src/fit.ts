// Keeps the whole of a widget in view, by giving it no more height than the notebook can show.
import { heightLimit, scrollerOf, wasJustRun } from "./host";

const MARGIN = 4;
const [LOWEST, SMALL, COMFORTABLE] = [200, 480, 620];
/** The most that a tall widget gives up to keep its cell's code in view. */
const SPARE = 120;
/** What a browser's bars and a notebook's take of the screen. */
const BARS = 260;
/** A notebook that steps on to the next cell may leave a new widget this far above its view. */
const JUST_ABOVE = 100;

/** A widget leaves its cell's `code` in view too, if that still gives it a comfortable height. */
function fittedHeight(visible: number, code: number, wanted: number): number {
  const room = visible - 2 * MARGIN;
  const comfortable = Math.max(Math.min(COMFORTABLE, wanted), wanted - SPARE);
  const fitting = room - code >= comfortable ? room - code : room;
  return Math.round(Math.max(Math.min(wanted, fitting), LOWEST));
}

export class Fit {
  private scroller: Element | null = null;
  private measured = "";
  private wasInView: boolean | null = null;
  private readonly observer = new IntersectionObserver(([entry]) => {
    this.observer.disconnect();
    if (entry?.isIntersecting) this.noteCutOff(entry.intersectionRect.bottom);
  });

  constructor(private readonly root: HTMLElement) {}

  /** Call this whenever the page may have changed or scrolled. */
  update(wanted: number): void {
    const { root } = this;
    if (root.offsetWidth === 0 || root.matches(":fullscreen")) return;
    // Once found it is kept, since it may stop scrolling when the widget has been made to fit.
    if (!this.scroller?.contains(root)) this.scroller = scrollerOf(root);
    const visible = this.visible();
    const height = visible ? visible.bottom - visible.top : screen.availHeight - BARS;
    const limit = heightLimit(root);
    const measures = `${height} ${limit} ${root.offsetWidth} ${wanted}`;
    const resized = measures !== this.measured;
    this.measured = measures;
    if (resized) {
      const fitted = fittedHeight(height, this.codeAbove(), wanted);
      root.style.setProperty("--height", `${limit >= SMALL ? Math.min(fitted, limit) : fitted}px`);
    }
    if (visible) this.keepInView(visible, resized);
    else this.askWhatShows();
  }

  /** The band of the window that shows the notebook. A frame that grows with its content has none. */
  private visible(): { top: number; bottom: number } | null {
    // VS Code's frame passes itself off as the top window. Zooming out gives four screens at most.
    const isFrame = window.parent !== window || innerHeight > 4 * screen.height;
    if (!this.scroller) return isFrame ? null : { top: 0, bottom: innerHeight };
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
    const isAwaited = ({ top, bottom }: DOMRect) =>
      shows(top) || (wasJustRun(root) && top < visible.top && bottom > visible.top - JUST_ABOVE);
    // A widget that appears out of sight, or that was scrolled away from, must not pull the page.
    if (resized && (this.wasInView ?? isAwaited(root.getBoundingClientRect()))) {
      root.scrollIntoView({ block: "nearest" });
    }
    const { top, bottom } = root.getBoundingClientRect();
    this.wasInView = shows(top) && shows(bottom);
    this.noteCutOff(visible.bottom);
  }

  /** A frame can't see how its page has scrolled, but the browser tells an observer what shows. */
  private askWhatShows(): void {
    this.observer.observe(this.root);
  }

  /** Where the foot is cut off, a message line can rise by this much to stay in view. */
  private noteCutOff(edge: number): void {
    const { top, bottom } = this.root.getBoundingClientRect();
    const cut = Math.min(Math.max(bottom - edge, 0), bottom - top - LOWEST);
    this.root.style.setProperty("--cut-off", `${Math.round(cut)}px`);
  }
}
