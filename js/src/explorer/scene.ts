// A tree as the page holds it, and what it styles like at each step of the search.
import type { Change, Layout, Line, PackedScene, Point, Shape, Step, Story } from "./protocol";

export interface TreeNode {
  key: number;
  parent: TreeNode | undefined;
  children: TreeNode[];
  depth: number;
  lines: Line[];
  image?: [address: string, size: Point];
  /** Its labels from each step on. Those that vary are known only for the steps of the story. */
  labelChanges: [step: number, labels: string[]][];
  varies: boolean;
  unfolds: boolean;
  kind: string;
  changes: Change[];
  onLine: boolean;
  /** The step from which it has children that were left out. */
  incompleteFrom: number;
  /** In the layout that is in use. */
  place: Point;
  crowding: number;
  shape: Shape | undefined;
  /** At the current step. */
  mark: string;
  isShown: boolean;
  isFolded: boolean;
}

export interface Link {
  source: TreeNode;
  target: TreeNode;
  move: string;
}

export type Direction = "up" | "down" | "left" | "right";

const EASY_SCALE = 0.72;
const TURNED: Record<Direction, Direction> = { up: "left", down: "right", left: "up", right: "down" };

const scaleFor = ({ size }: Layout, [width, height]: Point) => Math.min(width / size[0], height / size[1]);

/**
 * The best-looking layout for a step in a box. A later stage is better as long as it is easy
 * to read, since the tree then moves less often. If none can be read, it is the first that serves.
 */
export function bestLayout(layouts: Layout[], step: number, box: Point, leastScale: number): number {
  const served = Math.min(step, layouts.at(-1)?.until ?? 0); // the page may be ahead of Python
  const worth = layouts.map((each) => {
    const scale = scaleFor(each, box);
    if (each.until < served) return -2;
    if (scale < leastScale) return -1;
    return (scale >= EASY_SCALE ? each.until : 0) + each.merit * Math.min(scale, 1);
  });
  return worth.indexOf(Math.max(...worth));
}

export class Scene {
  readonly nodes: TreeNode[] = [];
  readonly links: Link[] = [];
  size: Point = [1, 1];
  isSideways = false;
  step = 0;
  story: Story = { first: 0, steps: [], labels: [], sources: [] };
  private readonly byKey = new Map<number, TreeNode>();

  constructor(readonly packed: PackedScene) {
    for (const [
      key,
      parentKey,
      lines,
      labels,
      labelledAt,
      kind,
      changes,
      incompleteFrom,
      flags,
    ] of packed.nodes) {
      const parent = this.node(parentKey);
      const node: TreeNode = {
        key,
        parent,
        children: [],
        depth: parent ? parent.depth + 1 : 0,
        lines,
        labelChanges: [[labelledAt, labels]],
        varies: flags.varies ?? false,
        unfolds: flags.unfolds ?? false,
        kind,
        changes,
        onLine: flags.onLine ?? false,
        incompleteFrom: incompleteFrom ?? Infinity,
        place: [0, 0],
        crowding: 0,
        shape: undefined,
        mark: "",
        isShown: true,
        isFolded: false,
      };
      parent?.children.push(node);
      this.nodes.push(node);
      this.byKey.set(key, node);
    }
    for (const [key, ...image] of packed.images) {
      const node = this.node(key);
      if (node) node.image = image;
    }
    for (const [from, to, move] of packed.links) {
      const [source, target] = [this.node(from), this.node(to)];
      if (source && target) this.links.push({ source, target, move });
    }
  }

  get isFinished(): boolean {
    return this.step >= this.packed.lastStep;
  }

  /** What happens at the current step, if this is a search and Python has told that part. */
  get news(): Step | undefined {
    return this.story.steps[this.step - this.story.first];
  }

  /** The node that the search works on at the current step. */
  get current(): TreeNode | undefined {
    return this.present(this.news?.focus ?? -1);
  }

  /** In a game tree, the node whose child is to come next, and its children. It tells no more than the marks. */
  get choices(): TreeNode[] {
    const waits = (node: TreeNode) => node.isShown && node.mark === "unvisited";
    const parent = [this.current, this.current?.parent].find((node) => node?.children.some(waits));
    return parent ? [parent, ...parent.children] : [];
  }

