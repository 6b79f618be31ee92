// The figures of a selection of samples: by node of the tree, by function, and against a baseline.

/**
 * @typedef {{from: number, to: number}} Span In microseconds; `to` is no part of it.
 * @typedef {{weight: number, count: number}} Amount
 * @typedef {{difference: number, noise: boolean}} Change In shares of each side's whole.
 * @typedef {object} Selection
 * @property {Span | null} span
 * @property {boolean[] | null} threads Whether each is wanted.
 * @property {number | null} cpu As in Samples.
 */

// The rule of histogram/changes.c, which the page must apply to whatever the reader selects.
// A test holds the two together.
const STANDARD_ERRORS = 3;

/** A weight and a number of samples for each of many things. */
class Amounts {
  /** @param {number} size */
  constructor(size) {
    this.weight = new Float64Array(size);
    this.count = new Uint32Array(size);
  }

  /**
   * @param {number} index
   * @param {Amounts} source
   * @param {number} from
   */
  add(index, source, from) {
    this.weight[index] += source.weight[from];
    this.count[index] += source.count[from];
  }

  /** @param {number} index */
  at(index) {
    return { weight: this.weight[index], count: this.count[index] };
  }
}

export class Measure {
  /**
   * @param {import("./tree.js").Tree} tree
   * @param {import("./capture.js").Samples} samples
   * @param {Selection} selection
   */
  constructor(tree, samples, selection) {
    this.tree = tree;
    this.samples = samples;
    this.self = new Amounts(tree.size);
    this.total = new Amounts(tree.size);
    this.functionSelf = new Amounts(tree.functions.length);
    this.functionTotal = new Amounts(tree.functions.length);
    this.select(selection);
    for (let node = tree.size - 1; node > 0; node--) {
      this.total.add(node, this.self, node);
      if (!this.total.count[node]) continue;
      this.total.add(tree.caller[node], this.total, node);
      this.functionSelf.add(tree.function[node], this.self, node);
      if (!tree.recursive[node]) this.functionTotal.add(tree.function[node], this.total, node);
    }
    this.whole = this.total.at(0);
  }

  /**
   * A wait that crosses an end of the span counts for the part within it.
   * @param {Selection} selection
   */
  select({ span, threads, cpu }) {
    const { samples, self } = this;
    for (let i = 0; i < samples.count; i++) {
      if (threads && !threads[samples.thread[i]]) continue;
      if (cpu !== null && samples.cpu[i] !== cpu) continue;
      const time = samples.time[i];
      let weight = samples.weight[i];
      if (span && samples.waits) {
        weight = 1000 * (Math.min(time, span.to) - Math.max(samples.startOf(i), span.from));
        if (weight <= 0) continue;
      } else if (span && (time < span.from || time >= span.to)) {
        continue;
      }
      self.weight[samples.node[i]] += weight;
      self.count[samples.node[i]]++;
    }
  }

  /** @param {Amount} amount */
  share(amount) {
    return amount.weight / (this.whole.weight || 1);
  }

  /**
   * The share of the samples that have any of these functions in their stack.
   * @param {Uint8Array} wanted
   */
  shareUnder(wanted) {
    const { tree } = this;
    const under = new Uint8Array(tree.size);
    let weight = 0;
    for (let node = 1; node < tree.size; node++) {
      under[node] = under[tree.caller[node]] | wanted[tree.function[node]];
      if (under[node]) weight += this.self.weight[node];
    }
    return this.share({ weight, count: 0 });
  }

  /**
   * The variance of its share, taking samples to come by chance and to weigh alike.
   * @param {Amount} part
   */
  variance(part) {
    const share = this.share(part);
    const rest = this.whole.count - part.count;
    const spread = (part.count ? 1 / part.count : 0) + (rest ? 1 / rest : 0);
    return (share * (1 - share)) ** 2 * spread;
  }

  /**
   * @param {Amount} after
   * @param {Measure} baseline
   * @param {Amount} before
   * @returns {Change}
   */
  change(after, baseline, before) {
    const difference = this.share(after) - baseline.share(before);
    const error = Math.sqrt(this.variance(after) + baseline.variance(before));
    return { difference, noise: Math.abs(difference) <= STANDARD_ERRORS * error };
  }
}
