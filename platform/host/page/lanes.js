// The rows of the timeline: one event's samples by thread or by CPU, and their weight over time.

/**
 * @typedef {object} Lane
 * @property {number | null} key The thread or CPU; null for all of them.
 * @property {string} name
 * @property {string} note
 * @property {number} weight
 * @property {number[] | null} members Positions of its samples; null for all.
 */

/**
 * @param {import("./capture.js").Capture} capture
 * @param {boolean} byCpu
 * @param {number} key
 */
export function nameLane(capture, byCpu, key) {
  if (byCpu) return { name: key ? `CPU ${key - 1}` : "CPU not recorded", note: "" };
  const [, tid, name] = capture.data.threads[key];
  return { name, note: tid < 0 ? "" : String(tid) };
}

/**
 * A lane for everything, then CPUs in order or threads with the busiest first.
 * @param {import("./capture.js").Capture} capture
 * @param {import("./capture.js").Samples} samples
 * @param {boolean} byCpu
 * @returns {Lane[]}
 */
export function findLanes(capture, samples, byCpu) {
  /** @type {Map<number, Lane & {key: number, members: number[]}>} */
  const found = new Map();
  const keys = byCpu ? samples.cpu : samples.thread;
  let weight = 0;
  for (let i = 0; i < samples.count; i++) {
    const key = keys[i];
    let lane = found.get(key);
    if (!lane)
      found.set(key, (lane = { key, weight: 0, members: [], ...nameLane(capture, byCpu, key) }));
    lane.members.push(i);
    lane.weight += samples.weight[i];
    weight += samples.weight[i];
  }
  const lanes = [...found.values()].sort((a, b) => (byCpu ? a.key - b.key : b.weight - a.weight));
  const name = byCpu ? "All CPUs" : "All threads";
  return [{ key: null, name, note: String(lanes.length), weight, members: null }, ...lanes];
}

/**
 * The lane's weight in each of `count` equal parts of the span. A wait is spread over its length.
 * @param {import("./capture.js").Samples} samples
 * @param {Lane} lane
 * @param {import("./measure.js").Span} span
 * @param {number} count
 */
export function binLane(samples, { members }, span, count) {
  const bins = new Float64Array(count);
  const length = (span.to - span.from) / count;
  for (let n = 0, size = members ? members.length : samples.count; n < size; n++) {
    const i = members ? members[n] : n;
    const end = (samples.time[i] - span.from) / length;
    if (samples.waits) {
      const start = Math.max(0, (samples.startOf(i) - span.from) / length);
      for (let bin = Math.floor(start); bin < Math.min(end, count); bin++)
        bins[bin] += 1000 * length * (Math.min(end, bin + 1) - Math.max(start, bin));
    } else if (end >= 0 && end < count) {
      bins[Math.floor(end)] += samples.weight[i];
    }
  }
  return bins;
}
