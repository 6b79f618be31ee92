// The counts of `stat record`: for each event its total, and its rate in each interval.
import { byId, clamp, element, handleKey, startDrawing, themed } from "./dom.js";
import { formatChange, formatCompact, formatCount, formatMoment } from "./format.js";
import { formatNumber, formatShare, roundStep } from "./format.js";

const CHART_HEIGHT = 180;
const PLOT = { left: 44, top: 8, bottom: CHART_HEIGHT - 20 };

/** One event's intervals. */
class Series {
  /**
   * @param {import("./data.js").CountsData} counts
   * @param {import("./data.js").CounterData} counter
   */
  constructor({ ends }, counter) {
    this.counter = counter;
    this.intervals = ends.map((to, i) => {
      const from = i ? ends[i - 1] : 0;
      const value = counter.totals[i] - (i ? counter.totals[i - 1] : 0);
      // The last interval is short, so counts alone would show a drop that is not there.
      return { from, to, value, rate: to > from ? (value * 1e6) / (to - from) : 0 };
    });
    this.end = ends.at(-1) ?? 0;
    this.peak = this.intervals.reduce((most, { rate }) => Math.max(most, rate), 0);
  }

  /** @param {number} value */
  format(value) {
    return `${formatNumber(value)} ${this.counter.unit}`.trim();
  }
}

class Chart {
  /**
   * @param {Series} series
   * @param {Series | undefined} baseline
   */
  constructor(series, baseline) {
    const { name, cgroup, counted, total } = series.counter;
    this.series = series;
    this.baseline = baseline;
    this.end = Math.max(series.end, baseline?.end ?? 0);
    /** @type {number | null} An interval. */
    this.cursor = null;
    /** @type {import("./measure.js").Span | null} */
    this.span = null;
    this.canvas = element("canvas", "");
    this.canvas.hidden = !counted || series.intervals.length < 2;
    this.detail = element("output", "faint");
    const caption = element(
      "figcaption",
      "",
      element("b", "", `${name} ${cgroup}`.trim()),
      element("span", "", counted ? series.format(total) : "not counted"),
    );
    this.figure = element("figure", "", caption, this.detail, this.canvas);
    if (!this.canvas.hidden) this.listen();
  }

  listen() {
    const { canvas, figure } = this;
    const { intervals } = this.series;
    const point = (/** @type {number | null} */ interval) => {
      this.cursor = interval === null ? null : clamp(interval, 0, intervals.length - 1);
      this.draw(this.span);
    };
    figure.tabIndex = 0;
    figure.onblur = canvas.onmouseleave = () => point(null);
    canvas.onmousemove = ({ offsetX }) =>
      point(intervals.findLastIndex(({ from }) => this.xOf(from) <= offsetX));
    figure.onkeydown = (event) =>
      handleKey(event, {
        ArrowLeft: () => point((this.cursor ?? intervals.length) - 1),
        ArrowRight: () => point((this.cursor ?? -1) + 1),
        Home: () => point(0),
        End: () => point(Infinity),
      });
  }

  /** @param {number} time */
  xOf(time) {
    return (
      PLOT.left + clamp(time / this.end, 0, 1) * (this.canvas.width / devicePixelRatio - PLOT.left)
    );
  }

  describe() {
    const { series, span } = this;
    const { total, running, counted } = series.counter;
    if (this.cursor !== null) {
      const { from, to, value, rate } = series.intervals[this.cursor];
      const when = `${formatMoment(from, 1000)} to ${formatMoment(to, 1000)}`;
      return `${when} · ${series.format(value)} · ${series.format(rate)} a second`;
    }
    const parts = [];
    if (span && !this.canvas.hidden) {
      const within = series.intervals.filter(({ from, to }) => to > span.from && from < span.to);
      const sum = series.format(within.reduce((sum, { value }) => sum + value, 0));
      parts.push(`${sum} in the range's ${formatCount(within.length, "interval")}`);
    }
    if (counted && running < 0.9999) parts.push(`counted ${formatShare(running)} of the time`);
    const before = this.baseline?.counter;
    if (before?.counted) parts.push(`was ${series.format(before.total)}`);
    if (before?.total && counted)
      parts.push(formatChange({ difference: total / before.total - 1, noise: false }));
    return parts.join(" · ");
  }