  /** The next step with a question or, if Python has told none, the last step that it has told. */
  get nextQuestion(): number {
    const { first, steps } = this.story;
    const found = steps.findIndex(({ question }, index) => question && first + index > this.step);
    return first + (found < 0 ? steps.length - 1 : found);
  }

  node(key: number): TreeNode | undefined {
    return this.byKey.get(key);
  }

  /** A node, if the search has come upon it by now. */
  present(key: number): TreeNode | undefined {
    const node = this.node(key);
    return (node?.changes[0]?.[0] ?? 0) <= this.step ? node : undefined;
  }

  /** Children of later steps don't count, or that would give them away. Those still being made do. */
  hasChildren(node: TreeNode): boolean {
    return node.unfolds || node.children.some(({ key }) => this.present(key));
  }

  describe(node: TreeNode): string {
    const depth = this.packed.rootDepth + node.depth;
    const words = (wanted: string) => node.lines.flatMap(([text, style]) => (style === wanted ? [text] : []));
    const name = words("move").join(" ") || words("state").join(" ");
    const kind = node.kind === "plain" ? "" : node.kind;
    const isInLayer = this.packed.isLayered && this.labels(node).length > 0;
    const level = isInLayer ? `layer ${node.changes[0]?.[0]}` : `depth ${depth}`;
    const place = depth > 0 ? [name, level] : ["Root"];
    const mark = this.packed.legend.find(([, layer]) => layer === `${node.mark} icons`)?.[0] ?? node.mark;
    return [...place, kind, mark, node.isFolded ? "folded" : ""].filter(Boolean).join(", ");
  }

  labels(node: TreeNode, step = this.step): string[] {
    if (node.varies && !this.news) return []; // none, rather than those of another step
    return node.labelChanges.findLast(([at]) => at <= step)?.[1] ?? [];
  }

  /** A node that the layout lacks waits at its parent's place, until Python sends the next one. */
  layOut({ places, shapes, size, isSideways }: Layout): void {
    [this.size, this.isSideways] = [size, isSideways];
    const placed = new Map(places.map((place) => [place[0], place]));
    for (const node of this.nodes) {
      const [, x, y, crowding, shape] = placed.get(node.key) ?? [0, ...(node.parent?.place ?? [0, 0]), 0, -1];
      [node.place, node.crowding, node.shape] = [[x, y], crowding, shapes[shape]];
    }
  }

  tell(story: Story): void {
    this.story = story;
    for (const [key, changes] of story.labels) {
      const node = this.node(key);
      if (node) node.labelChanges = changes;
    }
  }

  show(step: number, folded: number[]): void {
    this.step = Math.min(step, this.packed.lastStep);
    const closed = new Set(folded);
    for (const node of this.nodes) {
      const change = node.changes.findLast(([at]) => at <= step);
      const exists = change !== undefined || node.changes.length === 0;
      node.mark = change?.[1] ?? "";
      node.isFolded = closed.has(node.key);
      node.isShown = !node.parent || (exists && node.parent.isShown && !node.parent.isFolded);
    }
  }

  /** The node itself or, if it is folded away or yet to come, its nearest ancestor in sight. */
  standIn(node: TreeNode): TreeNode {
    let shown = node;
    while (!shown.isShown && shown.parent) shown = shown.parent;
    return shown;
  }

  /** The node, and all below it that are in sight. */
  branch(node: TreeNode): TreeNode[] {
    const nodes = [node];
    for (const member of nodes) nodes.push(...member.children.filter((child) => child.isShown));
    return nodes;
  }

  neighbour(node: TreeNode, onScreen: Direction): TreeNode | undefined {
    const direction = this.isSideways ? TURNED[onScreen] : onScreen;
    if (direction === "up") return node.parent;
    if (direction === "down") {
      const children = node.children.filter((child) => child.isShown);
      return children.find((child) => child.onLine && this.isFinished) ?? children[0];
    }
    const row = this.nodes.filter((other) => other.isShown && other.depth === node.depth);
    const axis = this.isSideways ? 1 : 0;
    row.sort((a, b) => a.place[axis] - b.place[axis]);
    return row[row.indexOf(node) + (direction === "left" ? -1 : 1)];
  }
}
