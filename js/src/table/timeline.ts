// The history slider, with the review's strip along it and the running verdict beside it.
import { div, html, refill, setText } from "./dom";
import type { Review, Verdict, View } from "./protocol";
import type { Table } from "./table";

const VERDICTS = {
  winnable: "Winnable",
  unwinnable: "Can't be won",
  unknown: "Not sure",
  thinking: "Thinking…",
};

export interface Span {
  verdict: Verdict;
  first: number;
  last: number;
}

export function spans({ winnableTo, lostFrom }: Review, length: number): Span[] {
  const won = Math.min(winnableTo ?? -1, length);
  const lost = lostFrom ?? length + 1;
  const all: Span[] = [
    { verdict: "winnable", first: 0, last: won },
    { verdict: "unknown", first: won + 1, last: lost - 1 },
    { verdict: "unwinnable", first: lost, last: length },
  ];
  return all.filter(({ first, last }) => first <= last);
}

export class Timeline {
  private readonly slider = html("input", { type: "range", min: 0, "aria-label": "History" });
  private readonly strip = div("sw-strip");
  private readonly count = div("sw-progress");
  private readonly verdict = html("div", {
    class: "sw-verdict",
    role: "status",
    title: "The solver sees the hidden cards",
  });
  readonly element = div("sw-timeline", this.verdict, div("sw-track", this.slider, this.strip), this.count);
  seeking = false;

  constructor(private readonly table: Table) {
    this.slider.addEventListener("input", () => this.seek());
  }

  draw({ moves, length, coach: { verdict, review } }: View): void {
    this.slider.max = String(length);
    if (!this.seeking) this.slider.value = String(moves);
    this.slider.ariaValueText = `Move ${moves} of ${length}`;
    this.slider.style.setProperty("--played", `${(100 * this.slider.valueAsNumber) / Math.max(length, 1)}%`);
    setText(this.count, `${moves} / ${length}`);
    this.verdict.hidden = verdict === null;
    this.verdict.dataset.verdict = verdict ?? "";
    setText(this.verdict, verdict ? VERDICTS[verdict] : "");
    const parts = review ? spans(review, length) : [];
    refill(this.strip, parts, () =>
      parts.map(({ verdict, first, last }) => {
        const title = `${VERDICTS[verdict]}: after moves ${first} to ${last}`;
        const part = html("div", { "data-verdict": verdict, role: "img", title, "aria-label": title });
        part.style.flexGrow = String(last - first + 1);
        return part;
      }),
    );
  }

  /** Keeps one request on its way, so a fast drag does not queue up every move it passes. */
  private async seek(): Promise<void> {
    if (this.seeking) return;
    this.seeking = true;
    let depth: number;
    do {
      depth = this.slider.valueAsNumber;
      await this.table.act({ type: "goto", depth });
    } while (depth !== this.slider.valueAsNumber && depth <= this.table.view.length);
    this.seeking = false;
    this.draw(this.table.view);
  }
}
