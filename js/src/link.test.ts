import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Link as ExplorerLink } from "./explorer/link";
import { type BaseReply, type BaseTraits, type BaseView, RESEND_MS } from "./link";
import { Link as TableLink } from "./table/link";

type Traits = BaseTraits<BaseView<BaseReply>>;

function connect<Link extends TableLink | ExplorerLink>(Kind: new (model: never) => Link, view = {}) {
  const state = { _view: { version: 0, wake: null, acks: {}, ...view } } as Traits;
  const handlers = new Map<string, () => void>();
  const model = {
    get: (key: keyof Traits) => state[key],
    set: (key: string, value: unknown) => Object.assign(state, { [key]: value }),
    on: (name: string, handler: () => void) => handlers.set(name, handler),
    save_changes: () => {},
  };
  const link = new Kind(model as never);
  const unsubscribe = link.subscribe(() => {});
  const answer = (n: number, replies: Record<string, BaseReply> = {}, wake: number | null = null) => {
    state._view = { ...state._view, version: n, wake, acks: { [state._outbox.client]: { n, replies } } };
    handlers.get("change:_view")?.();
  };
  const outbox = () => state._outbox.events.map(({ n, type, seen }) => `${n} ${type} ${seen}`);
  return { link, state, handlers, answer, outbox, unsubscribe };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("the outbox holds every gesture until it is acknowledged", () => {
  const { link, answer, outbox } = connect(TableLink);
  link.send({ type: "deal" });
  link.send({ type: "undo" });
  expect(outbox()).toEqual(["1 deal 0", "2 undo 0"]);
  answer(1);
  link.send({ type: "redo" });
  expect(outbox()).toEqual(["2 undo 0", "3 redo 1"]);
  expect(link.settled).toBe(false);
  answer(3);
  expect(link.settled).toBe(true);
});

test("a reply reaches its sender, and Python is told that it can be dropped", async () => {
  const { link, answer, outbox } = connect(TableLink);
  const replies = Promise.all([link.send({ type: "deal" }), link.send({ type: "undo" })]);
  answer(2, { 2: { refused: "no" } });
  expect(await replies).toEqual([{}, { refused: "no" }]);
  expect(outbox()).toEqual([]);
});

test("silence means waiting and sending again, not death", () => {
  const { link, state, answer, outbox } = connect(TableLink);
  link.send({ type: "deal" });
  const { attempt } = state._outbox;
  vi.advanceTimersByTime(RESEND_MS);
  expect([link.health, state._outbox.attempt, outbox()]).toEqual(["waiting", attempt + 1, ["1 deal 0"]]);
  answer(1);
  expect(link.health).toBe("live");
  expect(vi.getTimerCount()).toBe(0);
});

test("nothing is sent to a kernel that has gone", () => {
  const { link, state, handlers } = connect(TableLink);
  link.send({ type: "deal" });
  handlers.get("comm_live_update")?.();
  const { attempt } = state._outbox;
  vi.advanceTimersByTime(10 * RESEND_MS);
  expect([link.health, state._outbox.attempt, vi.getTimerCount()]).toEqual(["gone", attempt, 0]);
});

test("ticks are sent on request, and only while a view is shown", () => {
  const { state, answer, outbox, unsubscribe } = connect(TableLink);
  answer(0, {}, 50);
  vi.advanceTimersByTime(50);
  expect(outbox()).toEqual(["1 tick 0"]);
  answer(1, {}, 50);
  unsubscribe();
  vi.advanceTimersByTime(500);
  expect([outbox(), state._outbox.shown]).toEqual([[], false]);
});

test("the table draws a move ahead of Python only if it was predicted", () => {
  const { link, answer } = connect(TableLink);
  const move = (column: number) => ({ type: "move", column, index: 0, face: "AS", target: 2 }) as const;
  link.send(move(0), true);
  link.send(move(1));
  expect(link.predictions).toEqual([move(0)]);
  answer(1);
  expect(link.predictions).toEqual([]);
});

test("the explorer selects and folds at once, and then takes Python's word", () => {
  const { link, answer } = connect(ExplorerLink, { detail: { pane: 0, key: 0 }, folded: [[3], []] });
  link.send({ type: "unfold", pane: 0, key: 3 });
  link.send({ type: "fold", pane: 1, key: 5 });
  expect([link.selected.key, link.folded]).toEqual([5, [[], [5]]]);
  answer(2);
  expect([link.selected.key, link.folded]).toEqual([0, [[3], []]]);
});

test("selections do not pile up behind a busy kernel", () => {
  const { link, outbox } = connect(ExplorerLink);
  link.send({ type: "send", pane: 0, key: 0 });
  for (const key of [1, 2, 3]) link.send({ type: "select", pane: 0, key });
  expect([outbox(), link.selected.key]).toEqual([["1 send 0", "4 select 0"], 3]);
});
