// A note's numbered lines, with the cited span highlighted.

import { api, element } from "./page.js";

export async function sourceOf(questionId, context) {
  const { citation, lines } = await api(`questions/${questionId}/source?context=${context}`);
  const { line_start: start, line_end: end } = citation;
  const place = start === end ? `line ${start}` : `lines ${start}–${end}`;
  return element(
    "figure",
    { className: "source" },
    element(
      "figcaption",
      {},
      element("bdi", {}, `${citation.folder}/${citation.path}`),
      element("span", {}, place),
    ),
    element("div", { className: "lines", tabIndex: 0 }, ...lines.map(line)),
  );
}

/** Scroll the note, and not the page, until its highlight is in the middle. */
export function centre(source) {
  const lines = source.querySelector(".lines");
  const mark = lines.querySelector("mark").getBoundingClientRect();
  const frame = lines.getBoundingClientRect();
  lines.scrollTop += mark.top - frame.top - Math.max(0, frame.height - mark.height) / 2;
}

function line({ number, before, cited, after }) {
  return element(
    "div",
    { className: cited ? "line cited" : "line" },
    element("span", { className: "number" }, String(number)),
    element("span", { dir: "auto" }, before, cited && element("mark", {}, cited), after),
  );
}
