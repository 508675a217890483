// Carries gestures to Python so that none is lost or doubled. The outbox trait holds every
// gesture not yet acknowledged, so it does no harm when a host merges or repeats updates.
// spider_widget/widget/link/base.py is the other end.
import type { AnyModel } from "@anywidget/types";
import { restoreMessages } from "./anywidget-workaround";

export const RESEND_MS = 3000;

export interface BaseReply {
  refused?: string;
  said?: string;
}

/** What every widget's view holds. */
export interface BaseView<Reply> {
  /** Rises with each view that is sent. */
  serial: number;
  /** Each gesture names the version that it was made on, so Python can refuse one that is late. */
  version: number;
  /** Python has more to do or to show: send a tick after this many milliseconds. */
  wake: number | null;
  /** For each page, the number of its last gesture that arrived, and the replies by number. */
  acks: Record<string, { n: number; replies: Record<string, Reply> }>;
}

export interface BaseTraits<View> {
  _view: View;
  _outbox: {
    client: string;
    attempt: number;
    shown: boolean;
    events: { type: string; n: number; seen: number }[];
  };
}

type Tick = { type: "tick" };

interface Pending<Gesture, Reply> {
  n: number;
  seen: number;
  gesture: Gesture;
  resolve(reply: Partial<Reply>): void;
}

/** Told of every change, and of any reply to a tick, which no gesture is waiting for. */
type Listener = (reply?: BaseReply) => void;

/** One for each model, so that all views of one widget number their gestures together. */
export class BaseLink<
  View extends BaseView<Reply>,
  Gesture extends { type: string },
  Reply extends BaseReply,
> {
  health: "live" | "waiting" | "gone" = "live";
  /** The types of gesture that the page sends by itself. Nobody is waiting for the answer. */
  protected readonly unasked: string[] = ["tick"];
  /** The types of gesture that take the place of an earlier one, which then gets no reply. */
  protected readonly onlyLatest: string[] = [];
  private pending: Pending<Gesture | Tick, Reply>[] = [];
  private readonly client = Math.random().toString(36).slice(2);
  private readonly listeners = new Set<Listener>();
  private count = 0;
  private attempt = 0;
  private wakeTimer?: ReturnType<typeof setTimeout>;
  private retryTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly model: AnyModel<BaseTraits<View>>) {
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

  get idle(): boolean {
    return this.health === "live" && this.pending.length === 0;
  }

  /** The gestures that `view` does not include yet, oldest first. */
  protected get unanswered(): (Gesture | Tick)[] {
    return this.pending.map(({ gesture }) => gesture);
  }

  send(gesture: Gesture | Tick): Promise<Partial<Reply>> {
    if (this.onlyLatest.includes(gesture.type)) {
      this.pending = this.pending.filter((earlier) => earlier.gesture.type !== gesture.type);
    }
    return new Promise((resolve) => {
      this.pending.push({ n: ++this.count, seen: this.view.version, gesture, resolve });
      this.flush();
      if (!this.unasked.includes(gesture.type)) this.notify();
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
      const isAwaited = this.pending.some(({ gesture }) => !this.unasked.includes(gesture.type));
      if (isAwaited && this.health === "live") this.report("waiting");
      this.flush();
    }, RESEND_MS);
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
      this.send({ type: "tick" }).then((reply) => (reply.refused || reply.said) && this.notify(reply));
    }, wake);
  }

  private report(health: typeof this.health): void {
    this.health = health;
    this.notify();
  }

  private notify(reply?: BaseReply): void {
    for (const listener of this.listeners) listener(reply);
  }
}
