// The call stacks of both captures as one tree, so that a node means the same path in each.
// Node 0 is the root, its callees are threads' names, and callers come before their callees.
import { Numbers, readFunctions } from "./data.js";

export class Tree {
  /** @param {import("./data.js").PageData} data */
  constructor(data) {
    const most = data.sides.reduce((sum, side) => sum + side.nodeCount, 0);
    this.functions = readFunctions(data);
    this.size = 1;
    this.caller = new Int32Array(most);
    this.function = new Int32Array(most);
    this.firstCallee = new Int32Array(most);
    this.nextCallee = new Int32Array(most);
    this.function[0] = this.functions.length - 1;
    const index = new Int32Array(2 ** Math.ceil(Math.log2(most * 1.5)));
    /** For each side, the node here of each of its own. */
    this.nodesOfSide = data.sides.map((side) => {
      const numbers = new Numbers(side.nodes);
      const nodes = new Int32Array(side.nodeCount);
      for (let i = 1; i < nodes.length; i++)
        nodes[i] = this.enter(index, nodes[i - numbers.next()], numbers.next());
      return nodes;
    });
    this.recursive = this.findRecursion();
  }

  /**
   * @param {Int32Array} index A hash table of the nodes.
   * @param {number} caller
   * @param {number} callee A function.
   */
  enter(index, caller, callee) {
    const hash = Math.imul(Math.imul(caller, 0x9e3779b1) ^ callee, 0x85ebca6b);
    const mask = index.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (let node; (node = index[slot]); slot = (slot + 1) & mask)
      if (this.caller[node] === caller && this.function[node] === callee) return node;
    const node = (index[slot] = this.size++);
    this.caller[node] = caller;
    this.function[node] = callee;
    this.nextCallee[node] = this.firstCallee[caller];
    this.firstCallee[caller] = node;
    return node;
  }

  /** Marks the nodes whose function is among their own callers. */
  findRecursion() {
    const recursive = new Uint8Array(this.size);
    const open = new Int32Array(this.functions.length);
    for (let node = this.firstCallee[0]; node;) {
      recursive[node] = open[this.function[node]]++ ? 1 : 0;
      let next = this.firstCallee[node];
      for (; !next && node; node = this.caller[node]) {
        open[this.function[node]]--;
        next = this.nextCallee[node];
      }
      node = next;
    }
    return recursive;
  }
}
