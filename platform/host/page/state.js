// What the reader has chosen, and the figures that follow from it. Views change it with set(), and
// all draw again at the next frame.
import { Capture } from "./capture.js";
import { Kind } from "./data.js";
import { Measure } from "./measure.js";
import { Tree } from "./tree.js";

export const Mode = { difference: 0, current: 1, baseline: 2 };

/**
 * @typedef {object} Choices
 * @property {number} event Among the state's `events`.
 * @property {number} mode
 * @property {import("./measure.js").Span | null} span
 * @property {import("./measure.js").Span | null} magnified The part that the timeline shows.
 * @property {number | null} thread
 * @property {number | null} cpu
 * @property {boolean} byCpu
 * @property {boolean} inverted
 * @property {string} search
 * @property {number | null} marked A function.
 */

/** @param {string} search A regular expression, or else plain text; capitals make it exact. */
function matcherOf(search) {
  const folded = search === search.toLowerCase();
  const holds = (/** @type {string} */ text) =>
    (folded ? text.toLowerCase() : text).includes(search);
  try {
    // Names such as "[libc.so]" would be patterns that match nearly everything.
    if (/^\[[^\]]*\]$/.test(search)) return holds;
    const pattern = new RegExp(search, folded ? "i" : "");
    return (/** @type {string} */ text) => holds(text) || pattern.test(text);
  } catch {
    return holds;
  }
}

export class State {
  /** @param {import("./data.js").PageData} data */
  constructor(data) {
    this.data = data;
    this.tree = new Tree(data);
    this.sides = data.sides.map((side, i) => new Capture(side, this.tree.nodesOfSide[i]));
    this.events = this.sides[0].events;
    /** @type {Choices} */
    this.choices = {
      event: 0,
      mode: Mode.difference,
      span: null,
      magnified: null,
      thread: null,
      cpu: null,
      byCpu: false,
      inverted: false,
      search: "",
      marked: null,
    };
    /** @type {(() => void)[]} */
    this.views = [];
    this.frame = 0;
    /** @type {Map<string, {inputs: unknown[], value: unknown}>} */
    this.memos = new Map();
  }

  /** @param {Partial<Choices>} changes */
  set(changes = {}) {
    const before = this.capture;
    Object.assign(this.choices, changes);
    // Times and threads mean nothing in the other capture.
    if (this.capture !== before)
      Object.assign(this.choices, { span: null, magnified: null, thread: null });
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.frame = 0;
    for (const view of this.views) view();
  }

  /**
   * Computes a value again only when its inputs have changed.
   * @template Value
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => Value} compute
   */
  memo(name, inputs, compute) {
    let memo = this.memos.get(name);
    if (!memo?.inputs.every((input, i) => input === inputs[i]))
      this.memos.set(name, (memo = { inputs, value: compute() }));
    return /** @type {Value} */ (memo.value);
  }

  /** The baseline's samples of the chosen event, if it has any. */
  get baseline() {
    const chosen = this.events.at(this.choices.event);
    return chosen && this.sides.at(1)?.find(chosen.name);
  }

  get mode() {
    return this.baseline ? this.choices.mode : Mode.current;
  }

  /** The side that is shown. */
  get capture() {
    return this.sides[this.mode === Mode.baseline ? 1 : 0];
  }

  get samples() {
    return (this.mode === Mode.baseline && this.baseline) || this.events[this.choices.event];
  }

  /** Of what is shown; then, for a difference, of the whole baseline's threads of the same name. */
  get measures() {
    const { tree, samples, baseline } = this;
    const { span, thread, cpu } = this.choices;
    const { threads } = this.capture.data;
    const shown = this.memo("shown", [samples, span, thread, cpu], () => {
      const wanted = thread === null ? null : threads.map((_, i) => i === thread);
      return new Measure(tree, samples, { span, threads: wanted, cpu });
    });
    if (!baseline || this.mode !== Mode.difference) return this.memo("one", [shown], () => [shown]);
    const name = thread === null ? null : threads[thread][2];
    const before = this.memo("before", [baseline, name, cpu], () => {
      const wanted = name === null ? null : this.sides[1].data.threads.map((t) => t[2] === name);
      return new Measure(tree, baseline, { span: null, threads: wanted, cpu });
    });
    return this.memo("both", [shown, before], () => [shown, before]);
  }

  /** For each function, whether the search finds it; null with no search. */
  get found() {
    const { search } = this.choices;
    return this.memo("found", [search], () => {
      if (!search) return null;
      const matches = matcherOf(search);
      return Uint8Array.from(this.tree.functions, ({ kind, name, file }) =>
        Number(kind !== Kind.all && (matches(name) || (file !== "" && matches(file)))),
      );
    });
  }

  /** Likewise, but a function that was marked in the table stands alone. */
  get highlighted() {
    const { marked } = this.choices;
    if (marked === null) return this.found;
    return this.memo("marked", [marked], () =>
      Uint8Array.from(this.tree.functions, (_, i) => Number(i === marked)),
    );
  }
}
