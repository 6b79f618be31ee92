// The flame graph, drawn from its root down. Only the rows in sight are painted.
import { Box, InvertedBox } from "./boxes.js";
import { Kind } from "./data.js";
import { byId, drawLabel, element, handleKey, inputById, isDark, makeSwitch } from "./dom.js";
import { scrollToShow, showTip, startDrawing, themed } from "./dom.js";
import { formatChange, formatCount, formatShare } from "./format.js";

const BOX_HEIGHT = 21;
const LEAST_BOX_WIDTH = 1;
const LEAST_LABEL_WIDTH = 26;

/**
 * @typedef {object} Placed
 * @property {Box} box
 * @property {number} x
 * @property {number} width
 * @property {number} drawn The width of its children that are drawn.
 * @property {number} narrow That of the rest. They get a strip, or they would pass for self time.
 */

/** @param {import("./data.js").Named} named */
function isCode({ kind }) {
  return kind === Kind.user || kind === Kind.kernel;
}

/**
 * Programs are warm, libraries green and the kernel blue; the name picks the shade.
 * @param {import("./data.js").Named} named
 */
function colourOfCode(named) {
  if (!isCode(named)) return isDark() ? "hsl(220 14% 27%)" : "hsl(220 18% 88%)";
  const { kind, name, file } = named;
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  const shade = ((hash >>> 8) & 255) / 255;
  const [hue, range, saturation] =
    kind === Kind.kernel ? [200, 20, 72] : /\.so\b/.test(file) ? [140, 28, 46] : [16, 26, 94];
  return isDark()
    ? `hsl(${hue + range * shade} ${saturation * 0.82}% ${66 - 6 * shade}%)`
    : `hsl(${hue + range * shade} ${saturation}% ${75 - 3 * shade}%)`;
}

/** @param {number} strength From -1 for all that was there going, to 1 for all being new. */
function colourOfChange(strength) {
  if (!strength) return isDark() ? "hsl(220 10% 25%)" : "hsl(220 12% 90%)";
  const depth = Math.sqrt(Math.abs(strength));
  const hue = strength > 0 ? 5 : 212;
  return isDark()
    ? `hsl(${hue} ${25 + 40 * depth}% ${28 + 16 * depth}%)`
    : `hsl(${hue} 88% ${91 - 23 * depth}%)`;
}

/** @param {Box} box */
function colourOfBox({ measures: [shown, baseline], amounts, named }) {
  if (!baseline) return colourOfCode(named);
  const { difference, noise } = shown.change(amounts[0], baseline, amounts[1]);
  const larger = Math.max(shown.share(amounts[0]), baseline.share(amounts[1]));
  return colourOfChange(noise ? 0 : difference / larger);
}

/** @param {Box} box */
function describeBox(box) {
  const { measures, amounts, named } = box;
  const [shown, baseline] = measures;
  const { samples } = shown;
  const figures = [
    formatShare(shown.share(amounts[0])),
    samples.format(box.weight),
    formatCount(amounts[0].count, samples.noun),
  ];
  if (!(box instanceof InvertedBox) && shown.self.count[box.node])
    figures.push(`self ${formatShare(shown.share(shown.self.at(box.node)))}`);
  const lines = [named.name, named.kind === Kind.thread ? "thread" : named.file];
  if (named.kind === Kind.cut) lines.push("the callers of these stacks are unknown");
  lines.push(figures.join(" · "));
  if (baseline) {
    const change = formatChange(shown.change(amounts[0], baseline, amounts[1]));
    lines.push(`was ${formatShare(baseline.share(amounts[1]))} · ${change}`);
  }
  return lines.filter(Boolean);
}

/** @param {boolean} comparing */
function drawLegend(comparing) {
  const code = (kind = Kind.user, file = "") => colourOfCode({ kind, name: "main", file });
  const keys = comparing
    ? { grew: colourOfChange(0.8), shrank: colourOfChange(-0.8), "within noise": colourOfChange(0) }
    : { program: code(), library: code(Kind.user, ".so"), kernel: code(Kind.kernel) };
  byId("legend").replaceChildren(
    ...Object.entries(keys).map(([label, colour]) => {
      const swatch = element("i", "");
      swatch.style.background = colour;
      return element("span", "", swatch, label);
    }),
  );
}

