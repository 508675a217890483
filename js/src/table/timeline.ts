// The history slider, with the review's strip along it and the running verdict beside it.
import { div, html, refill, setText } from "../dom";
import { chanceGraph } from "./graph";
import type { Game, Review, Verdict, View } from "./protocol";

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
  private readonly graph = div("sw-graph");
  private readonly odds = div("sw-odds");
  private readonly count = div("sw-progress");
  private readonly verdict = html("div", {
    class: "sw-verdict",
    role: "status",
    title: "The solver sees the hidden cards",
  });
  readonly element = div(
    "sw-timeline",
    this.odds,
    this.verdict,
    div("sw-track", this.graph, this.slider, this.strip),
    this.count,
    div("sw-keys-owner", html("span", {}, "Keys: table"), html("span", {}, "Keys: notebook")),
  );
  private seeking = false;
  /** The drag under way has already moved the game. All its jumps count as one undo. */
  private continues = false;

  constructor(private readonly game: Game) {
    this.slider.addEventListener("input", () => this.seek());
    this.slider.addEventListener("pointerdown", () => {
      this.continues = false;
    });
    this.slider.addEventListener("keydown", ({ repeat }) => {
      this.continues &&= repeat;
    });
  }

  draw({ moves, length, coach: { verdict, review, odds, report } }: View): void {
    this.slider.max = String(length);
    if (!this.seeking) this.slider.value = String(moves);
    this.slider.ariaValueText = `Move ${moves} of ${length}`;
    this.slider.style.setProperty("--played", `${(100 * this.slider.valueAsNumber) / Math.max(length, 1)}%`);
    setText(this.count, `${moves} / ${length}`);
    this.verdict.hidden = verdict === null;
    this.verdict.dataset.verdict = verdict ?? "";
    setText(this.verdict, verdict ? VERDICTS[verdict] : "");
    this.odds.hidden = odds === null;
    this.odds.title = odds?.meaning ?? "";
    this.odds.style.setProperty("--chance", `${100 * (odds?.chance ?? 0)}%`);
    setText(this.odds, odds?.text ?? "");
    const scale = Math.max(length, report?.length ?? 0);
    this.element.style.setProperty("--share", String(scale > 0 ? length / scale : 1));
    refill(this.graph, [report, scale], () =>
      report ? chanceGraph(report, scale, (index) => this.game.act({ type: "mistake", index })) : [],
    );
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
      const { continues } = this;
      this.continues = true;
      await this.game.act({ type: "goto", depth, continues });
    } while (depth !== this.slider.valueAsNumber && depth <= this.game.view.length);
    this.seeking = false;
    this.draw(this.game.view);
  }
}
