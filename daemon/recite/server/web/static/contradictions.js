// Places where the notes disagree, side by side, and the student's word on which is right.

import { $, action, api, counted, element, fill, toast } from "./page.js";
import { citationView } from "./source.js";
import { rich } from "./text.js";

const BATCH = 5;

const KINDS = {
  number: "The numbers differ",
  negation: "One denies what the other says",
  opposite: "They say opposite things",
  term: "They name different things",
  keys: "Two questions have different answers",
};

let shown = BATCH;

/** Their number is known at once. Finding their lines can take a while. */
export function offerContradictions(count) {
  showCount(count);
  $("contradictions").ontoggle = action(() => $("contradictions").open && showContradictions());
  $("contradictions").open = location.hash === "#contradictions";
}

function showCount(count) {
  $("contradictions").hidden = !count;
  $("contradictions-title").textContent = `Your notes disagree with each other in ${counted(count, "place")}`;
}

async function showContradictions() {
  const open = await api("contradictions");
  const more = element("button", { className: "small", onclick: action(showMore) }, "Show more");
  showCount(open.length);
  fill($("disputes"), open.slice(0, shown).map(dispute), open.length > shown && element("div", {}, more));
}

async function showMore() {
  shown += BATCH;
  await showContradictions();
  $("disputes").children[shown - BATCH]?.querySelector("button").focus();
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
    element("div", { className: "offer" }, element("h2", {}, KINDS[kind] ?? "They disagree"), rule("both", "Both are right", "quiet small")),
    element("div", { className: "grid" }, side("first"), side("second")),
  );
}

async function settle(id, right) {
  await api(`contradictions/${id}/settle`, { right });
  await showContradictions();
  $($("contradictions").hidden ? "main" : "contradictions-title").focus();
  toast(right === "both" ? "Settled. Both can be asked about again." : "Settled. The other side is not asked about, and is yours to correct.");
}
