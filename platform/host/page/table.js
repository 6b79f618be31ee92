// The table of functions. All are sorted, but only the first few become rows.
import { Kind } from "./data.js";
import { byId, element, handleKey } from "./dom.js";
import { formatChange, formatCount, formatNumber, formatShare } from "./format.js";

const ROWS_AT_A_TIME = 100;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} style
 * @property {(index: number) => number | string} key Numbers start from the largest, text from A.
 * @property {(index: number) => HTMLElement} cell
 *
 * @typedef {"functionSelf" | "functionTotal"} Figure
 */

/**
 * @param {string} title
 * @param {import("./measure.js").Measure} measure
 * @param {Figure} figure
 * @returns {Column}
 */
function shareColumn(title, measure, figure) {
  const cell = (/** @type {number} */ index) => {
    const amount = measure[figure].at(index);
    const share = formatShare(measure.share(amount));
    const made = element("td", "figure share", share);
    made.style.setProperty("--part", share);
    made.title = measure.samples.format(amount.weight);
    return made;
  };
  return { title, style: "figure", key: (index) => measure[figure].weight[index], cell };
}

/**
 * Real changes sort before noise, the largest leading.
 * @param {string} title
 * @param {import("./measure.js").Measure[]} measures
 * @param {Figure} figure
 * @returns {Column}
 */
function changeColumn(title, [shown, baseline], figure) {
  const changeOf = (/** @type {number} */ index) =>
    shown.change(shown[figure].at(index), baseline, baseline[figure].at(index));
  const key = (/** @type {number} */ index) => {
    const { difference, noise } = changeOf(index);
    return Math.abs(difference) + Number(!noise);
  };
  const cell = (/** @type {number} */ index) => {
    const change = changeOf(index);
    const tone = change.noise ? "faint" : change.difference > 0 ? "grew" : "shrank";
    const made = element("td", `figure ${tone}`, formatChange(change));
    made.title = `was ${formatShare(baseline.share(baseline[figure].at(index)))}`;
    return made;
  };
  return { title, style: "figure wide", key, cell };
}

/**
 * @param {string} title
 * @param {string} style
 * @param {(index: number) => string} key
 * @returns {Column}
 */
function textColumn(title, style, key) {
  const cell = (/** @type {number} */ index) =>
    Object.assign(element("td", style, key(index)), { title: key(index) });
  return { title, style, key, cell };
}

/**
 * @param {import("./measure.js").Measure[]} measures
 * @returns {Column[]}
 */
function columnsOf(measures) {
  const [shown] = measures;
  const { functions } = shown.tree;
  const self = shareColumn("Self", shown, "functionSelf");
  const total = shareColumn("Total", shown, "functionTotal");
  const names = [
    textColumn("Function", "", (index) => functions[index].name),
    textColumn("File", "file", (index) => functions[index].file),
  ];
  if (measures.length > 1) {
    const selfChange = changeColumn("Δ Self", measures, "functionSelf");
    return [selfChange, self, changeColumn("Δ Total", measures, "functionTotal"), total, ...names];
  }
  // Every wait ends in the scheduler, so only its callers tell waits apart.
  const { count: counts } = shown.samples.waits ? shown.functionTotal : shown.functionSelf;
  /** @type {Column} */
  const count = {
    title: shown.samples.waits ? "Waits" : "Samples",
    style: "figure wide",
    key: (index) => counts[index],
    cell: (index) => element("td", "figure faint", formatNumber(counts[index])),
  };
  return [self, total, ...names, count];
}

export class Table {
  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.state = state;
    this.body = byId("rows");
    /** A column's title; any other text stands for the first column. */
    this.sortedBy = "";
    this.reversed = false;
    this.limit = ROWS_AT_A_TIME;
    /** @type {number[]} The function in each row. */
    this.shown = [];
    byId("more").onclick = () => {
      this.limit += 4 * ROWS_AT_A_TIME;
      this.draw();
    };
  }

  draw() {
    const { state, sortedBy, reversed, limit } = this;
    const { measures, found } = state;
    state.memo("table", [measures, found, sortedBy, reversed, limit], () => this.fill());
    this.shown.forEach((index, row) =>
      this.body.children[row].setAttribute("aria-current", String(index === state.choices.marked)),
    );
  }

  fill() {
    const { measures, found, tree } = this.state;
    const columns = columnsOf(measures);
    const sorted = columns.find(({ title }) => title === this.sortedBy) ?? columns[0];
    const descending = sorted.style.startsWith("figure") !== this.reversed;
    const totals = measures[0].functionTotal.weight;
    /** @type {{index: number, key: number | string}[]} */
    const entries = [];
    tree.functions.forEach(({ kind }, index) => {
      if (kind === Kind.thread || (found && !found[index])) return;
      if (measures.some(({ functionTotal }) => functionTotal.count[index]))
        entries.push({ index, key: sorted.key(index) });
    });
    const after = descending ? -1 : 1;
    entries.sort((a, b) =>
      a.key === b.key ? totals[b.index] - totals[a.index] : a.key > b.key ? after : -after,
    );
    this.shown = entries.slice(0, this.limit).map(({ index }) => index);

    const headings = byId("columns");
    const focused = [...headings.children].findIndex((th) => th.matches(":focus-within"));
    headings.replaceChildren(
      ...columns.map((column) => this.makeHeading(column, column === sorted, descending)),
    );
    headings.children[focused]?.querySelector("button")?.focus();
    const inRows = this.body.matches(":focus-within");
    this.body.replaceChildren(...this.shown.map((index, row) => this.makeRow(columns, index, row)));
    if (inRows) this.focusRow(0);
    byId("more").hidden = entries.length <= this.limit;
    byId("table-detail").textContent =
      formatCount(entries.length, "function") +
      (measures.length > 1 ? " · ~ is within sampling noise" : "");
  }

  /**
   * @param {Column} column
   * @param {boolean} sorted
   * @param {boolean} descending
   */
  makeHeading({ title, style }, sorted, descending) {
    const button = element("button", "", title);
    const heading = element("th", style, button);
    if (sorted) heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    button.onclick = () => {
      this.reversed = sorted && !this.reversed;
      this.sortedBy = title;
      this.draw();
    };
    return heading;
  }

  /**
   * @param {Column[]} columns
   * @param {number} index
   * @param {number} position
   */
  makeRow(columns, index, position) {
    const { state } = this;
    const row = element("tr", "", ...columns.map(({ cell }) => cell(index)));
    const mark = () => state.set({ marked: state.choices.marked === index ? null : index });
    row.tabIndex = position ? -1 : 0;
    row.onclick = mark;
    row.onkeydown = (event) =>
      handleKey(event, {
        ArrowUp: () => this.focusRow(position - 1),
        ArrowDown: () => this.focusRow(position + 1),
        Home: () => this.focusRow(0),
        End: () => this.focusRow(this.shown.length - 1),
        Enter: mark,
        Escape: () => state.set({ marked: null }),
      });
    return row;
  }

  /** @param {number} position */
  focusRow(position) {
    /** @type {HTMLElement | undefined} */ (this.body.children[position])?.focus();
  }
}
