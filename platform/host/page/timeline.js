// The timeline. Its axis and its first lane stay in place while the other lanes scroll.
import { byId, clamp, drawLabel, handleKey, inputById, makeSwitch, scrollToShow } from "./dom.js";
import { startDrawing, themed } from "./dom.js";
import { formatMoment, formatShare, roundStep } from "./format.js";
import { binLane, findLanes } from "./lanes.js";

const NAMES_WIDTH = 240;
const AXIS_HEIGHT = 18;
const LANES_TOP = AXIS_HEIGHT + 36;
const LANE_HEIGHT = 20;
const MOST_LANES_IN_SIGHT = 7.5;
const BIN_WIDTH = 3;
const KEY_STEPS = 50;
const LEAST_DRAG = 3;

export class Timeline {
  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.state = state;
    this.scroller = byId("lanes");
    this.canvas = byId("timeline");
    /** The keyboard's place: a lane, a time, and where the range being selected began. */
    this.row = 0;
    this.cursor = 0;
    this.anchor = 0;
    /** @type {number | null} */
    this.pressedAt = null;
    this.showGrouping = makeSwitch("groupings", ["Threads", "CPUs"], (index) =>
      state.set({ byCpu: index === 1 }),
    );
    this.scroller.onscroll = this.scroller.onfocus = this.scroller.onblur = () => this.paint();
    this.scroller.onkeydown = (event) => this.press(event);
    this.canvas.onpointerdown = (event) => this.grab(event);
    this.canvas.onpointermove = (event) => this.drag(event);
    this.canvas.onpointerup = this.canvas.onpointercancel = () => (this.pressedAt = null);
    byId("magnify").onclick = () => this.magnify();
    byId("from").onchange = byId("to").onchange = () => {
      const from = inputById("from").valueAsNumber * 1e6;
      const to = inputById("to").valueAsNumber * 1e6;
      this.select(from || 0, Number.isNaN(to) ? Infinity : to);
    };
  }

  get lanes() {
    const { capture, samples, choices } = this.state;
    return this.state.memo("lanes", [samples, choices.byCpu], () =>
      findLanes(capture, samples, choices.byCpu),
    );
  }

  /** The time in sight. */
  get window() {
    return this.state.choices.magnified ?? { from: 0, to: this.state.capture.end };
  }

  get plotWidth() {
    return Math.max(BIN_WIDTH, this.canvas.clientWidth - NAMES_WIDTH);
  }

  /** @param {number} time */
  xOf(time) {
    const { from, to } = this.window;
    return NAMES_WIDTH + clamp((time - from) / (to - from), 0, 1) * this.plotWidth;
  }

  /** @param {number} x */
  timeAt(x) {
    const { from, to } = this.window;
    return from + clamp((x - NAMES_WIDTH) / this.plotWidth, 0, 1) * (to - from);
  }

  /** @param {number} y */
  rowAt(y) {
    return y < LANES_TOP
      ? 0
      : 1 + Math.floor((y - LANES_TOP + this.scroller.scrollTop) / LANE_HEIGHT);
  }

  /**
   * @param {number} anchor
   * @param {number} cursor
   */
  select(anchor, cursor) {
    const within = (/** @type {number} */ time) =>
      clamp(Math.round(time), 0, this.state.capture.end);
    this.anchor = within(anchor);
    this.cursor = within(cursor);
    const from = Math.min(this.anchor, this.cursor);
    const to = Math.max(this.anchor, this.cursor);
    this.state.set({ span: from < to ? { from, to } : null });
  }

  /** @param {number} row */
  narrowTo(row) {
    const { choices } = this.state;
    const lane = this.lanes.at(row);
    const choice = choices.byCpu ? "cpu" : "thread";
    if (!lane) return;
    this.row = row;
    this.state.set({ [choice]: choices[choice] === lane.key ? null : lane.key });
  }

  get canMagnify() {
    const { span, magnified } = this.state.choices;
    return span !== null && span !== magnified;
  }

  magnify() {
    this.state.set({ magnified: this.canMagnify ? this.state.choices.span : null });
  }

  /** @param {PointerEvent} event */
  grab(event) {
    if (event.button) return;
    if (event.offsetX < NAMES_WIDTH) {
      this.narrowTo(this.rowAt(event.offsetY));
    } else {
      this.pressedAt = event.offsetX;
      this.canvas.setPointerCapture(event.pointerId);
      this.select(this.timeAt(event.offsetX), this.timeAt(event.offsetX));
    }
  }

  /** @param {PointerEvent} event */
  drag({ offsetX, offsetY }) {
    this.canvas.style.cursor = offsetX < NAMES_WIDTH ? "pointer" : "text";
    if (this.pressedAt !== null && Math.abs(offsetX - this.pressedAt) >= LEAST_DRAG)
      this.select(this.anchor, this.timeAt(offsetX));
    this.describe(this.rowAt(offsetY), this.timeAt(offsetX));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { from, to } = this.window;
    const move = (/** @type {number} */ steps) => {
      const { span } = this.state.choices;
      let by = steps * Math.max(1, Math.round((to - from) / KEY_STEPS));
      if (!span) this.anchor = this.cursor = clamp(this.cursor, from, to);
      if (span && !event.shiftKey) by = clamp(by, -span.from, this.state.capture.end - span.to);
      this.select(this.anchor + (event.shiftKey ? 0 : by), this.cursor + by);
      this.describe(this.row, this.cursor);
    };
    const climb = (/** @type {number} */ rows) => {
      this.row = clamp(this.row + rows, 0, this.lanes.length - 1);
      const bottom = this.row * LANE_HEIGHT;
      scrollToShow(this.scroller, bottom - LANE_HEIGHT, bottom + LANES_TOP);
      this.describe(this.row, this.cursor);
      this.paint();
    };
    const page = Math.floor(MOST_LANES_IN_SIGHT);
    handleKey(event, {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      Home: () => move(-2 * KEY_STEPS),
      End: () => move(2 * KEY_STEPS),
      ArrowUp: () => climb(-1),
      ArrowDown: () => climb(1),
      PageUp: () => climb(-page),
      PageDown: () => climb(page),
      Enter: () => this.narrowTo(this.row),
      z: () => this.magnify(),
      Escape: () => this.state.set({ span: null, magnified: null, thread: null, cpu: null }),
    });
  }

  /**
   * @param {number} row
   * @param {number} time
   */
  describe(row, time) {
    const { capture, samples } = this.state;
    const lane = this.lanes.at(row) ?? this.lanes[0];
    const step = (this.window.to - this.window.from) / this.plotWidth;
    const parts = [
      lane.key === null ? lane.name : `${lane.name} ${lane.note}`.trim(),
      this.shareOf(lane),
      samples.format(this.weightOf(lane)),
      `at ${formatMoment(time, step)}`,
    ];
    if (capture.data.captures.length === 1)
      parts.push(`board clock ${formatMoment(capture.start + time, step)}`);
    byId("timeline-detail").textContent = parts.join(" · ");
  }

  draw() {
    const { span, magnified, byCpu } = this.state.choices;
    const lanes = this.lanes.length - 1;
    const inSight = Math.min(lanes, MOST_LANES_IN_SIGHT);
    this.row = Math.min(this.row, lanes);
    this.scroller.style.height = `${LANES_TOP + inSight * LANE_HEIGHT}px`;
    this.scroller.style.setProperty("--beyond", `${(lanes - inSight) * LANE_HEIGHT}px`);
    this.showGrouping(Number(byCpu));
    for (const [id, time] of Object.entries(span ?? { from: 0, to: this.state.capture.end }))
      if (document.activeElement !== byId(id)) inputById(id).value = String(time / 1e6);
    byId("magnify").textContent = magnified && !this.canMagnify ? "Zoom out" : "Zoom to range";
    inputById("magnify").disabled = !span && !magnified;
    this.paint();
  }

  /** @param {import("./lanes.js").Lane} lane */
  binsOf(lane) {
    const { state } = this;
    const count = Math.floor(this.plotWidth / BIN_WIDTH);
    /** @type {Map<typeof lane, Float64Array>} */
    const known = state.memo("bins", [this.lanes, state.choices.magnified, count], () => new Map());
    const bins = known.get(lane) ?? binLane(state.samples, lane, this.window, count);
    known.set(lane, bins);
    return bins;
  }

  /**
   * The lane's weight within the range.
   * @param {import("./lanes.js").Lane} lane
   */
  weightOf(lane) {
    const { state } = this;
    const { span } = state.choices;
    /** @type {Map<typeof lane, number>} */
    const known = state.memo("weights", [this.lanes, span], () => new Map());
    if (span && !known.has(lane)) known.set(lane, binLane(state.samples, lane, span, 1)[0]);
    return known.get(lane) ?? lane.weight;
  }

  /** @param {import("./lanes.js").Lane} lane */
  shareOf(lane) {
    return formatShare(this.weightOf(lane) / (this.weightOf(this.lanes[0]) || 1));
  }

  paint() {
    const { lanes, scroller } = this;
    const height = scroller.clientHeight;
    const pen = startDrawing(this.canvas, height);
    const first = this.rowAt(LANES_TOP);
    const inSight = lanes.slice(first, this.rowAt(height) + 1);
    // Lanes share a scale, so that their heights can be compared.
    const peak = Math.max(...[lanes[1], ...inSight].map((lane) => Math.max(...this.binsOf(lane))));
    inSight.forEach((_, i) => {
      const top = LANES_TOP + (first + i - 1) * LANE_HEIGHT - scroller.scrollTop;
      this.paintLane(pen, first + i, top, LANE_HEIGHT, peak);
    });
    pen.clearRect(0, 0, this.canvas.clientWidth, LANES_TOP);
    this.paintLane(
      pen,
      0,
      AXIS_HEIGHT,
      LANES_TOP - AXIS_HEIGHT,
      Math.max(...this.binsOf(lanes[0])),
    );
    this.paintAxis(pen);
    this.paintRange(pen, height);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} row
   * @param {number} top
   * @param {number} height
   * @param {number} peak
   */
  paintLane(pen, row, top, height, peak) {
    const { samples, choices } = this.state;
    const lane = this.lanes[row];
    const chosen = choices.byCpu ? choices.cpu : choices.thread;
    const middle = top + height / 2;
    pen.fillStyle = themed("chosen");
    if (row && chosen === lane.key) pen.fillRect(0, top, this.canvas.clientWidth, height);
    pen.fillStyle = themed("line");
    pen.fillRect(NAMES_WIDTH, top + height - 1, this.plotWidth, 1);
    pen.strokeStyle = themed("accent");
    if (row === this.row && this.scroller.matches(":focus-visible"))
      pen.strokeRect(2.5, top + 0.5, NAMES_WIDTH - 8, height - 1);

    pen.fillStyle = themed("text");
    drawLabel(pen, lane.name, 6, middle, NAMES_WIDTH - 84 - pen.measureText(lane.note).width);
    pen.fillStyle = themed("faint");
    pen.textAlign = "right";
    if (row) pen.fillText(lane.note, NAMES_WIDTH - 72, middle);
    pen.fillText(row ? this.shareOf(lane) : lane.note, NAMES_WIDTH - 12, middle);
    pen.textAlign = "left";

    const bins = this.binsOf(lane);
    const width = this.plotWidth / bins.length;
    pen.fillStyle = themed(samples.waits ? "waiting" : "busy");
    pen.globalAlpha = chosen === null || chosen === lane.key ? 1 : 0.35;
    pen.beginPath();
    bins.forEach((weight, i) => {
      const tall = Math.max(1, (weight / peak) * (height - 4));
      if (weight) pen.rect(NAMES_WIDTH + i * width, top + height - 1 - tall, width, tall);
    });
    pen.fill();
    pen.globalAlpha = 1;
  }

  /** @param {CanvasRenderingContext2D} pen */
  paintAxis(pen) {
    const { from, to } = this.window;
    const step = roundStep(Math.max(1, ((to - from) * 90) / this.plotWidth));
    pen.font = `11px ${themed("sans")}`;
    pen.fillStyle = themed("faint");
    for (let tick = Math.ceil(from / step); tick * step < to; tick++) {
      const x = Math.round(this.xOf(tick * step));
      const label = formatMoment(tick * step, step);
      if (x + 5 + pen.measureText(label).width > this.canvas.clientWidth) break;
      pen.fillRect(x, 4, 1, 10);
      pen.fillText(label, x + 5, 9);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} height
   */
  paintRange(pen, height) {
    const { span } = this.state.choices;
    const right = this.canvas.clientWidth;
    const edges = span ? [this.xOf(span.from), this.xOf(span.to)] : [];
    if (span) {
      pen.fillStyle = themed("veil");
      pen.fillRect(NAMES_WIDTH, AXIS_HEIGHT, edges[0] - NAMES_WIDTH, height);
      pen.fillRect(edges[1], AXIS_HEIGHT, right - edges[1], height);
      pen.fillStyle = themed("chosen");
      pen.fillRect(edges[0], 0, edges[1] - edges[0], AXIS_HEIGHT);
    } else if (this.scroller.matches(":focus-visible")) {
      edges.push(this.xOf(this.cursor));
    }
    pen.fillStyle = themed("accent");
    for (const x of edges) pen.fillRect(Math.min(Math.round(x), right - 1) - 1, 0, 2, height);
  }
}
