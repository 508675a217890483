// A tree as the page holds it, and what it looks like at each step of the search.
import type { Arrangement, Change, Figure, Line, PackedScene, Point, Step, Story } from "./protocol";

export interface TreeNode {
  key: number;
  parent: TreeNode | undefined;
  children: TreeNode[];
  depth: number;
  lines: Line[];
  image?: [address: string, width: number, height: number];
  /** Its labels from each step on. Those that vary are known only for the steps of the story. */
  labelChanges: [step: number, labels: string[]][];
  varies: boolean;
  kind: string;
  changes: Change[];
  onLine: boolean;
  /** Whether some of its children were left out. */
  isCut: boolean;
  /** In the arrangement that is in use. */
  place: Point;
  crowding: number;
  figure: Figure | undefined;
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

const scaleFor = ({ size }: Arrangement, [width, height]: Point) =>
  Math.min(width / size[0], height / size[1]);

/**
 * The best-looking arrangement for a step in a box. A later stage is better as long as it is easy
 * to read, since the tree then moves less often. If none can be read, it is the first that serves.
 */
export function bestFor(arrangements: Arrangement[], step: number, box: Point, leastScale: number): number {
  const worth = arrangements.map((each) => {
    const scale = scaleFor(each, box);
    if (each.until < step) return -2;
    if (scale < leastScale) return -1;
    return (scale >= EASY_SCALE ? each.until : 0) + each.merit * Math.min(scale, 1);
  });
  return worth.indexOf(Math.max(...worth));
}

export class Scene {
  readonly nodes: TreeNode[] = [];
  readonly links: Link[] = [];
  /** The marks and the kinds of node that occur at any step. */
  readonly marks = new Set<string>();
  readonly kinds = new Set<string>();
  size: Point = [1, 1];
  isSideways = false;
  step = 0;
  story: Story = { first: 0, steps: [], labels: [] };
  private readonly byKey = new Map<number, TreeNode>();

  constructor(readonly packed: PackedScene) {
    for (const [key, parentIndex, lines, labels, labelledAt, kind, changes, flags] of packed.nodes) {
      const parent = this.nodes[parentIndex];
      const node: TreeNode = {
        key,
        parent,
        children: [],
        depth: parent ? parent.depth + 1 : 0,
        lines,
        labelChanges: [[labelledAt, labels]],
        varies: flags.varies ?? false,
        kind,
        changes,
        onLine: flags.line ?? false,
        isCut: flags.cut ?? false,
        place: [0, 0],
        crowding: 0,
        figure: undefined,
        mark: "",
        isShown: true,
        isFolded: false,
      };
      parent?.children.push(node);
      this.nodes.push(node);
      this.byKey.set(key, node);
      this.kinds.add(kind);
      for (const [, mark] of changes) this.marks.add(mark);
    }
    for (const [index, ...image] of packed.images) {
      const node = this.nodes[index];
      if (node) node.image = image;
    }
    for (const [from, to, move] of packed.links) {
      const [source, target] = [this.nodes[from], this.nodes[to]];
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
    return this.node(this.news?.focus ?? -1);
  }

  node(key: number): TreeNode | undefined {
    return this.byKey.get(key);
  }

  describe(node: TreeNode): string {
    const depth = this.packed.rootDepth + node.depth;
    const words = (wanted: string) => node.lines.flatMap(([text, style]) => (style === wanted ? [text] : []));
    const name = words("edge").join(" ") || words("state").join(" ");
    const kind = node.kind === "plain" ? "" : node.kind;
    const place = depth > 0 ? [name, `depth ${depth}`] : ["Root"];
    return [...place, kind, node.mark, node.isFolded ? "folded" : ""].filter(Boolean).join(", ");
  }

  labels(node: TreeNode, step = this.step): string[] {
    if (node.varies && !this.news) return []; // none, rather than those of another step
    return node.labelChanges.findLast(([at]) => at <= step)?.[1] ?? [];
  }

  arrange({ places, figures, size, isSideways }: Arrangement): void {
    if (places.length > this.nodes.length) return;
    [this.size, this.isSideways] = [size, isSideways];
    for (const [index, node] of this.nodes.entries()) {
      const [x, y, crowding, figure] = places[index] ?? [0, 0, 0, 0];
      [node.place, node.crowding, node.figure] = [[x, y], crowding, figures[figure]];
    }
  }

  tell(story: Story): void {
    this.story = story;
    for (const [index, changes] of story.labels) {
      const node = this.nodes[index];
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
