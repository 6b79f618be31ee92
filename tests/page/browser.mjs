// Drives a headless Chromium over its DevTools pipe, with real key and mouse events.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";

const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--remote-debugging-pipe",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const SHIFT = 8;
/** @type {Record<string, number>} Chromium's own controls go by these codes. */
const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowLeft: 37, ArrowRight: 39 };

export class Browser {
  /** @param {string} profile An empty folder. */
  constructor(profile) {
    this.process = spawn("chromium", [...FLAGS, `--user-data-dir=${profile}`, "about:blank"], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    this.commands = /** @type {import("node:stream").Writable} */ (this.process.stdio[3]);
    /** @type {Map<number | string, (message: any) => void>} By a command's id or an event's name. */
    this.waiting = new Map();
    /** @type {string[]} Exceptions, console errors and requests for anything but the page. */
    this.faults = [];
    /** @type {string | undefined} */
    this.session = undefined;
    this.url = "";
    this.lastId = 0;
    let unread = "";
    const replies = /** @type {import("node:stream").Readable} */ (this.process.stdio[4]);
    replies.setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop() ?? "";
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  /** @param {any} message */
  receive(message) {
    const { id, method, params } = message;
    const requested = method === "Network.requestWillBeSent" && params.request.url;
    if (
      method === "Runtime.exceptionThrown" ||
      (method === "Log.entryAdded" && params.entry.level === "error") ||
      (requested && requested !== this.url && !requested.startsWith("data:"))
    )
      this.faults.push(JSON.stringify(params).slice(0, 600));
    this.waiting.get(id ?? method)?.(message);
    this.waiting.delete(id ?? method);
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  async send(method, params = {}) {
    const id = ++this.lastId;
    this.commands.write(`${JSON.stringify({ id, method, params, sessionId: this.session })}\0`);
    const { result, error } = await new Promise((resolve) => this.waiting.set(id, resolve));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  async start(width, height) {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.session = (
      await this.send("Target.attachToTarget", { targetId, flatten: true })
    ).sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"]) await this.send(`${domain}.enable`);
    await this.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
    await this.send("Emulation.setDeviceMetricsOverride", metrics);
  }

  /**
   * @param {string} path
   * @param {"light" | "dark"} scheme
   */
  async open(path, scheme = "light") {
    const features = [{ name: "prefers-color-scheme", value: scheme }];
    await this.send("Emulation.setEmulatedMedia", { features });
    const loaded = new Promise((resolve) => this.waiting.set("Page.loadEventFired", resolve));
    this.url = pathToFileURL(path).href;
    await this.send("Page.navigate", { url: this.url });
    await loaded;
    await this.evaluate(() => {});
  }

  /**
   * Runs the function in the page, once that has drawn what is due.
   * @template Result
   * @param {(...values: any[]) => Result} code
   * @param {unknown[]} values
   * @returns {Promise<Result>}
   */
  async evaluate(code, ...values) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression: `new Promise(requestAnimationFrame).then(() => (${code})(...${JSON.stringify(values)}))`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /** @param {string} selector */
  texts(selector) {
    return this.evaluate(
      (all) => [...document.querySelectorAll(all)].map((found) => String(found.textContent)),
      selector,
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join("|");
  }

  /**
   * @param {string} selector
   * @returns {Promise<DOMRect>}
   */
  bounds(selector) {
    return this.evaluate(
      (one) => document.querySelector(one).getBoundingClientRect().toJSON(),
      selector,
    );
  }

  /** @param {string[]} keys Characters, or names such as "Enter" and "Shift+ArrowRight". */
  async press(...keys) {
    for (const name of keys) {
      const key = name.replace("Shift+", "");
      const event = {
        key,
        modifiers: key === name ? 0 : SHIFT,
        windowsVirtualKeyCode: KEY_CODES[key],
      };
      const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
      await this.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
      await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }
  }

  /**
   * Presses Tab until the element has the focus.
   * @param {string} selector
   */
  async tabTo(selector) {
    for (let presses = 0; presses < 60; presses++) {
      if (await this.evaluate((one) => document.activeElement?.matches(one), selector)) return;
      await this.press("Tab");
    }
    throw new Error(`Tab never reaches ${selector}`);
  }

  /**
   * A click, unless it ends elsewhere.
   * @param {number} x
   * @param {number} y
   */
  async drag(x, y, toX = x) {
    const event = { y, button: "left", clickCount: 1 };
    await this.send("Input.dispatchMouseEvent", { ...event, type: "mousePressed", x });
    await this.send("Input.dispatchMouseEvent", { ...event, type: "mouseMoved", x: toX });
    await this.send("Input.dispatchMouseEvent", { ...event, type: "mouseReleased", x: toX });
  }

  /** @param {string} selector */
  async click(selector) {
    const { x, y, width, height } = await this.bounds(selector);
    await this.drag(x + width / 2, y + height / 2);
  }

  async close() {
    this.process.kill();
    await once(this.process, "exit");
  }
}
