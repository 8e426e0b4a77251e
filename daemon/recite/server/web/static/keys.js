// Keyboard shortcuts. A button says what presses it with `data-key`, and shows that on its face.

import { $, element } from "./page.js";

const IS_APPLE = /^(Mac|iP)/.test(navigator.platform);

/** Show the key of each button within `root`, and return `root`. */
export function withKeys(root) {
  for (const button of root.querySelectorAll("[data-key]:not([aria-keyshortcuts])")) {
    const { key } = button.dataset;
    button.ariaKeyShortcuts = key;
    button.append(element("kbd", { ariaHidden: "true" }, IS_APPLE ? key.replace("Alt+", "⌥") : key));
  }
  return root;
}

/** Where the layout or Alt gives no Latin letter or digit, a key is known by its position. */
function nameOf({ key, code, altKey }) {
  const name = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
  return altKey ? `Alt+${name}` : name;
}

const isTypedIn = (node) => node.matches("textarea:read-write, input:read-write, select");

addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey, repeat, isComposing } = event;
  if (ctrlKey || metaKey || repeat || isComposing) return;
  if (["Enter", " "].includes(event.key) && target.matches("a, button, input, summary")) return;
  if (event.defaultPrevented || target.closest("dialog, .masthead") || (isTypedIn(target) && !altKey)) return;
  const button = [...$("main").querySelectorAll("[data-key]:enabled")].find(
    (each) => each.dataset.key === nameOf(event) && each.checkVisibility(),
  );
  if (!button) return;
  event.preventDefault();
  if (button.type === "radio") button.focus();
  button.click();
});

withKeys($("main"));
