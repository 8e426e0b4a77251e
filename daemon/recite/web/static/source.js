// A note's numbered lines, with the cited span highlighted.

import { address, api, element } from "./page.js";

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

/** "line 12", "page 3", or nothing. */
export const placeOf = place;

/** The address of the note reader, at a citation. */
export const noteAddress = ({ folder, path, line_start: line, page }) =>
  address("/note", { folder, path, line, page });

/** "cells.md, line 12", as a link to the note reader. */
export const citationLink = (citation) =>
  element("a", { href: noteAddress(citation) }, element("bdi", {}, citation.path), place(citation) && `, ${place(citation)}`);

/**
 * A citation as a <figure class="source">, with the span in a <mark>. It is returned at once, and
 * fills itself in. `context` is how many blocks of the note to show on each side.
 */
export function citationView(citation, { context = 0 } = {}) {
  return element(
    "figure",
    { className: "source" },
    element("figcaption", {}, citationLink(citation)),
    element("div", { className: "prose", dir: "auto" }, element("mark", {}, citation.quote)),
  );
}
