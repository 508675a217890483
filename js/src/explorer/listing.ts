// A traced function beside its tree: its source with the running line lit, and its variables.
import { div, html, refill, setAttributes, setText } from "../dom";
import { MoreSign } from "./more-sign";
import type { Variable } from "./protocol";
import type { Scene, TreeNode } from "./scene";

/** How much of the source stays in sight above and below the lit line, in pixels. */
const CONTEXT = 32;

/** Scroll a box, and not the page round it, no further than it takes to show a part. */
function reveal(box: HTMLElement, part: Element | null | undefined, margin: number): void {
  if (!part) return;
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  const spare = Math.max(Math.min(margin, (outer.height - inner.height) / 2), 0);
  box.scrollTop += Math.min(Math.max(inner.bottom + spare - outer.bottom, 0), inner.top - spare - outer.top);
}

function sourceLine(line: string): HTMLElement {
  const element = html("li", {}, html("code", {}, line));
  element.style.setProperty("--indent", `${line.length - line.trimStart().length}ch`);
  return element;
}

export class Listing {
  private readonly title = html("strong", { class: "spider-explorer-function" });
  private readonly lines = html("ol");
  private readonly noSource = div("spider-explorer-more", "Python has not kept the source.");
  private readonly source = div("spider-explorer-source", this.lines, this.noSource);
  private readonly values = div("spider-explorer-values");
  private readonly variables = div("spider-explorer-variables", this.values);
  private readonly sign = new MoreSign(this.variables, ".spider-explorer-values > *");
  private readonly observer = new ResizeObserver(() => this.follow());
  readonly element = div("spider-explorer-listing", this.title, this.source, this.variables);
  private step = -1;

  constructor(private readonly choose: (node: TreeNode) => void) {
    setAttributes(this.source, { role: "group", "aria-label": "Source", tabindex: 0 });
    setAttributes(this.variables, { role: "group", "aria-label": "Variables", tabindex: 0 });
    this.variables.append(this.sign.element);
    this.observer.observe(this.source);
  }

  dispose(): void {
    this.observer.disconnect();
    this.sign.dispose();
  }

  show(scene: Scene): void {
    const { news, story, packed } = scene;
    this.element.hidden = !packed.hasCode;
    const code = news?.code;
    // Until Python has told this step, the source stays, but nothing of another step does.
    if (code) {
      const lines = story.sources[code.source] ?? [];
      setText(this.title, code.title);
      refill(this.lines, lines, () => lines.map(sourceLine));
      this.noSource.hidden = lines.length > 0;
    }
    this.lit?.removeAttribute("aria-current");
    this.lines.children[code?.running ?? -1]?.setAttribute("aria-current", "step");
    const variables = code?.variables ?? [];
    refill(this.values, variables, () => variables.map((each) => this.variable(each, scene)));
    const step = code ? scene.step : -1;
    if (step !== this.step) this.follow();
    this.step = step;
  }

  private get lit(): Element | null {
    return this.lines.querySelector("[aria-current]");
  }

  private follow(): void {
    reveal(this.source, this.lit, CONTEXT);
    reveal(this.variables, this.values.querySelector("mark")?.parentElement, CONTEXT);
    this.sign.show();
  }

  private variable([name, text, isChanged, entries]: Variable, scene: Scene): HTMLElement {
    const assignment = html(isChanged ? "mark" : "span", {}, `${name} = ${text}`);
    const items = entries?.map(([text, key]) => this.entry(text, scene.present(key ?? -1)));
    return html("div", {}, assignment, items ? html("ol", {}, ...items) : null);
  }

  private entry(text: string, node: TreeNode | undefined): HTMLElement {
    const item = html("li", { "data-node": !!node, title: text }, text);
    // By the second half of a double click, the entry may stand for another node.
    if (node) item.addEventListener("click", ({ detail }) => detail < 2 && this.choose(node));
    return item;
  }
}
