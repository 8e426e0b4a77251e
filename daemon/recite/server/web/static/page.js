// What every page needs: the API, and ways to build the page that keep text as text.

import { NO_ANSWER, pass } from "./credential.js";
import "./presses.js";

const TOAST_MS = 8000;
const OWN_FAULT = "Something went wrong in this window. Reload it, and try again.";

export const $ = (id) => document.getElementById(id);

/** The parameters in the page's address. */
export const parameters = Object.fromEntries(new URLSearchParams(location.search));

/** A path with those of the parameters that have a value. */
export function address(path, values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/**
 * Children that are strings become text nodes, so nothing in a note is ever read as HTML.
 * Those that are null, undefined or false are left out. A name with a hyphen is an attribute.
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  return fill(node, ...children);
}

/** Replace a node's children, which are given as to `element`. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => (child ?? false) !== false));
  return node;
}

export const link = (href, ...label) => element("a", { href }, label);

/** A number and what it counts, for a <dl class="figures">. */
export const figure = (value, name) => element("div", {}, element("dt", {}, name), element("dd", {}, value));

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const counted = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString()} ${number === 1 ? noun : plural}`;

/** A GET, or a POST when there is a body. A failure is thrown with its cause and remedy. */
export async function api(route, body, { method = "POST", keepalive = false } = {}) {
  const sending = { method, keepalive, headers: { "Content-Type": "application/json" } };
  const response = await request(route, body && { ...sending, body: JSON.stringify(body) });
  return response.json().catch(stopped);
}

/** An <img> of a picture that the API serves. It is fetched as it comes into view. */
export function picture(route, alt) {
  const image = element("img", { alt });
  const observer = new IntersectionObserver(async (sightings) => {
    if (!sightings.some((each) => each.isIntersecting)) return;
    observer.disconnect();
    // Unlike a blob: address, a data: one does not make an SVG a document of this origin.
    const reader = Object.assign(new FileReader(), { onload: () => (image.src = reader.result) });
    try {
      reader.readAsDataURL(await (await request(route)).blob());
    } catch (error) {
      image.title = inWords(error);
    }
  });
  observer.observe(image);
  return image;
}

async function request(route, options) {
  const headers = { ...options?.headers, Authorization: `Bearer ${await pass()}` };
  const response = await fetch(`/api/${route}`, { ...options, headers }).catch(stopped);
  if (response.ok) return response;
  const { cause, remedy } = await response.json().catch(stopped);
  throw Object.assign(new Error(`${cause} ${remedy}`), { status: response.status });
}

function stopped() {
  throw new Error(NO_ANSWER);
}

/** Messages set commands in backticks. */
export const message = (text) =>
  text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** Recite throws only plain `Error`s, in words. The browser's own are for the console. */
export function inWords(error) {
  if (error.name === "Error") return error.message;
  console.error(error);
  return OWN_FAULT;
}

let faultsShown = 0;

/** Show a failure in `alert` or, given none, hide it. `control` is the field that it is about. */
export function showFault(alert, error, control) {
  fill(alert, error && message(inWords(error))).hidden = !error;
  alert.id ||= `fault-${++faultsShown}`;
  control?.setAttribute("aria-errormessage", alert.id);
  control?.setAttribute("aria-invalid", Boolean(error));
}

/**
 * Wrap an action so that its failure is shown: in an open dialog's alert, or else atop the page.
 * While it runs, no other that shares `turn` starts.
 */
export function action(run, turn = {}) {
  return async (event) => {
    event?.preventDefault();
    if (turn.isTaken) return;
    turn.isTaken = true;
    report(null);
    try {
      await run(event);
    } catch (error) {
      report(error);
    } finally {
      turn.isTaken = false;
    }
  };
}

function report(error) {
  const box = [...document.querySelectorAll("dialog[open]")].at(-1);
  showFault(box?.querySelector("[role=alert]") ?? $("error"), error, box?.querySelector("[aria-errormessage]"));
}

/** Say something to a screen reader only. */
export const announce = (text) => fill($("announcement"), element("span", {}, text));

let toastTimer;

/** Say for a few seconds that something is done, with a way to take it back if `undo` is given. */
export function toast(text, undo) {
  const clear = () => fill($("toast"));
  const onclick = action(() => undo(clear()));
  const expire = () => {
    if ($("toast").matches(":hover, :focus-within")) toastTimer = setTimeout(expire, TOAST_MS);
    else clear();
  };
  fill($("toast"), element("span", {}, text), undo && element("button", { className: "small", onclick }, "Undo"));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(expire, TOAST_MS);
}

/**
 * A modal form. `submit` gets its fields by name, and the dialog stays open with the message if
 * that throws: under the field `judged`, if there is one. Resolves to whether it was submitted.
 *
 * Cancel means that nothing is done, so it is off while `submit` runs. Slow work that changes
 * nothing goes in `prepare`, which can be cancelled, and whose result `submit` gets instead.
 */
export function dialog({ title, content = [], confirm, cancel = "Cancel", judged, prepare = (given) => given, submit = () => {} }) {
  const onsubmit = action(async () => {
    form.ariaBusy = "true";
    try {
      const prepared = await Promise.race([prepare(Object.fromEntries(new FormData(form))), closed]);
      if (!box.open) return;
      leave.disabled = true;
      await submit(prepared);
      box.close("submitted");
    } finally {
      form.ariaBusy = leave.disabled = false;
    }
  });
  const leave = element("button", { type: "button", onclick: () => box.close() }, cancel);
  const alert = element("p", { className: "notice problem", role: "alert", hidden: true });
  const form = element(
    "form",
    { onsubmit },
    element("h2", {}, title),
    element("div", { className: "stack" }, content),
    alert,
    element("div", { className: "actions" }, leave, confirm && element("button", { className: "primary" }, confirm)),
  );
  judged?.closest(".stack > *").after(alert);
  showFault(alert, null, judged);
  const onkeydown = (event) => {
    if (event.key === "Escape" && leave.disabled) event.preventDefault();
  };
  const box = element("dialog", { ariaLabel: title, onkeydown }, form);
  const closed = new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue === "submitted");
    };
  });
  $("main").append(box);
  box.showModal();
  return closed;
}

/** A labelled control, with a line of help under it if there is any. */
export const field = (label, control, help) =>
  element("label", { className: "field" }, element("span", {}, label), control, help && element("small", {}, help));
