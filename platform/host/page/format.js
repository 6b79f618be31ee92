// Numbers as text.

const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {number} number */
export function formatNumber(number) {
  return GROUPED.format(number);
}

/** @param {number} number */
export function formatCompact(number) {
  return COMPACT.format(number).replace("B", "G");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} share From 0 to 1. */
export function formatShare(share) {
  return `${(100 * share).toFixed(2)}%`;
}

/** @param {{difference: number, noise: boolean}} change */
export function formatChange({ difference, noise }) {
  return `${difference < 0 ? "−" : "+"}${formatShare(Math.abs(difference))}${noise ? "~" : ""}`;
}

/** @param {number} nanoseconds */
export function formatDuration(nanoseconds) {
  if (nanoseconds >= 1e9) return `${(nanoseconds / 1e9).toFixed(3)} s`;
  if (nanoseconds >= 1e6) return `${(nanoseconds / 1e6).toFixed(2)} ms`;
  return `${(nanoseconds / 1e3).toFixed(1)} µs`;
}

/**
 * @param {number} microseconds
 * @param {number} step The least difference that must show.
 */
export function formatMoment(microseconds, step) {
  const decimals = Math.min(6, Math.max(0, Math.ceil(6 - Math.log10(step) - 1e-9)));
  return `${(microseconds / 1e6).toFixed(decimals)} s`;
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that reaches the value.
 * @param {number} value
 */
export function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}
