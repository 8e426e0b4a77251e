// A double click, a double press or a held key is one action, on every button, link and form.
//
// The first press may have put something else in its place: the next row's Discard, or a second try.

// Chosen, not measured: longer than a double tap, and too short to have read what appeared.
const DOUBLE_PRESS_MS = 300;
const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];

let latest = {};

const isRecent = () => Date.now() - latest.at < DOUBLE_PRESS_MS;

function notePress({ key, code, repeat }) {
  // Space presses a button only as it is let go, and so once however long it is held.
  if (MODIFIERS.includes(key) || (repeat && code === "Space")) return;
  latest = { code, at: Date.now(), isRepeat: repeat || (code === latest.code && isRecent()) };
}

function dropRepeat(event) {
  const isRepeat = event.detail > 1 || (latest.isRepeat && isRecent());
  if (!isRepeat || !(event.type === "submit" || event.target.closest("button, a"))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("keydown", notePress, { capture: true });
for (const type of ["input", "pointerdown"]) addEventListener(type, () => (latest = {}), { capture: true });
for (const type of ["click", "submit"]) addEventListener(type, dropRepeat, { capture: true });
