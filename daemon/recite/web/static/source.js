// A note's numbered lines, with the cited span highlighted.

import { api, element } from "./page.js";

const PAGE_UNITS = { pptx: "slide", ipynb: "cell" };

export const sourceOf = (questionId, context) =>
  api(`questions/${questionId}/source?context=${context}`).then(sourceView);

export function sourceView({ citation, lines }) {
  return element(
    "figure",
    { className: "source" },
    element(
      "figcaption",
      {},
      element("bdi", {}, `${citation.folder}/${citation.path}`),
      element("span", {}, place(citation)),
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

function place({ path, page, line_start: start, line_end: end }) {
  if (start) return start === end ? `line ${start}` : `lines ${start}–${end}`;
  return page ? `${PAGE_UNITS[path.split(".").pop().toLowerCase()] ?? "page"} ${page}` : "";
}

function line({ number, before, cited, after }) {
  return element(
    "div",
    { className: cited ? "line cited" : "line" },
    element("span", { className: "number" }, String(number ?? "")),
    element("span", { dir: "auto" }, before, cited && element("mark", {}, cited), after),
  );
}
