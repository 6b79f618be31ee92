// Elements and canvases. Text only ever enters the page as text nodes, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Fills a fieldset with radio buttons, and returns a function that shows which is chosen.
 * @param {string} id
 * @param {string[]} labels
 * @param {(index: number) => void} choose
 */
export function makeSwitch(id, labels, choose) {
  const inputs = labels.map((label, index) => {
    const input = Object.assign(element("input", ""), { type: "radio", name: id });
    input.onchange = () => choose(index);
    byId(id).append(element("label", "", input, label));
    return input;
  });
  byId(id).hidden = !labels.length;
  return (/** @type {number} */ chosen) =>
    inputs.forEach((input, index) => {
      input.checked = index === chosen;
      input.parentElement?.classList.toggle("on", input.checked);
    });
}

/** @param {string} name A custom property of page.css. */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

export function isDark() {
  return document.documentElement.classList.contains("dark");
}

/**
 * Clears the canvas, and gives it this height and the screen's resolution.
 * @param {HTMLElement} target
 * @param {number} height
 */
export function startDrawing(target, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (target);
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `12px ${themed("sans")}`;
  pen.textBaseline = "middle";
  return pen;
}

/**
 * Draws as much of the text as fits.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
export function drawLabel(pen, text, x, y, room) {
  let shown = text;
  let length = text.length;
  for (let width; (width = pen.measureText(shown).width) > room;) {
    length = Math.min(length - 1, Math.floor((length * room) / width));
    if (length < 2) return;
    shown = `${text.slice(0, length)}…`;
  }
  pen.fillText(shown, x, y);
}

/**
 * @param {HTMLElement} scroller
 * @param {number} top
 * @param {number} bottom
 */
export function scrollToShow(scroller, top, bottom) {
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, bottom - scroller.clientHeight));
}

/**
 * @param {MouseEvent} pointer
 * @param {string[]} lines None hides the tip.
 */
export function showTip(pointer, lines) {
  const tip = byId("tip");
  tip.hidden = !lines.length;
  tip.replaceChildren(...lines.map((line) => element("div", "", line)));
  tip.style.left = "0";
  const below = pointer.clientY + 18;
  const fits = below + tip.offsetHeight < innerHeight;
  tip.style.top = `${fits ? below : pointer.clientY - 10 - tip.offsetHeight}px`;
  tip.style.left = `${clamp(pointer.clientX + 12, 0, innerWidth - tip.offsetWidth - 20)}px`;
}

/**
 * Runs the action that is named after the key, unless the key is part of a browser's shortcut.
 * @param {KeyboardEvent} event
 * @param {Record<string, (() => unknown) | undefined>} actions
 */
export function handleKey(event, actions) {
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
