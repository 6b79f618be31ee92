// The boxes of a flame graph. Each finds its children only when asked, so the cost follows what is
// wide enough to see, and the inverted tree is never built whole.

/** @typedef {import("./measure.js").Measure} Measure */

export class Box {
  /**
   * @param {Measure[]} measures What is shown, then any baseline.
   * @param {Box | null} parent
   * @param {number} node A node of the tree that has this box's function.
   */
  constructor(measures, parent, node) {
    this.measures = measures;
    this.parent = parent;
    this.node = node;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    this.function = measures[0].tree.function[node];
    this.named = measures[0].tree.functions[this.function];
    this.amounts = measures.map((measure) => measure.total.at(node));
    /** @type {Box[] | null} */
    this.found = null;
  }

  get weight() {
    return this.amounts[0].weight;
  }

  /** @returns {Box[]} */
  findChildren() {
    const { tree, total } = this.measures[0];
    const children = [];
    for (let node = tree.firstCallee[this.node]; node; node = tree.nextCallee[node])
      if (total.weight[node]) children.push(new Box(this.measures, this, node));
    return children;
  }

  /** The heaviest first. */
  children() {
    this.found ??= this.findChildren().sort(
      (a, b) => b.weight - a.weight || (a.named.name < b.named.name ? -1 : 1),
    );
    return this.found;
  }

  /**
   * The functions that lead here from the root.
   * @returns {number[]}
   */
  path() {
    return this.parent ? [...this.parent.path(), this.function] : [];
  }

  /**
   * Goes as far along the path as there are boxes.
   * @param {number[]} path
   */
  follow(path) {
    /** @type {Box} */
    let box = this;
    for (const step of path) {
      const next = box.children().find((child) => child.function === step);
      if (!next) break;
      box = next;
    }
    return box;
  }
}

/** Its children are its callers. */
export class InvertedBox extends Box {
  /**
   * @param {Measure[]} measures
   * @param {Box | null} parent
   * @param {number} node
   */
  constructor(measures, parent, node) {
    super(measures, parent, node);
    /** @type {number[]} For each stack through this box: its leaf, and its next node outwards. */
    this.stacks = [];
    if (parent) {
      this.amounts = measures.map(() => ({ weight: 0, count: 0 }));
      return;
    }
    for (const [side, { tree, self }] of measures.entries())
      for (let leaf = 1; leaf < tree.size; leaf++)
        if (self.count[leaf] && !(side && measures[0].self.count[leaf]))
          this.stacks.push(leaf, leaf);
  }

  /** @override */
  findChildren() {
    const { measures, stacks } = this;
    const { tree } = measures[0];
    /** @type {Map<number, InvertedBox>} */
    const callers = new Map();
    for (let i = 0; i < stacks.length; i += 2) {
      const leaf = stacks[i];
      const node = stacks[i + 1];
      let box = callers.get(tree.function[node]);
      if (!box) callers.set(tree.function[node], (box = new InvertedBox(measures, this, node)));
      if (tree.caller[node]) box.stacks.push(leaf, tree.caller[node]);
      for (let side = 0; side < measures.length; side++) {
        box.amounts[side].weight += measures[side].self.weight[leaf];
        box.amounts[side].count += measures[side].self.count[leaf];
      }
    }
    this.stacks = [];
    return [...callers.values()].filter((box) => box.weight);
  }
}
