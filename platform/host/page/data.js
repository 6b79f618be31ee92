// What output/page.c writes. Times are in microseconds. Long lists are strings of numbers, as
// page_put_number() spells them.

/**
 * @typedef {object} PageData
 * @property {number} filtered Whether options left samples out.
 * @property {SideData[]} sides The capture, then its baseline if there is one.
 * @property {[number, string, string | number][]} functions Kind, name and file. A file that was
 *   named before is given by its number, from 1.
 *
 * @typedef {object} SideData
 * @property {CaptureData[]} captures
 * @property {string[]} events
 * @property {CountsData | null} counts
 * @property {number} nodeCount
 * @property {string} nodes From node 1: how far back its caller is, and its function.
 * @property {number} rowCount
 * @property {string} rows A node, or 0 to leave the row's samples out, and an event.
 * @property {[number, number, string][]} threads Process id, thread id and name.
 * @property {number} start The board's clock at the first sample.
 * @property {number} sampleCount
 * @property {string} samples See output/page_samples.c.
 *
 * @typedef {object} CaptureData
 * @property {string} name
 * @property {string} arch
 * @property {string} kernel
 * @property {string} host
 * @property {string} command
 * @property {number} date In milliseconds since 1970; 0 if unknown.
 * @property {number} cpus
 * @property {number} lost
 * @property {number} throttles
 * @property {number} complete
 *
 * @typedef {object} CountsData
 * @property {number} start
 * @property {number} runs
 * @property {number[]} ends Of each interval, from the start.
 * @property {CounterData[]} counters
 *
 * @typedef {object} CounterData
 * @property {string} name
 * @property {string} unit
 * @property {string} cgroup
 * @property {number} counted
 * @property {number} running The share of the time that it was on a counter.
 * @property {number} total
 * @property {number[]} totals At the end of each interval.
 *
 * @typedef {{kind: number, name: string, file: string}} Named A function, or a thread's name.
 */

export const Kind = { user: 0, kernel: 1, thread: 2, cut: 3, all: 4 };

const DIGIT_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  DIGIT_VALUES[digit.charCodeAt(0)] = value;
});

export class Numbers {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
    this.at = 0;
  }

  next() {
    for (let number = 0, scale = 1; ; scale *= 32) {
      const value = DIGIT_VALUES[this.digits.charCodeAt(this.at++)];
      number += (value & 31) * scale;
      if (!(value & 32)) return number;
    }
  }
}

/**
 * The last one stands for the whole profile.
 * @param {PageData} data
 * @returns {Named[]}
 */
export function readFunctions(data) {
  /** @type {string[]} */
  const files = [];
  const functions = data.functions.map(([kind, name, given]) => {
    if (typeof given === "string") files.push(given.replace("[kernel.kallsyms]", "[kernel]"));
    const file = files[(typeof given === "string" ? files.length : given) - 1];
    return { kind, file, name: name || (file.startsWith("[") ? file : `[${file || "unnamed"}]`) };
  });
  functions.push({ kind: Kind.all, name: "all", file: "" });
  return functions;
}
