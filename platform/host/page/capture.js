// One side's samples, decoded into columns. Times are microseconds from the capture's beginning.
import { Numbers } from "./data.js";
import { formatDuration, formatNumber } from "./format.js";

const NEW_THREAD = 1;
const NEW_CPU = 2;
const NEW_PERIOD = 4;
const CHANGES = 8;

/** One event's samples. */
export class Samples {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** A wait lasts for its weight, and its time is when it ended. */
    this.waits = name === "off-cpu" || name === "runnable";
    this.weighsTime = this.waits || /^(cpu|task)-clock(:|\/|$)/.test(name);
    this.noun = this.waits ? "wait" : "sample";
    this.count = 0;
    /** @type {Float64Array} */
    this.time = new Float64Array(0);
    this.weight = this.time;
    /** @type {Uint32Array} */
    this.node = new Uint32Array(0);
    this.thread = this.node;
    /** The CPU's number plus one; 0 if it was not recorded. */
    this.cpu = this.node;
  }

  /** Makes sure of room for one more, and returns its position. */
  extend() {
    if (this.count === this.time.length) {
      const size = 1024 + 4 * this.count;
      this.time = copied(this.time, new Float64Array(size));
      this.weight = copied(this.weight, new Float64Array(size));
      this.node = copied(this.node, new Uint32Array(size));
      this.thread = copied(this.thread, new Uint32Array(size));
      this.cpu = copied(this.cpu, new Uint32Array(size));
    }
    return this.count++;
  }

  /** @param {number} index */
  startOf(index) {
    return this.time[index] - (this.waits ? this.weight[index] / 1000 : 0);
  }

  /** @param {number} weight */
  format(weight) {
    return this.weighsTime ? formatDuration(weight) : formatNumber(weight);
  }
}

/**
 * @template {Float64Array | Uint32Array} Column
 * @param {Column} from
 * @param {Column} to
 */
function copied(from, to) {
  to.set(from);
  return to;
}

/** @param {string} event */
function withoutModifiers(event) {
  return event.replace(/:[ukhpPDGHS]*$/, "");
}

export class Capture {
  /**
   * @param {import("./data.js").SideData} data
   * @param {Int32Array} nodes The tree's node for each of this side's.
   */
  constructor(data, nodes) {
    this.data = data;
    const events = data.events.map((name) => new Samples(name));
    decodeSamples(data, nodes, events);
    this.events = events.filter((samples) => samples.count);
    this.events.sort((a, b) => Number(a.waits) - Number(b.waits));

    let first = this.events.length ? Infinity : 0;
    let last = this.events.length ? -Infinity : 0;
    for (const samples of this.events) {
      for (let i = 0; i < samples.count; i++) {
        first = Math.min(first, samples.startOf(i));
        last = Math.max(last, samples.time[i]);
      }
    }
    for (const { time, count } of this.events) for (let i = 0; i < count; i++) time[i] -= first;
    /** The board's clock at time 0. */
    this.start = data.start + first;
    /** Just after the last sample. */
    this.end = last - first + 1;
  }

  /**
   * The event of that name, or else one that differs only in its modifiers.
   * @param {string} name
   */
  find(name) {
    return (
      this.events.find((samples) => samples.name === name) ??
      this.events.find((samples) => withoutModifiers(samples.name) === withoutModifiers(name))
    );
  }
}

/**
 * @param {import("./data.js").SideData} data
 * @param {Int32Array} nodes
 * @param {Samples[]} events
 */
function decodeSamples(data, nodes, events) {
  const rows = new Numbers(data.rows);
  const rowNodes = new Int32Array(data.rowCount);
  const rowEvents = new Int32Array(data.rowCount);
  for (let row = 0; row < data.rowCount; row++) {
    rowNodes[row] = nodes[rows.next()];
    rowEvents[row] = rows.next();
  }
  const numbers = new Numbers(data.samples);
  for (let i = 0, thread = 0, cpu = 0, period = 0, time = 0; i < data.sampleCount; i++) {
    const head = numbers.next();
    const row = Math.floor(head / CHANGES);
    if (head & NEW_THREAD) thread = numbers.next();
    if (head & NEW_CPU) cpu = numbers.next();
    if (head & NEW_PERIOD) period = numbers.next();
    const step = numbers.next();
    time += step % 2 ? -(step + 1) / 2 : step / 2;
    if (!rowNodes[row]) continue;
    const samples = events[rowEvents[row]];
    const at = samples.extend();
    samples.time[at] = time;
    samples.weight[at] = period;
    samples.node[at] = rowNodes[row];
    samples.thread[at] = thread;
    samples.cpu[at] = cpu;
  }
}
