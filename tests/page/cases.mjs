// Run by tests/peers/page.sh, in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { Browser } from "./browser.mjs";
import { boxOf, grouped, parseList, share, tableOf, weigh } from "./listed.mjs";

/** @typedef {import("./listed.mjs").Listed} Listed */

const { HOST, TOOLS, ROOT } = process.env;
const MOST_SECONDS = 600;
// The page's layout, for aiming the mouse.
const NAMES_WIDTH = 240;
const FIRST_LANE = 64;
const BOX_HEIGHT = 21;

const browser = new Browser("profile");

/**
 * @param {string | undefined} program
 * @param {string[]} words
 */
function run(program, words, input = "") {
  return execFileSync(String(program), words, { input, stdio: "pipe" });
}

/**
 * @param {string} path
 * @param {string[]} lines
 */
function writeSamples(path, lines, events = ["cycles"]) {
  run(`${TOOLS}/write_samples`, [path, ...events], `${lines.join("\n")}\n`);
}

let pages = 0;

/**
 * @param {string} options
 * @param {"light" | "dark"} scheme
 */
async function open(options, scheme = "light") {
  const page = `${++pages}.html`;
  run(HOST, ["export", "--format", "html", "-o", page, ...options.split(" ")]);
  await browser.open(page, scheme);
}

function rows() {
  return browser.evaluate(() =>
    [...document.querySelectorAll("#rows tr")].map((row) =>
      [...row.children].map((cell) => cell.textContent),
    ),
  );
}

/** @param {Listed[]} samples */
async function expectFigures(samples) {
  assert.deepEqual((await rows()).sort(), tableOf(samples).sort());
  const sums = [grouped(samples.length), grouped(weigh(samples))];
  assert.deepEqual((await browser.texts("#summary dd")).slice(0, 2), sums);
}

/**
 * @param {string} selector
 * @param {string} part
 */
async function expectText(selector, part) {
  const text = await browser.text(selector);
  assert.ok(text.includes(part), `${selector} has "${text}", not "${part}"`);
}

/** @param {Listed[]} box */
function expectBox(box) {
  const figures = `${share(box, cycles)} · ${grouped(weigh(box))} · ${grouped(box.length)} sample`;
  return expectText("#flame-detail", figures);
}

/**
 * The flame graph's red, green and blue at the left of a row, below its text.
 * @param {number} part Of the width.
 * @param {number} depth
 */
function colourAt(part, depth) {
  return browser.evaluate(
    (across, y) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("flame"));
      const pixel = canvas.getContext("2d")?.getImageData(across * canvas.width, y, 1, 1);
      return [...(pixel?.data ?? [])].slice(0, 3);
    },
    part,
    (depth + 1) * BOX_HEIGHT - 3,
  );
}

/** The range that the timeline's fields give, on the list's clock. */
async function chosenRange() {
  const seconds = await browser.evaluate(() =>
    [...document.querySelectorAll("input")].flatMap((input) => input.valueAsNumber),
  );
  return seconds.filter((value) => value !== null).map((value) => 5e6 + Math.round(value * 1e6));
}

/**
 * @param {string} from
 * @param {string} to
 */
async function typeRange(from, to) {
  await browser.tabTo("#from");
  await browser.press(...from, "Tab", ...to, "Enter");
}

const script = `${ROOT}/tests/support/random_samples.awk`;
const list = run("awk", ["-v", "count=3000", "-v", "seed=5", "-f", script]).toString();
const listed = parseList(list);
const cycles = listed.filter(({ event }) => event === 0);
writeSamples("random", [list.trim()], ["cycles", "faults"]);

