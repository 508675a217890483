// Play, step and scrub through a search.
import { div, html, setAttributes } from "../dom";
import { iconButton, setIcon } from "./icons";

const PLAY = "M-3-5 5 0-3 5z";
const PAUSE = "M-4-5h1.5v10h-1.5zM2.5-5h1.5v10h-1.5z";
const STEPS_A_SECOND = [1, 3, 10, 50, 300];

const count = (number: number) => number.toLocaleString("en");

export class Transport {
  readonly element: HTMLElement;
  private step = 0;
  private last = 0;
  private told = 0;
  private frameRequest = 0;
  private readonly slider = html("input", { class: "spider-explorer-slider" });
  private readonly counter = html("span", { class: "spider-explorer-counter" });
  private readonly speed = html("select", { class: "spider-explorer-speed" });
  private readonly playButton = iconButton("Play (Space)", PLAY, () => this.togglePlay());

  constructor(private readonly onStep: (step: number) => void) {
    setAttributes(this.slider, { type: "range", min: 0, "aria-label": "Step of the search" });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.speed.setAttribute("aria-label", "Steps a second");
    this.speed.append(...STEPS_A_SECOND.map((rate) => new Option(`${rate}/s`, String(rate))));
    this.element = div(
      "spider-explorer-transport",
      iconButton("First step (Home)", "M-5-5V5M4-4-2 0 4 4z", () => this.jump(0)),
      iconButton("Step back (,)", "M2-5-3 0M2 5-3 0", () => this.jump(this.step - 1)),
      this.playButton,
      iconButton("Step forward (.)", "M-2-5 3 0M-2 5 3 0", () => this.jump(this.step + 1)),
      iconButton("Last step (End)", "M5-5V5M-4-4 2 0-4 4z", () => this.jump(this.last)),
      this.slider,
      this.counter,
      this.speed,
    );
  }

  get isPlaying(): boolean {
    return this.frameRequest !== 0;
  }

  /** The length of a search tells how much it cuts, so it is secret from one who predicts. */
  show(step: number, last: number, isSecret: boolean): void {
    const told = isSecret ? 0 : last;
    if (told !== this.told) {
      this.speed.value = String(STEPS_A_SECOND.find((rate) => told / rate < 60) ?? STEPS_A_SECOND.at(-1));
    }
    [this.step, this.last, this.told] = [step, last, told];
    this.slider.style.visibility = isSecret ? "hidden" : "";
    this.element.hidden = last === 0;
    this.slider.max = String(last);
    this.slider.value = String(step);
    this.counter.textContent = `Step ${count(step)} of ${isSecret ? "?" : count(last)}`;
    this.counter.style.minWidth = `${7 + 2 * count(told).length}ch`;
  }

  /** Act on a key, and tell whether it was one of the transport's. */
  press(key: string): boolean {
    const step = { ",": this.step - 1, ".": this.step + 1, Home: 0, End: this.last }[key];
    if (key === " ") this.togglePlay();
    else if (step !== undefined) this.jump(step);
    return key === " " || step !== undefined;
  }

  pause(): void {
    if (!this.isPlaying) return;
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    setIcon(this.playButton, "Play (Space)", PLAY);
  }

  private jump(step: number): void {
    this.pause();
    this.onStep(Math.min(Math.max(step, 0), this.last));
  }

  private togglePlay(): void {
    if (this.isPlaying || this.last === 0) {
      this.pause();
      return;
    }
    let [then, owed] = [performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      // After a stall, such as a hidden tab, play goes on from where it was.
      owed += (Math.min(now - then, 250) / 1000) * Number(this.speed.value);
      then = now;
      this.frameRequest = requestAnimationFrame(tick);
      const step = Math.min(this.step + Math.floor(owed), this.last);
      owed %= 1;
      if (step === this.last) this.pause();
      if (step !== this.step) this.onStep(step);
    };
    this.frameRequest = requestAnimationFrame(tick);
    setIcon(this.playButton, "Pause (Space)", PAUSE);
    if (this.step === this.last) this.onStep(0);
  }
}
