// A tree as the page holds it, and what it looks like at each step of the search.
import type { Change, PackedScene, Place } from "./protocol";

export interface TreeNode {
  key: number;
  parent: TreeNode | undefined;
  children: TreeNode[];
  depth: number;
  /** Across, in slots. */
  place: number;
  room: number;
  edge: string;
  lines: string[];
  labelledAt: number;
  kind: string;
  changes: Change[];
  onLine: boolean;
  /** Whether some of its children were left out. */
  isCut: boolean;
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

export class Scene {
  readonly nodes: TreeNode[] = [];
  readonly links: Link[] = [];
  readonly rows: number;
  /** How many nodes have each mark at the current step, folded away or not. */
  readonly counts = new Map<string, number>();
  /** The marks and the kinds of node that occur at any step. */
  readonly marks = new Set<string>();
  readonly kinds = new Set<string>();
  slots = 1;
  step = 0;
  private readonly byKey = new Map<number, TreeNode>();
  private readonly workedOn = new Map<number, TreeNode>();

  constructor(readonly packed: PackedScene) {
    for (const [key, parentIndex, edge, lines, labelledAt, kind, changes, flags] of packed.nodes) {
      const parent = this.nodes[parentIndex];
      const node: TreeNode = {
        key,
        parent,
        edge,
        lines,
        labelledAt,
        kind,
        changes,
        children: [],
        place: 0,
        room: 1,
        mark: "",
        onLine: flags.line ?? false,
        isCut: flags.cut ?? false,
        isShown: true,
        isFolded: false,
        depth: parent ? parent.depth + 1 : 0,
      };
      parent?.children.push(node);
      this.nodes.push(node);
      this.byKey.set(key, node);
      this.kinds.add(kind);
      // A step is about the node that it expands, not about the children that appear with it.
      for (const [step, mark] of changes) {
        this.marks.add(mark);
        const rival = this.workedOn.get(step);
        const isOlder = step > (changes[0]?.[0] ?? 0);
        if (!rival || (isOlder && (mark === "expanded" || rival.changes[0]?.[0] === step))) {
          this.workedOn.set(step, node);
        }
      }
    }
    for (const [from, to, move] of packed.links) {
      const [source, target] = [this.nodes[from], this.nodes[to]];
      if (source && target) this.links.push({ source, target, move });
    }
    this.rows = this.nodes.reduce((most, node) => Math.max(most, node.depth), 0) + 1;
  }

  get isFinished(): boolean {
    return this.step >= this.packed.lastStep;
  }

  /** The node that the search works on at the current step. */
  get current(): TreeNode | undefined {
    return this.packed.lastStep > 0 ? this.workedOn.get(this.step) : undefined;
  }

  node(key: number): TreeNode | undefined {
    return this.byKey.get(key);
  }

  describe(node: TreeNode): string {
    const depth = this.packed.rootDepth + node.depth;
    const name = depth > 0 ? `${node.edge}, depth ${depth}` : "Root";
    const kind = node.kind === "plain" ? "" : node.kind;
    return [name, kind, node.mark, node.isFolded ? "folded" : ""].filter(Boolean).join(", ");
  }

  isLabelled(node: TreeNode): boolean {
    return node.labelledAt <= this.step;
  }

  setPlaces(places: Place[]): void {
    if (places.length !== this.nodes.length) return;
    for (const [index, node] of this.nodes.entries()) [node.place, node.room] = places[index] ?? [0, 1];
    this.slots = places.reduce((most, [across]) => Math.max(most, across), 0) + 1;
  }

  show(step: number, folded: number[]): void {
    this.step = Math.min(step, this.packed.lastStep);
    this.counts.clear();
    const closed = new Set(folded);
    for (const node of this.nodes) {
      const change = node.changes.findLast(([at]) => at <= step);
      const exists = change !== undefined || node.changes.length === 0;
      node.mark = change?.[1] ?? "";
      node.isFolded = closed.has(node.key);
      node.isShown = !node.parent || (exists && node.parent.isShown && !node.parent.isFolded);
      if (exists) this.counts.set(node.mark, (this.counts.get(node.mark) ?? 0) + 1);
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

  neighbour(node: TreeNode, direction: Direction): TreeNode | undefined {
    if (direction === "up") return node.parent;
    if (direction === "down") {
      const children = node.children.filter((child) => child.isShown);
      return children.find((child) => child.onLine && this.isFinished) ?? children[0];
    }
    const row = this.nodes.filter((other) => other.isShown && other.depth === node.depth);
    row.sort((a, b) => a.place - b.place);
    return row[row.indexOf(node) + (direction === "left" ? -1 : 1)];
  }
}
