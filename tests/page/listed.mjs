// Works out what the page must show from a list for tests/tools/write_samples, by brute force and
// with none of the product's code.

/**
 * @typedef {object} Listed
 * @property {number} event
 * @property {number} time
 * @property {number} cpu
 * @property {number} tid
 * @property {number} period
 * @property {string[]} stack The thread's name, then FILE:FUNCTION from the outermost.
 */

/**
 * @param {string} text
 * @returns {Listed[]}
 */
export function parseList(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => {
      const words = line.split(" ");
      const [event, time, cpu, , tid, , period] = words.map(Number);
      const frames = words[7].split(";").map((frame) => frame.replace(/\+\d+$/, ""));
      return { event, time, cpu, tid, period, stack: [words[5], ...frames] };
    });
}

/** @param {Listed[]} samples */
export function weigh(samples) {
  return samples.reduce((sum, { period }) => sum + period, 0);
}

/**
 * @param {Listed[]} part
 * @param {Listed[]} whole
 */
export function share(part, whole) {
  return `${(100 * (weigh(part) / weigh(whole))).toFixed(2)}%`;
}

/** @param {number} number */
export function grouped(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * The function table's rows, in no particular order.
 * @param {Listed[]} samples
 */
export function tableOf(samples) {
  return [...new Set(samples.flatMap(({ stack }) => stack.slice(1)))].map((frame) => {
    const self = samples.filter(({ stack }) => stack.at(-1) === frame);
    const total = samples.filter(({ stack }) => stack.includes(frame));
    const [file, name] = frame === "cut" ? ["", "[cut short]"] : frame.split(/[:#]/);
    const shownFile = file === "kernel" ? "[kernel]" : file;
    return [share(self, samples), share(total, samples), name, shownFile, grouped(self.length)];
  });
}

/**
 * The samples in the flame graph's box that lies at these positions among siblings.
 * @param {Listed[]} samples
 * @param {number[]} positions
 * @param {boolean} inverted
 */
export function boxOf(samples, positions, inverted = false) {
  return positions.reduce((within, position, depth) => {
    const frameOf = (/** @type {Listed} */ { stack }) => stack.at(inverted ? -1 - depth : depth);
    return [...new Set(within.map(frameOf))]
      .filter(Boolean)
      .map((frame) => within.filter((sample) => frameOf(sample) === frame))
      .sort((a, b) => weigh(b) - weigh(a))[position];
  }, samples);
}
