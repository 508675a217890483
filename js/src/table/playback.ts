// Plays the solver's win at a pace that can be watched.
import type { Table } from "./table";

const SPEEDS = [1, 2, 4, 8, 0.5];
const STEP_MS = 700;

export class Playback {
  state: "off" | "playing" | "paused" = "off";
  speed = 1;
  private timer?: ReturnType<typeof setTimeout>;
  private stepping = false;

  constructor(private readonly table: Table) {}

  play(speed = this.speed): void {
    this.speed = speed;
    this.set("playing");
    this.step();
  }

  set(state: Playback["state"]): void {
    clearTimeout(this.timer);
    if (state === this.state) return;
    this.state = state;
    this.table.draw();
  }

  changeSpeed(): void {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length] ?? 1;
    this.table.draw();
  }

  async step(): Promise<void> {
    if (this.stepping) return;
    this.stepping = true;
    const { refused } = await this.table.ask({ type: "playSolution" });
    this.stepping = false;
    if (refused || this.table.view.status === "won") this.set("off");
    else if (this.state === "playing") this.timer = setTimeout(() => this.step(), STEP_MS / this.speed);
  }
}
