// Code questions: their keys, and the box in which code is typed.

import { element } from "./page.js";
import { rich } from "./text.js";

const INDENT = "    ";
const OPENS_A_BLOCK = /:\s*$/;

export const isCode = (type) => type.startsWith("code_");
export const codeBlock = (text) => element("code", { className: "block" }, text);

/** A key, or what was typed for one. Nothing in code is taken for maths or markup. */
export const keyView = (type, text, tag, properties = {}) =>
  isCode(type) ? element(tag, properties, codeBlock(text)) : rich(text, tag, properties);

/** For a message that is drawn with `nodesOf`. */
export function toldKey(type, key) {
  if (!isCode(type)) return `Your notes say: “${key}”`;
  const ticks = "`".repeat(Math.max(2, ...(key.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${type === "code_output" ? "It prints" : "A solution that passes"}:\n${ticks}\n${key}\n${ticks}`;
}

/** Enter makes a new line here, so Ctrl+Enter calls `onEnter`. Tab is left to move the focus. */
export function codeField({ id, type }, { given, labelledBy, onEnter }) {
  const isProgram = type === "code_challenge";
  const help = element(
    "small",
    { id: `keys-${id}`, className: "muted" },
    `Ctrl+Enter when you are done.${isProgram ? " Enter keeps the indent, and Backspace takes a level off." : ""}`,
  );
  const box = element("textarea", {
    className: `code ${isProgram ? "program" : ""}`,
    value: given,
    placeholder: isProgram ? "Write the whole function" : "Type exactly what it prints",
    ariaLabel: "Your answer",
    "aria-describedby": `${labelledBy} ${help.id}`,
    maxLength: 8000,
    dir: "ltr",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    onkeydown(event) {
      if (box.readOnly || event.isComposing) return;
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        if (!event.repeat) onEnter();
      } else if (isProgram && keepIndent(box, event.key)) event.preventDefault();
    },
  });
  return {
    node: element("div", { className: "answer" }, box, help),
    focus: () => box.focus(),
    select() {}, // a second try mends the first, which one keystroke must not wipe out
    value: () => (box.value.trim() ? box.value.trimEnd() : ""),
    asTyped: () => box.value,
    lock() {
      box.readOnly = help.hidden = true;
    },
  };
}

/** Whether it has dealt with the key. Only `execCommand` edits in a way that Ctrl+Z can undo. */
function keepIndent(box, key) {
  const { value, selectionStart: at, selectionEnd } = box;
  const line = value.slice(0, at).split("\n").at(-1);
  const [indent] = line.match(/^\s*/);
  if (key === "Enter") return document.execCommand("insertText", false, `\n${indent}${OPENS_A_BLOCK.test(line) ? INDENT : ""}`);
  if (key !== "Backspace" || at !== selectionEnd || line !== indent || !line.endsWith(INDENT)) return false;
  box.setSelectionRange(at - INDENT.length, at);
  return false; // the key itself deletes the selection
}
