// The question bank: finding questions, and changing them.

import { changeView, editQuestion } from "./authoring.js";
import { keyView } from "./code.js";
import { showWaiting } from "./confirming.js";
import { showLedger } from "./ledger.js";
import { $, action, api, counted, element, fill, link, toast } from "./page.js";
import { options, pagedList, subjectOptions } from "./paging.js";
import { citationLink } from "./source.js";
import { rich, richQuestion } from "./text.js";
import { STATES, TYPES } from "./vocabulary.js";
import { dateName, dotted } from "./wording.js";
import { writeMore } from "./writing.js";

const MOVES = {
  suspend: { label: "Suspend", done: "Suspended. It is not asked until you resume it." },
  resume: { label: "Resume", done: "Resumed." },
  discard: { label: "Discard", done: "Discarded. Recite will not write it again." },
};
const MOVE_BACK_TO = { suspended: "suspend", discarded: "discard" };
const TONES = { suspended: "", discarded: "bad" };

let reload;

function draw({ total, states, questions }) {
  const { text, path } = $("filters").elements;
  const hint = text.value ? " Try fewer words." : "";
  fill(
    $("tally"),
    total ? counted(total, "question") : "No questions",
    path.value && [" on ", element("bdi", {}, path.value), ". ", link("/bank", "Show all")],
    !total && !path.value && `.${hint}`,
  );
  for (const option of [...$("state").options].slice(1)) {
    option.textContent = `${STATES[option.value]} (${(states[option.value] ?? 0).toLocaleString()})`;
  }
  fill($("questions"), questions.map(row));
}

function row(question) {
  const { id, state, type, source, reviews, due, choices, points, change } = question;
  const button = (name, label, run) =>
    element("button", { id: `${name}-${id}`, className: "quiet small", "aria-describedby": `question-${id}`, onclick: action(run) }, label);
  const mover = (name, how) => button(name, MOVES[how].label, () => move(question, how));
  const isAside = state in MOVE_BACK_TO;
  const when = dateName(new Date(due), { day: "numeric", month: "short" });
  return element(
    "li",
    { className: "entry" },
    richQuestion(question.question, "p", { id: `question-${id}`, className: "question" }),
    choices && element("p", { className: "muted small" }, dotted(...choices.map((each) => rich(each)))),
    keyView(type, question.answer, "p", { className: "key" }),
    points.length > 1 && pointsView(points),
    change && state !== "discarded" && changeView(change),
    element(
      "p",
      { className: "about muted small" },
      state !== "active" && [element("span", { className: `badge ${TONES[state] ?? "middling"}` }, STATES[state]), " "],
      source === "own" && [element("span", { className: "badge", title: "You added it though Recite’s checks objected." }, "Your own"), " "],
      dotted(TYPES[type], reviews ? counted(reviews, "review") : "Not yet asked", reviews && state === "active" && `due ${when}`, citationLink((change ?? question).citation)),
    ),
    element(
      "div",
      { className: "moves" },
      state !== "discarded" && button("edit", "Edit", () => edit(question)),
      mover("toggle", isAside ? "resume" : "suspend"),
      state !== "discarded" && mover("discard", "discard"),
    ),
  );
}

const pointsView = (points) =>
  element(
    "details",
    { className: "points small" },
    element("summary", { className: "muted" }, `Marked on ${counted(points.length, "point")}`),
    element("ol", {}, points.map(({ text, citation }) => element("li", {}, dotted(rich(text), citationLink(citation))))),
  );

/** The rows are new, so the focus goes to the same button again, or else to the next row's. */
async function reloadAt(id) {
  const next = $(id)?.closest("li").nextElementSibling?.querySelector("button").id;
  await reload();
  ($(id) ?? $(next) ?? $("questions")).focus();
}

async function move({ id, state }, how) {
  const send = (name) => api(`questions/${id}/state`, { move: name });
  await send(how);
  await reloadAt(how === "discard" ? `discard-${id}` : `toggle-${id}`);
  toast(MOVES[how].done, async () => {
    if (how !== "resume") await send("resume");
    if (state in MOVE_BACK_TO) await send(MOVE_BACK_TO[state]);
    await reloadAt(`toggle-${id}`);
  });
}

async function edit(question) {
  if (!(await editQuestion(question))) return;
  await reloadAt(`edit-${question.id}`);
  toast("Saved, with its history.");
}

async function begin() {
  $("type").append(...options(TYPES));
  $("state").append(...options(STATES));
  $("subject").append(...(await subjectOptions()));
  reload = pagedList({ route: "bank", form: $("filters"), list: $("questions"), pager: $("pager"), draw });
  await Promise.all([reload(), showWaiting(reload)]);
}

$("open-ledger").onclick = action(showLedger);
$("write-more").onclick = action(() => writeMore($("job"), { subject: $("subject").value }).then(reload));
action(begin)();