/** @type {Record<string, () => Promise<void>>} */
const cases = {
  async each_event_has_the_listed_figures() {
    await open("-i random");
    await expectFigures(cycles);
    const cut = cycles.filter(({ stack }) => stack[1] === "cut");
    await expectText("#summary div", `Cut short${share(cut, cycles)}`);
    assert.equal(await browser.text("#notices"), "");
    await browser.press("Tab", "Tab", "Tab", "ArrowRight");
    await expectFigures(listed.filter(({ event }) => event === 1));
  },

  async the_table_sorts_and_marks_by_keyboard() {
    await open("-i random");
    const column = async (/** @type {number} */ at) => (await rows()).map((row) => row[at]);
    const descending = (/** @type {number} */ at) =>
      tableOf(cycles)
        .map((row) => row[at])
        .sort((a, b) => parseFloat(b) - parseFloat(a));
    assert.deepEqual(await column(0), descending(0));
    await browser.tabTo("th:nth-child(2) button");
    await browser.press("Enter");
    assert.deepEqual(await column(1), descending(1));
    await browser.press("Enter");
    assert.deepEqual(await column(1), descending(1).reverse());
    await browser.press("Tab", "Enter");
    assert.deepEqual(await column(2), (await column(2)).sort());
    await browser.tabTo("#rows tr");
    await browser.press("ArrowDown", "Enter");
    await expectText("#matched", `${(await column(1))[1]} matched`);
  },

  async dragging_a_range_narrows_the_rest() {
    await open("-i random");
    const { x, y, width } = await browser.bounds("#timeline");
    const across = (/** @type {number} */ part) => x + NAMES_WIDTH + part * (width - NAMES_WIDTH);
    await browser.drag(across(0.75), y + 30, across(0.25));
    const [from, to] = await chosenRange();
    assert.ok(Math.abs(from - 5750000) < 6000 && Math.abs(to - 7250000) < 6000, `${from} ${to}`);
    const within = cycles.filter(({ time }) => time >= from && time < to);
    await expectFigures(within);
    await expectText("#flame-detail", `${grouped(within.length)} samples`);
    await browser.press("c");
    await expectText("#groupings .on", "CPUs");
    await browser.drag(x + 20, y + FIRST_LANE);
    await expectFigures(within.filter(({ cpu }) => cpu === 0));
    await browser.click("#narrowings button");
    await expectFigures(cycles.filter(({ cpu }) => cpu === 0));
  },

  async the_timeline_works_by_keyboard() {
    await open("-i random");
    await browser.tabTo("#lanes");
    await browser.press("ArrowRight", ...Array(5).fill("Shift+ArrowRight"), "ArrowRight");
    const step = Math.round(2999001 / 50);
    assert.deepEqual(await chosenRange(), [5e6 + 2 * step, 5e6 + 7 * step]);
    const within = cycles.filter(({ time }) => time >= 5e6 + 2 * step && time < 5e6 + 7 * step);
    const of = (/** @type {Listed[]} */ all, id = 0) => all.filter(({ tid }) => tid === id);
    const [busiest] = [10, 11, 12, 20, 30].sort(
      (a, b) => weigh(of(cycles, b)) - weigh(of(cycles, a)),
    );
    await browser.press("z", "ArrowDown", "Enter");
    await expectText("#timeline-detail", `${busiest} · ${share(of(within, busiest), within)}`);
    await expectFigures(of(within, busiest));
    await browser.press("Escape");
    await expectFigures(cycles);
  },

  async the_flame_graph_zooms_and_inverts() {
    await open("-i random");
    await browser.tabTo("#stacks");
    await browser.press("ArrowDown", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowRight");
    await expectBox(boxOf(cycles, [1, 0, 1]));
    await browser.press("Enter");
    const { x, y, width } = await browser.bounds("#flame");
    await browser.drag(x + width - 5, y + 3.5 * BOX_HEIGHT);
    await expectBox(boxOf(cycles, [1, 0, 1]));
    await browser.drag(x + 5, y + 4.5 * BOX_HEIGHT);
    await expectBox(boxOf(cycles, [1, 0, 1, 0]));
    await browser.press("Escape");
    await browser.drag(x + width - 5, y + 1.5 * BOX_HEIGHT);
    await expectBox(boxOf(cycles, [2]));
    await browser.press("i");
    await expectBox(cycles);
    await browser.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight");
    await expectBox(boxOf(cycles, [0, 1, 1], true));
  },

  async a_search_counts_each_sample_once() {
    await open("-i random");
    const before = await colourAt(0.01, 2);
    await browser.press("/", ..."walk|^sys_");
    const found = cycles.filter(({ stack }) => /:walk|:sys_/.test(stack.join()));
    await expectText("#matched", `${share(found, cycles)} matched`);
    assert.deepEqual((await rows()).map((row) => row[2]).sort(), ["sys_read", "walk"]);
    await browser.press(..."|main");
    await expectText("#rows", "main");
    assert.notDeepEqual(await colourAt(0.01, 2), before);
    await browser.press("(");
    await expectText("#matched", "No match");
  },

  async filters_and_merged_captures_add_up() {
    await open("-i random -i random --comms encoder --dsos libz.so");
    const kept = cycles.filter(
      ({ stack }) => stack[0] === "encoder" && /libz/.test(`${stack.at(-1)}`),
    );
    await expectFigures([...kept, ...kept]);
    await expectText("#notices", "filtered");
  },

  async a_difference_matches_builds_and_marks_noise() {
    /** @param {Record<string, number>} counts */
    const lines = (counts) =>
      Object.entries(counts)
        .flatMap(([name, count]) => Array(count).fill(name))
        .map((name, i) => `0 ${5000000 + i} 0 7 7 app 10 app:main;app:${name}`);
    writeSamples("old", lines({ "parse.isra.0": 200, emit: 500, idle: 200, gone: 100 }));
    writeSamples("new", lines({ parse: 1000, emit: 580, idle: 420 }), ["cycles:u"]);
    await open("-i new --baseline old");
    assert.deepEqual(
      (await rows()).map((row) => row.slice(0, 5).join(" ")),
      [
        "+30.00% 50.00% +30.00% 50.00% parse",
        "−21.00% 29.00% −21.00% 29.00% emit",
        "−10.00% 0.00% −10.00% 0.00% gone",
        "+1.00%~ 21.00% +1.00%~ 21.00% idle",
        "+0.00%~ 0.00% +0.00%~ 100.00% main",
      ],
    );
    await expectText("#notices", "Comparing cycles:u with cycles");
    const redness = async (/** @type {number} */ part) =>
      colourAt(part, 3).then(([red, , blue]) => Math.round((red - blue) / 40));
    assert.ok((await redness(0.25)) > 0 && (await redness(0.6)) < 0 && !(await redness(0.9)));
    await browser.tabTo("#stacks");
    await browser.press("i", "ArrowDown");
    await expectText("#flame-detail", "was 20.00% · +30.00%");
    await browser.press("d", "d");
    assert.deepEqual((await rows())[0], ["50.00%", "50.00%", "emit", "app", "500"]);
  },

  async noise_is_what_diff_takes_for_noise() {
    const sizes = Array.from({ length: 60 }, (_, i) => i);
    /** @param {(size: number) => number} count */
    const lines = (count) =>
      sizes
        .flatMap((size) => Array(count(size)).fill(`f${size}`))
        .map((name, i) => `0 ${5000000 + i} 0 7 7 app 10 app:${name}`);
    writeSamples(
      "level",
      lines(() => 200),
    );
    writeSamples(
      "sloped",
      lines((size) => 80 + 4 * size),
    );
    await open("-i sloped --baseline level");
    const onPage = (await rows()).filter(([change]) => change.endsWith("~")).map((row) => row[4]);
    const inText = [...`${run(HOST, ["diff", "level", "sloped"])}`.matchAll(/%~.* (f\d+)$/gm)];
    assert.ok(onPage.length > 10 && onPage.length < 50);
    assert.deepEqual(onPage.sort(), inText.map(([, name]) => name).sort());
  },

  async waits_are_clipped_to_the_range() {
    const lines = [
      "0 5000000 0 7 7 app 1 app:main",
      "1 5100000 0 7 7 app 1 app:main;app:nap",
      "switch 5400000 7 3",
      "switch 5450000 7 0",
      "1 5500000 0 7 7 app 1 app:main;app:lock",
      "switch 5600000 7 0",
    ];
    writeSamples("waits", lines, ["cycles", "off-cpu"]);
    await open("-i waits");
    assert.equal(await browser.text("#events label"), "cycles|off-cpu|runnable");
    await browser.press("e");
    await expectText("#summary div", "Waits2|off-cpu400.00 ms");
    assert.deepEqual((await rows())[0], ["75.00%", "75.00%", "nap", "app", "1"]);
    await browser.press("e");
    await expectText("#summary div", "Waits1|runnable50.00 ms");
    await browser.press("e", "e");
    await typeRange("0.38", "0.58");
    await expectText("#summary div", "Waits2|off-cpu100.00 ms|Range200.00 ms");
    assert.deepEqual((await rows())[0], ["80.00%", "80.00%", "lock", "app", "1"]);
  },

  async counts_are_charted_and_follow_the_range() {
    writeFileSync(
      "counts",
      run(`${TOOLS}/write_counts`, ["misses", "1000", "3000", "500", "1500"]),
    );
    writeFileSync("fewer", run(`${TOOLS}/write_counts`, ["misses", "2000", "2000"]));
    await open("-i counts --baseline fewer");
    assert.equal(
      await browser.text("figcaption *, figure output"),
      "misses|6,000|was 4,000 · +50.00%",
    );
    await browser.tabTo("figure");
    await browser.press("ArrowRight", "ArrowRight");
    await expectText("figure output", "0.100 s to 0.200 s · 3,000 · 30,000 a second");
    await open("-i random -i counts");
    await typeRange("0.1", "0.3");
    await expectText("figure output", "3,500 in the range's 2 intervals");
    await expectFigures(cycles.filter(({ time }) => time >= 5100000 && time < 5300000));
  },

  async names_stay_text_and_losses_are_stated() {
    const names = [
      "</script><script>alert(1)</script>",
      "<img src=x onerror=alert(1)>",
      `"'\\&amp;`,
    ];
    const quoted = names.map((name) =>
      name.replace(/[ ;]/g, (mark) => (mark === " " ? "%20" : "%3b")),
    );
    const stacks = [...quoted, "<!--%1b%ff%c3%a9%e2%80%a8"].map((name) => `<b>:${name}`);
    const lines = stacks.map((stack, i) => `0 ${5000000 + i} 0 7 7 <i> ${9 - i} ${stack}`);
    writeSamples("whole", [...lines, "lost 1234", "throttle", "flush"], ["<u>"]);
    writeFileSync("<s>", readFileSync("whole").subarray(0, -1));
    await open("-i <s>");
    const shown = (await rows()).map((row) => row[2]);
    assert.deepEqual(shown.slice(0, 3), names);
    assert.ok(shown[3].startsWith("<!--\\x1b\\xffé"), shown[3]);
    await browser.tabTo("#lanes");
    await browser.press("ArrowDown", "Enter");
    assert.equal(await browser.text("h1, #events label, #narrowings button"), "<s>|<u>|<i> 7");
    assert.deepEqual(await browser.texts("img, b, u, s"), []);
    for (const gap of ["is incomplete", "lost 1,234 samples", "throttled 1 time"])
      await expectText("#notices", gap);
  },

  async the_theme_follows_the_system_and_the_key() {
    const brightness = async () => (await colourAt(0.5, 0))[1];
    await open("-i random", "dark");
    assert.ok((await brightness()) < 100);
    await browser.press("t");
    assert.ok((await brightness()) > 200);
  },

  async a_million_samples_in_thousands_of_threads() {
    run(`${TOOLS}/write_large`, ["large", "1000000", "4000", "8", "200"]);
    await open("-i large");
    await expectText("#summary div", "Samples1,000,000");
    assert.equal((await rows()).length, 100);
    await browser.press("i");
    await typeRange("100", "350");
    await expectText("#summary div", "Samples250,000");
  },
};

const deadline = setTimeout(() => {
  console.log("not ok the browser stopped answering");
  browser.process.kill();
  process.exit(1);
}, 1000 * MOST_SECONDS);
await browser.start(1280, 800);
for (const [name, check] of Object.entries(cases)) {
  try {
    await check();
    assert.deepEqual(browser.faults, []);
    console.log(`ok ${name}`);
  } catch (error) {
    const details = [...browser.faults, error instanceof Error ? error.stack : error].join("\n");
    console.log(`not ok ${name}\n${details.replace(/^/gm, "# ")}`);
  }
  browser.faults.length = 0;
}
clearTimeout(deadline);
await browser.close();
