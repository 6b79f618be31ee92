// Puts the page together.
import { makeCharts } from "./charts.js";
import { byId, handleKey, inputById, makeSwitch } from "./dom.js";
import { Flame } from "./flame.js";
import { showFacts, showNarrowings, showNotices, showSummary } from "./heading.js";
import { State } from "./state.js";
import { Table } from "./table.js";
import { Timeline } from "./timeline.js";

const MODE_NAMES = ["Difference", "This capture", "Baseline"];

/** @param {State} state */
function addSampleViews(state) {
  const main = document.querySelector("main");
  const search = inputById("search");
  const eventNames = state.events.map(({ name }) => name);
  const showEvent = makeSwitch("events", eventNames, (event) => state.set({ event }));
  const showMode = makeSwitch("modes", MODE_NAMES, (mode) => state.set({ mode }));
  const panels = [new Timeline(state), new Flame(state), new Table(state)];
  for (const id of ["toolbar", "timeline-panel", "flame-panel", "table-panel"])
    byId(id).hidden = false;
  main?.classList.add("sampled");
  search.oninput = () => state.set({ search: search.value, marked: null });
  search.onkeydown = (event) => handleKey(event, { Enter: () => byId("stacks").focus() });
  state.views.push(() => {
    main?.classList.toggle("comparing", state.measures.length > 1);
    byId("modes").hidden = !state.baseline;
    showEvent(state.choices.event);
    showMode(state.mode);
    showSummary(state);
    showNarrowings(state);
    for (const panel of panels) panel.draw();
  });
}

/** @param {State} state */
function addControls(state) {
  const { choices } = state;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = (/** @type {boolean | undefined} */ dark = undefined) => {
    document.documentElement.classList.toggle("dark", dark);
    state.set();
  };
  const showKeys = () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal();
  setTheme(prefersDark.matches);
  prefersDark.onchange = () => setTheme(prefersDark.matches);
  byId("theme").onclick = () => setTheme();
  byId("help").onclick = showKeys;
  new ResizeObserver(() => state.set()).observe(document.body);
  document.onkeydown = (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type !== "radio") return;
    handleKey(event, {
      "/": () => byId("search").focus(),
      "?": showKeys,
      c: () => state.set({ byCpu: !choices.byCpu }),
      d: () => state.set({ mode: (choices.mode + 1) % MODE_NAMES.length }),
      e: () => state.set({ event: (choices.event + 1) % (state.events.length || 1) }),
      i: () => state.set({ inverted: !choices.inverted }),
      t: () => setTheme(),
    });
  };
}

function start() {
  const state = new State(JSON.parse(byId("data").textContent));
  const { counts } = state.data.sides[0];
  showFacts(state);
  state.views.push(() => showNotices(state));
  if (state.events.length) addSampleViews(state);
  if (counts) state.views.push(makeCharts(state, counts));
  addControls(state);
}

start();
