// What the pictures share.

import { element, fill } from "./page.js";

/** Like `element`, but every property is an attribute. */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, ...children);
}

/** Draw again whenever `frame` changes width, so that text keeps its size instead of scaling. The focus keeps its place. */
export function fitted(frame, draw) {
  let drawnAt;
  const stops = () => [...frame.querySelectorAll("[tabindex]")];
  const redraw = () => {
    drawnAt = frame.clientWidth;
    if (!drawnAt) return;
    const focused = stops().indexOf(document.activeElement);
    fill(frame, draw(drawnAt));
    stops()[focused]?.focus({ preventScroll: true });
  };
  new ResizeObserver(() => frame.clientWidth === drawnAt || requestAnimationFrame(redraw)).observe(frame);
  return redraw;
}

/** A picture's numbers, for whoever cannot see it or wants them exact. Each row's first cell heads it. */
export function asTable(summary, headings, rows) {
  const cell = (tag, content, index) => element(tag, { className: index ? "numeric" : "" }, content);
  return element(
    "details",
    { className: "small" },
    element("summary", { className: "muted" }, summary),
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, headings.map((each, index) => cell("th", each, index)))),
      element("tbody", {}, rows.map((row) => element("tr", {}, row.map((each, index) => cell(index ? "td" : "th", each, index))))),
    ),
  );
}