  /** @param {import("./measure.js").Span | null} span */
  draw(span) {
    this.span = span;
    this.detail.textContent = this.describe();
    if (this.canvas.hidden) return;
    const { series, baseline } = this;
    const pen = startDrawing(this.canvas, CHART_HEIGHT);
    const peak = Math.max(series.peak, baseline?.peak ?? 0) || 1;
    const step = roundStep(peak / 5);
    const scale = (PLOT.bottom - PLOT.top) / (Math.ceil(peak / step) * step);
    this.paintAxes(pen, step, scale);
    for (const band of [span, this.cursor === null ? null : series.intervals[this.cursor]]) {
      if (!band) continue;
      const x = this.xOf(band.from);
      pen.fillStyle = themed("chosen");
      pen.fillRect(x, PLOT.top, Math.max(1, this.xOf(band.to) - x), PLOT.bottom - PLOT.top);
    }
    pen.lineWidth = 1.5;
    this.trace(pen, series, scale, themed("busy"));
    pen.lineTo(this.xOf(series.end), PLOT.bottom);
    pen.lineTo(PLOT.left, PLOT.bottom);
    pen.fillStyle = themed("share");
    pen.fill();
    pen.setLineDash([3, 3]);
    if (baseline) this.trace(pen, baseline, scale, themed("faint"));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Series} series
   * @param {number} scale
   * @param {string} colour
   */
  trace(pen, series, scale, colour) {
    pen.beginPath();
    for (const { from, to, rate } of series.intervals) {
      pen.lineTo(this.xOf(from), PLOT.bottom - rate * scale);
      pen.lineTo(this.xOf(to), PLOT.bottom - rate * scale);
    }
    pen.strokeStyle = colour;
    pen.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} step
   * @param {number} scale
   */
  paintAxes(pen, step, scale) {
    const right = this.xOf(this.end);
    pen.font = `11px ${themed("sans")}`;
    pen.textAlign = "right";
    for (let line = 0, y; (y = Math.round(PLOT.bottom - line * step * scale)) >= PLOT.top; line++) {
      pen.fillStyle = themed("line");
      pen.fillRect(PLOT.left, y, right - PLOT.left, 1);
      pen.fillStyle = themed("faint");
      pen.fillText(formatCompact(line * step), PLOT.left - 7, y);
    }
    const tick = roundStep(Math.max(1, (this.end * 70) / Math.max(70, right)));
    pen.textAlign = "center";
    for (let time = 0; time < this.end && this.xOf(time) < right - 20; time += tick)
      pen.fillText(formatMoment(time, tick), this.xOf(time), PLOT.bottom + 13);
  }
}

/**
 * Returns the function that draws them.
 * @param {import("./state.js").State} state
 * @param {import("./data.js").CountsData} counts
 */
export function makeCharts(state, counts) {
  const [current] = state.sides;
  const before = state.sides.at(1)?.data.counts;
  const charts = counts.counters.map((counter) => {
    const twin = before?.counters.find(
      ({ name, cgroup }) => name === counter.name && cgroup === counter.cgroup,
    );
    return new Chart(
      new Series(counts, counter),
      before && twin ? new Series(before, twin) : undefined,
    );
  });
  const intervals = `${formatCount(counts.ends.length, "interval")} · charts show the rate a second`;
  const totals = counts.runs > 1 ? `the mean of ${counts.runs} runs` : "totals";
  byId("counts-detail").textContent =
    counts.ends.length > 1
      ? intervals + (before ? " · the baseline is dashed" : "")
      : `${totals} · record with -I for charts`;
  byId("charts").append(...charts.map(({ figure }) => figure));
  byId("counts-panel").hidden = false;

  // A range of the timeline applies if the counts were taken meanwhile, on the same clock.
  const shift = current.start - counts.start;
  const together = counts.start && shift < (counts.ends.at(-1) ?? 0) && shift + current.end > 0;
  return () => {
    const span = together && state.capture === current ? state.choices.span : null;
    for (const chart of charts)
      chart.draw(span && { from: span.from + shift, to: span.to + shift });
  };
}
