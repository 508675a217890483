// Carries gestures to Python so that none is lost or doubled. The outbox trait holds every
// gesture not yet acknowledged, so it does no harm when a host merges or repeats updates.
import type { AnyModel } from "@anywidget/types";
import { restoreMessages } from "./anywidget-workaround";
import type { Gesture, MoveGesture, Reply, Traits, View } from "./protocol";

export const PATIENCE_MS = 3000;

export interface Pending {
  n: number;
  seen: number;
  gesture: Gesture;
  /** Draw the move now, ahead of Python's answer. */
  predicted: boolean;
  resolve(reply: Reply): void;
}

/** Told of every change, and of any refusal that answers a tick rather than a gesture. */
type Listener = (refusal?: string) => void;

const ASIDES: Gesture["type"][] = ["tick", "clock", "list", "hint", "hush", "option", "choose"];
/** What the page sends by itself. Nobody is waiting for the answer. */
const UNASKED: Gesture["type"][] = ["tick", "clock"];

export class Link {
  health: "live" | "waiting" | "gone" = "live";
  private pending: Pending[] = [];
  private readonly client = Math.random().toString(36).slice(2);
  private readonly listeners = new Set<Listener>();
  private count = 0;
  private attempt = 0;
  private wakeTimer?: ReturnType<typeof setTimeout>;
  private retryTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly model: AnyModel<Traits>) {
    model.on("change:_view", () => this.receive());
    // Jupyter's widget manager signals this when the kernel restarts or dies.
    model.on("comm_live_update", () => this.report("gone"));
    model.on("comm:close", () => this.close());
    // A change event is the only way to the host's own model.
    let checked = false;
    model.on("change:_outbox" as string, async (hostModel) => {
      if (checked) return;
      checked = true;
      if (await restoreMessages(hostModel)) this.flush();
    });
    model.on("destroy", () => this.close());
  }

  get view(): View {
    return this.model.get("_view");
  }

  /** Whether `view` already includes every gesture that could change the position. */
  get settled(): boolean {
    return this.pending.every(({ gesture }) => ASIDES.includes(gesture.type));
  }

  get idle(): boolean {
    return this.health === "live" && this.pending.length === 0;
  }

  get predictions(): MoveGesture[] {
    return this.pending.flatMap(({ gesture, predicted }) =>
      predicted && gesture.type === "move" ? [gesture] : [],
    );
  }

  send(gesture: Gesture, predicted = false): Promise<Reply> {
    return new Promise((resolve) => {
      this.pending.push({ n: ++this.count, seen: this.view.version, gesture, predicted, resolve });
      this.flush();
      if (!UNASKED.includes(gesture.type)) this.notify();
    });
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    this.flush();
    return () => {
      this.listeners.delete(listener);
      this.scheduleTick();
      this.flush();
    };
  }

  close(): void {
    this.health = "gone";
    this.listeners.clear();
    clearTimeout(this.wakeTimer);
    clearTimeout(this.retryTimer);
  }

  private flush(): void {
    if (this.health === "gone") return;
    const events = this.pending.map(({ n, seen, gesture }) => ({ ...gesture, n, seen }));
    const shown = this.listeners.size > 0;
    this.model.set("_outbox", { client: this.client, attempt: ++this.attempt, shown, events });
    this.model.save_changes();
    this.awaitAnswer();
  }

  private awaitAnswer(): void {
    if (this.retryTimer !== undefined || this.pending.length === 0) return;
    this.retryTimer = setTimeout(() => {
      this.retryTimer = undefined;
      const playing = this.pending.some(({ gesture }) => !UNASKED.includes(gesture.type));
      if (playing && this.health === "live") this.report("waiting");
      this.flush();
    }, PATIENCE_MS);
  }

  private receive(): void {
    const { n, replies } = this.view.acks[this.client] ?? { n: 0, replies: {} };
    const answered = this.pending.filter((event) => event.n <= n);
    this.pending = this.pending.filter((event) => event.n > n);
    if (answered.length > 0 || this.health === "gone") {
      this.health = "live";
      clearTimeout(this.retryTimer);
      this.retryTimer = undefined;
      this.awaitAnswer();
    }
    for (const event of answered) event.resolve(replies[event.n] ?? {});
    // Python keeps a reply until its gesture has left the outbox.
    if (answered.some((event) => event.n in replies)) this.flush();
    this.scheduleTick();
    this.notify();
  }

  private scheduleTick(): void {
    clearTimeout(this.wakeTimer);
    const { wake } = this.view;
    if (wake === null || this.listeners.size === 0) return;
    this.wakeTimer = setTimeout(() => {
      if (this.pending.length > 0) return;
      this.send({ type: "tick" }).then(({ refused }) => refused && this.notify(refused));
    }, wake);
  }

  private report(health: Link["health"]): void {
    this.health = health;
    this.notify();
  }

  private notify(refusal?: string): void {
    for (const listener of this.listeners) listener(refusal);
  }
}
