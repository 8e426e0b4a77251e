// The points of a key, each with what the answer made of it and a link to its lines.

import { element } from "./page.js";
import { citationLink, placeOf } from "./source.js";
import { rich } from "./text.js";

const POINT_VERDICTS = {
  recalled: { name: "Recalled", tone: "good" },
  missed: { name: "Missing", tone: "middling" },
  contradicted: { name: "Contradicted", tone: "bad", remark: "Your notes say this, and your answer goes against it." },
  unsure: { name: "To check", tone: "" },
};

/** A single point is the key, which the feedback gives. */
export const listed = ({ points = [] }) => (points.length > 1 ? points : []);

export const pointsView = (points) =>
  points.length > 0 && element("ol", { className: "marked-points", role: "list", ariaLabel: "Point by point" }, points.map(pointView));

export const pointsInWords = (points) => points.map(({ text, verdict }) => `${POINT_VERDICTS[verdict].name}: ${text}.`).join(" ");

function pointView({ text, verdict, citation }) {
  const { name, tone, remark } = POINT_VERDICTS[verdict];
  const link = citationLink(citation);
  if (placeOf(citation)) link.textContent = placeOf(citation); // the file is named just below
  return element(
    "li",
    { className: tone, "data-point": verdict },
    element("strong", {}, name),
    element("div", {}, rich(text, "p"), remark && element("p", { className: "muted small" }, remark)),
    link,
  );
}
