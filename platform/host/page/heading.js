// What is above the panels: the capture's facts, what it lacks, and the sums of the selection.
import { Kind } from "./data.js";
import { byId, element } from "./dom.js";
import { formatCount, formatDuration, formatMoment, formatNumber, formatShare } from "./format.js";
import { nameLane } from "./lanes.js";

/** @typedef {import("./state.js").State} State */

/** @param {import("./data.js").CaptureData[]} captures */
function nameCaptures([first, ...others]) {
  const name = first.name === "-" ? "standard input" : first.name;
  return others.length ? `${name} and ${others.length} more` : name;
}

/** @param {State} state */
export function showFacts(state) {
  const [{ captures }, baseline] = state.data.sides;
  const shared = (/** @type {(capture: typeof captures[0]) => string} */ fact) =>
    captures.every((capture) => fact(capture) === fact(captures[0])) ? fact(captures[0]) : "";
  const command = shared((capture) => capture.command);
  const { date } = captures[0];
  byId("title").textContent = byId("title").title = command || nameCaptures(captures);
  document.title = `${byId("title").textContent} · perflet`;
  byId("facts").textContent = byId("facts").title = [
    command && nameCaptures(captures),
    baseline && `against ${nameCaptures(baseline.captures)}`,
    shared(({ host }) => (host === "(none)" ? "" : host)),
    shared(({ arch }) => arch),
    shared(({ cpus }) => (cpus ? formatCount(cpus, "CPU") : "")),
    shared(({ kernel }) => kernel && `Linux ${kernel}`),
    date && `${new Date(date).toISOString().slice(0, 16).replace("T", " ")} UTC`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {import("./capture.js").Capture} side
 * @param {number} position
 */
function findGaps({ data, events }, position) {
  const subject = position ? "The baseline" : "The capture";
  const lost = data.captures.reduce((sum, capture) => sum + capture.lost, 0);
  const throttles = data.captures.reduce((sum, capture) => sum + capture.throttles, 0);
  return [
    data.captures.some(({ complete }) => !complete) &&
      `${subject} is incomplete: it was cut short or damaged, and this is what could be read.`,
    !events.length && !data.counts && `${subject} has no samples that can be read.`,
    lost && `${subject} lost ${formatCount(lost, "sample")} while recording.`,
    throttles &&
      `${subject} was throttled ${formatCount(throttles, "time")}; the kernel took no samples meanwhile.`,
  ];
}

/** @param {State} state */
function findMismatch(state) {
  const event = state.events.at(state.choices.event)?.name;
  const [current, before] = state.data.sides;
  if (!before) return "";
  if (!event) return current.counts && !before.counts ? "The baseline has no counts." : "";
  if (!state.baseline) return `The baseline has no samples of ${event} to compare with.`;
  if (state.measures.at(1)?.whole.count === 0)
    return "The baseline has no samples of this thread or CPU, so everything shows as new.";
  const other = state.baseline.name;
  return other === event ? "" : `Comparing ${event} with ${other}, which may not count the same.`;
}

/** @param {State} state */
export function showNotices(state) {
  const notices = [
    ...state.sides.flatMap(findGaps),
    findMismatch(state),
    state.data.filtered && "Samples were filtered on export; shares are of those that remain.",
  ];
  byId("notices").replaceChildren(
    ...notices.filter(Boolean).map((notice) => element("li", "", String(notice))),
  );
}

/** @param {State} state */
export function showSummary(state) {
  const { samples, capture, measures, highlighted } = state;
  const [shown] = measures;
  const { span } = state.choices;
  const cut = state.memo("cut", [], () =>
    state.tree.functions.findIndex((f) => f.kind === Kind.cut),
  );
  const figures = [
    [samples.waits ? "Waits" : "Samples", formatNumber(shown.whole.count)],
    [samples.name, samples.format(shown.whole.weight)],
    [
      span ? "Range" : "Duration",
      formatDuration(1000 * (span ? span.to - span.from : capture.end)),
    ],
  ];
  if (measures.length > 1)
    figures.splice(2, 0, ["Baseline", samples.format(measures[1].whole.weight)]);
  if (shown.functionTotal.count[cut])
    figures.push(["Cut short", formatShare(shown.share(shown.functionTotal.at(cut)))]);
  byId("summary").replaceChildren(
    ...figures.map(([term, value]) =>
      element("div", "", element("dt", "", term), element("dd", "", value)),
    ),
  );
  byId("matched").textContent = !highlighted
    ? ""
    : highlighted.includes(1)
      ? `${formatShare(shown.shareUnder(highlighted))} matched`
      : "No match";
}

/**
 * A button for each narrowing, which undoes it.
 * @param {State} state
 */
export function showNarrowings(state) {
  const { span, thread, cpu, marked } = state.choices;
  const lane = (/** @type {boolean} */ byCpu, /** @type {number} */ key) =>
    Object.values(nameLane(state.capture, byCpu, key))
      .join(" ")
      .trim();
  const step = span ? (span.to - span.from) / 100 : 0;
  const labels = {
    span: span && `${formatMoment(span.from, step)} to ${formatMoment(span.to, step)}`,
    thread: thread !== null && lane(false, thread),
    cpu: cpu !== null && lane(true, cpu),
    marked: marked !== null && state.tree.functions[marked].name.slice(0, 40),
  };
  byId("narrowings").replaceChildren(
    ...Object.entries(labels).flatMap(([choice, label]) => {
      if (!label) return [];
      const button = element("button", "", label);
      button.title = "Undo this";
      button.onclick = () => state.set({ [choice]: null });
      return [button];
    }),
  );
}
