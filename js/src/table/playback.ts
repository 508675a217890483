// Plays a hint's plan or the solver's win move by move, at a pace that can be watched.
import type { Game } from "./protocol";

const SPEEDS = [1, 2, 4, 8, 0.5];
const STEP_MS = 700;

export class Playback {
  state: "off" | "playing" | "paused" = "off";
  source: "playHint" | "playSolution" = "playSolution";
  speed = 1;
  private timer?: ReturnType<typeof setTimeout>;
  private stepping = false;
  private version = 0;

  constructor(
    private readonly game: Game,
    private readonly onChange: () => void,
  ) {}

  start(source: Playback["source"], speed: number): void {
    this.source = source;
    this.speed = speed;
    this.version = this.game.view.version;
    this.play();
  }

  play(): void {
    this.set("playing");
    this.step();
  }

  set(state: Playback["state"]): void {
    clearTimeout(this.timer);
    if (state === this.state) return;
    this.state = state;
    this.onChange();
  }

  changeSpeed(): void {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length] ?? 1;
    this.onChange();
  }

  /** Stops if a cell or another table has made a move. */
  refresh(): void {
    if (this.stepping || this.game.view.version === this.version) return;
    clearTimeout(this.timer);
    this.state = "off";
  }

  async step(): Promise<void> {
    if (this.stepping) return;
    this.stepping = true;
    const { refused } = await this.game.ask({ type: this.source });
    const { version, status, coach } = this.game.view;
    this.stepping = false;
    this.version = version;
    if (refused || status === "won" || (this.source === "playHint" && !coach.hint)) this.set("off");
    else if (this.state === "playing") this.timer = setTimeout(() => this.step(), STEP_MS / this.speed);
  }
}