export class Flame {
  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.state = state;
    this.scroller = byId("stacks");
    this.canvas = byId("flame");
    // Paths rather than boxes, so that they outlast a change of range.
    /** @type {number[]} */
    this.zoomPath = [];
    /** @type {number[]} */
    this.cursorPath = [];
    this.zoomDepth = 0;
    this.inverted = false;
    /** @type {Placed[][]} By depth. */
    this.rows = [];
    this.showDirection = makeSwitch("directions", ["Top down", "Inverted"], (index) =>
      state.set({ inverted: index === 1 }),
    );
    this.scroller.onscroll = this.scroller.onfocus = this.scroller.onblur = () => this.paint();
    this.scroller.onkeydown = (event) => this.press(event);
    this.canvas.onmousemove = (event) => {
      const box = this.boxAt(event);
      this.canvas.style.cursor = box ? "pointer" : "";
      showTip(event, box ? describeBox(box) : []);
    };
    this.canvas.onmouseleave = (event) => showTip(event, []);
    this.canvas.onclick = (event) => this.zoom(this.boxAt(event));
    byId("unzoom").onclick = () => this.zoom(this.root);
  }

  /** @returns {Box} */
  get root() {
    const { measures, choices } = this.state;
    const Root = choices.inverted ? InvertedBox : Box;
    return this.state.memo("root", [measures, Root], () => new Root(measures, null, 0));
  }

  /** @param {MouseEvent} event */
  boxAt({ offsetX, offsetY }) {
    const row = this.rows[Math.floor((offsetY + this.scroller.scrollTop) / BOX_HEIGHT)];
    return row?.find(({ x, width }) => offsetX >= x && offsetX < x + width)?.box;
  }

  /** @param {Box | undefined} box */
  zoom(box) {
    if (!box) return;
    this.zoomPath = box.path();
    this.moveTo(box);
  }

  /** @param {Box | null | undefined} box */
  moveTo(box) {
    if (!box) return;
    this.cursorPath = box.path();
    this.zoomPath.length = Math.min(this.zoomPath.length, box.depth);
    this.draw();
    scrollToShow(this.scroller, box.depth * BOX_HEIGHT, (box.depth + 1) * BOX_HEIGHT);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // Keys can come faster than frames.
    if (this.state.frame) this.draw();
    const cursor = this.root.follow(this.cursorPath);
    const step = (/** @type {number} */ by) => {
      const drawn = this.rows[cursor.depth]?.map(({ box }) => box) ?? [];
      const siblings = cursor.parent?.children() ?? [];
      // A sibling may be too narrow to draw, or outside the zoom.
      const next = siblings[siblings.indexOf(cursor) + by];
      if (next && cursor.depth <= this.zoomPath.length) this.zoom(next);
      else this.moveTo(next ?? (drawn.includes(cursor) ? drawn[drawn.indexOf(cursor) + by] : null));
    };
    handleKey(event, {
      ArrowUp: () => this.moveTo(cursor.parent),
      ArrowDown: () => this.moveTo(cursor.children()[0]),
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Enter: () => this.zoom(cursor),
      Escape: () => this.zoom(this.root),
    });
  }

  /**
   * @param {Box} zoomed
   * @param {number} width
   */
  place(zoomed, width) {
    /** @type {Placed[][]} */
    const rows = [];
    const at = (/** @type {Box} */ box, x = 0, wide = width) => ({
      box,
      x,
      width: wide,
      drawn: 0,
      narrow: 0,
    });
    for (let box = zoomed.parent; box; box = box.parent) rows[box.depth] = [at(box)];
    for (let row = zoomed.weight ? [at(zoomed)] : []; row.length;) {
      rows.push(row);
      row = row.flatMap((parent) => {
        const placed = [];
        for (const child of parent.box.children()) {
          const childWidth = (width * child.weight) / zoomed.weight;
          if (childWidth < LEAST_BOX_WIDTH) {
            parent.narrow += childWidth;
          } else {
            placed.push(at(child, parent.x + parent.drawn, childWidth));
            parent.drawn += childWidth;
          }
        }
        return placed;
      });
    }
    return rows;
  }

  draw() {
    const { inverted } = this.state.choices;
    if (inverted !== this.inverted) [this.zoomPath, this.cursorPath] = [[], []];
    this.inverted = inverted;
    const zoomed = this.root.follow(this.zoomPath);
    this.zoomDepth = zoomed.depth;
    this.rows = this.place(zoomed, this.canvas.clientWidth);
    const beyond = Math.max(0, this.rows.length * BOX_HEIGHT - this.scroller.clientHeight);
    this.scroller.style.setProperty("--beyond", `${beyond}px`);
    this.showDirection(Number(inverted));
    inputById("unzoom").disabled = !this.zoomPath.length;
    byId("flame-detail").textContent = describeBox(this.root.follow(this.cursorPath)).join(" · ");
    drawLegend(this.state.measures.length > 1);
    this.paint();
  }

  paint() {
    const { scrollTop, clientHeight } = this.scroller;
    const pen = startDrawing(this.canvas, clientHeight);
    const { highlighted } = this.state;
    const [text, ink, match, faint] = ["text", "ink", "match", "faint"].map(themed);
    const cursor = this.scroller.matches(":focus-visible") && this.root.follow(this.cursorPath);
    const first = Math.floor(scrollTop / BOX_HEIGHT);
    for (const row of this.rows.slice(first, first + 2 + clientHeight / BOX_HEIGHT)) {
      for (const { box, ...placed } of row) {
        const x = toPixel(placed.x);
        const width = toPixel(placed.x + placed.width) - x;
        const y = box.depth * BOX_HEIGHT - scrollTop;
        const found = highlighted?.[box.function];
        const dimmed = !found && (highlighted || box.depth < this.zoomDepth);
        const bright = found || (!dimmed && isCode(box.named) && box.measures.length === 1);
        pen.globalAlpha = 0.3;
        pen.fillStyle = faint;
        pen.fillRect(x + placed.drawn, y + BOX_HEIGHT, placed.narrow, BOX_HEIGHT / 3);
        const inner = width > 2 ? width - 1 : width;
        pen.globalAlpha = dimmed ? 0.35 : 1;
        pen.fillStyle = found ? match : colourOfBox(box);
        pen.beginPath();
        pen.roundRect(x, y, inner, BOX_HEIGHT - 1, width > 8 ? 3 : 0);
        pen.fill();
        if (box.named.kind === Kind.cut) hatch(pen, x, y, inner, faint);
        pen.globalAlpha = dimmed ? 0.75 : 1;
        pen.fillStyle = bright ? ink : text;
        pen.strokeStyle = text;
        if (width > LEAST_LABEL_WIDTH)
          drawLabel(pen, box.named.name, x + 5, y + BOX_HEIGHT / 2, width - 9);
        pen.lineWidth = 2;
        if (box === cursor) pen.strokeRect(x + 1, y + 1, Math.max(1, inner - 2), BOX_HEIGHT - 3);
      }
    }
    if (!this.rows.length) {
      pen.fillStyle = faint;
      pen.textAlign = "center";
      pen.fillText("Nothing was sampled in this selection.", this.canvas.clientWidth / 2, 60);
    }
  }
}

/** @param {number} x */
function toPixel(x) {
  return Math.round(x * devicePixelRatio) / devicePixelRatio;
}

/**
 * Stripes the box that is the pen's current path.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {string} colour
 */
function hatch(pen, x, y, width, colour) {
  pen.save();
  pen.clip();
  pen.beginPath();
  for (let at = x - BOX_HEIGHT; at < x + width; at += 7) {
    pen.moveTo(at, y + BOX_HEIGHT);
    pen.lineTo(at + BOX_HEIGHT, y);
  }
  pen.globalAlpha *= 0.3;
  pen.lineWidth = 2;
  pen.strokeStyle = colour;
  pen.stroke();
  pen.restore();
}
