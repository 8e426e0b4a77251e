// Places where the notes disagree, side by side, and the student's word on which is right.

import { $, action, api, element, fill, toast } from "./page.js";
import { citationView } from "./source.js";
import { rich } from "./text.js";

const SHOWN_AT_ONCE = 3;

const KINDS = {
  number: "The numbers differ",
  negation: "One denies what the other says",
  opposite: "They say opposite things",
  term: "They name different things",
  keys: "Two questions have different answers",
};

export async function showContradictions() {
  const open = await api("contradictions");
  const waiting = open.length - SHOWN_AT_ONCE;
  $("contradictions").hidden = !open.length;
  fill(
    $("disputes"),
    open.slice(0, SHOWN_AT_ONCE).map(dispute),
    waiting > 0 && element("p", { className: "muted small" }, `${waiting} more will follow as you settle these.`),
  );
}

function dispute(contradiction) {
  const { id, kind } = contradiction;
  const turn = {};
  const rule = (right, label, className) =>
    element("button", { className, onclick: action(() => settle(id, right), turn) }, label);
  const side = (which) =>
    element(
      "div",
      { className: "side" },
      kind === "keys" && rich(contradiction[which].text, "p"),
      citationView(contradiction[which].citation),
      rule(which, `The ${which} is right`, "small"),
    );
  return element(
    "article",
    { className: "card dispute" },
    element("div", { className: "offer" }, element("h3", {}, KINDS[kind] ?? "They disagree"), rule("both", "Both are right", "quiet small")),
    element("div", { className: "grid" }, side("first"), side("second")),
  );
}

async function settle(id, right) {
  await api(`contradictions/${id}/settle`, { right });
  await showContradictions();
  $($("contradictions").hidden ? "main" : "contradictions-title").focus();
  toast(right === "both" ? "Settled. Both can be asked about again." : "Settled. The other side is not asked about, and is yours to correct.");
}
