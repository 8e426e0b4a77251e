// Covered, seen and remembered: three shares of the notes, always shown together.

import { element } from "./page.js";
import { percent } from "./wording.js";

/** Over all the sections of some topics, or of an exam. */
export function sharesOf(rows) {
  const sum = (count) => rows.reduce((total, row) => total + count(row), 0);
  const share = (count) => sum(count) / (sum((row) => row.sections) || 1);
  return {
    covered: share((row) => row.with_questions),
    seen: share((row) => row.reviewed),
    remembered: share((row) => row.recall * row.sections),
  };
}

export const sharesInWords = (shares) => Object.entries(shares).map(([name, share]) => `${percent(share)} ${name}`).join(", ");

/** One bar with each share laid over the last, and its key. `when` says when it is remembered. */
export function readiness(shares, when) {
  const layer = ([name, share]) => {
    const node = element("span", { className: name });
    node.style.width = percent(share);
    return node;
  };
  const key = ([name, share]) =>
    element("span", {}, element("span", { className: `key ${name}` }), element("b", {}, percent(share)), ` ${name}${name === "remembered" ? ` ${when}` : ""}`);
  const entries = Object.entries(shares);
  return element("span", { className: "readiness" }, element("span", { className: "layers" }, entries.map(layer)), element("span", { className: "keys" }, entries.map(key)));
}
