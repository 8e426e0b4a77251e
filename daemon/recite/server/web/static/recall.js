// Recall from memory: choosing what, writing it, and the note with each point marked.

import { draftOf, dropDraft, keepDraft } from "./drafts.js";
import { $, action, address, api, counted, element, fill, message, parameters } from "./page.js";
import { proseOf, runsOf } from "./prose.js";
import { citationLink } from "./source.js";
import { rich } from "./text.js";
import { fileOf, folderOf } from "./wording.js";

const VERDICTS = {
  recalled: { name: "Recalled", sign: "✓", tone: "good" },
  missed: { name: "Missed", sign: "○", tone: "middling" },
  contradicted: { name: "Contradicted", sign: "✕", tone: "bad" },
  unsure: { name: "Unsure", sign: "?", tone: "" },
};

const { note, section, subject, topic } = parameters;
const choice = { note, section, subject, topic };
// One draft serves a whole note, so choosing another of its sections loses nothing.
const draftKey = address("recall", { note, subject, topic });

async function offerChoices() {
  const notes = await api("recall/notes");
  const folders = runsOf(notes, (one, other) => folderOf(one) === folderOf(other));
  const group = (paths) => element("optgroup", { label: folderOf(paths[0]) }, paths.map((path) => new Option(fileOf(path), path)));
  fill($("note"), new Option(notes.length ? "Choose a note" : "Recite has read no notes yet", ""), folders.map(group));
  $("choosing").hidden = false;
  const { recall, weakest } = await api("digest");
  const row = (name, to, why) => element("li", {}, rich(name, "a", { href: address("/recall", to) }), element("bdi", { className: "muted small" }, why));
  fill(
    $("suggestions"),
    recall && row(recall.title, { note: recall.note, section: recall.section }, `Today’s section, from ${fileOf(recall.note)}`),
    weakest.map((each) => row(each.topic, { subject: each.subject, topic: each.topic }, `A weak topic in ${each.subject}`)),
  );
  $("suggested").hidden = !$("suggestions").children.length;
}

async function setTask() {
  $("other").hidden = false;
  const task = await api(address("recall", choice));
  fill($("title"), rich(task.title));
  $("place").textContent = note?.replaceAll("/", " › ") ?? subject ?? "";
  const option = (trail) => new Option(trail.replace(/.*? › /g, "\u2003"), trail, false, trail === choice.section);
  fill($("section"), new Option("The whole note", ""), task.sections.map(option));
  $("narrowing").hidden = !task.sections.length;
  fill($("problem"), task.problem && message(task.problem));
  $("mark").disabled = Boolean(task.problem);
  $("size").textContent = `${counted(task.points, "point")} to find. Your own words will do, in any order.`;
}

function showWriting() {
  $("text").value = draftOf(draftKey) ?? "";
  $("marked").hidden = true;
  $("writing").hidden = false;
  $("text").focus();
}

async function mark() {
  const text = $("text").value;
  busy(true);
  const marking = { text, ...(await api("recall", { choice, text }).finally(() => busy(false))) };
  showMarking(marking);
  // A reload or Back shows the marks again, but a new visit gives nothing away.
  history.replaceState(marking, "");
  dropDraft(draftKey);
}

function busy(isBusy) {
  $("marking").hidden = !isBusy;
  $("text").readOnly = $("section").disabled = isBusy;
}

function showMarking({ text, points, contradicted, notes, questions }) {
  const said = new Map(contradicted.map((each) => [JSON.stringify(each.citation), each.text]));
  const marked = points.map((point) => {
    const against = said.get(JSON.stringify(point.citation));
    return { ...point, against, verdict: against ? "contradicted" : point.verdict };
  });
  const count = (verdict) => marked.filter((each) => each.verdict === verdict).length;
  $("score").textContent = `You recalled ${count("recalled")} of ${counted(points.length, "point")}`;
  fill($("tally"), Object.keys(VERDICTS).filter(count).map((verdict) => badge(verdict, `: ${count(verdict)}`)));
  $("written").textContent = text;
  $("quiz").href = address("/quiz", { note, subject, topic });
  $("quiz").hidden = !questions;
  $("next").hidden = count("recalled") === points.length;
  $("next").textContent = questions
    ? "Questions on the rest come first in your next quiz."
    : "Recite has no question on the rest yet. You can add your own from the note.";
  fill($("extracts"), notes.map((each) => extract(each, marked)));
  $("writing").hidden = true;
  $("marked").hidden = false;
  $("score").focus();
}

function badge(verdict, more = "") {
  const { name, sign, tone } = VERDICTS[verdict];
  return element("span", { className: `badge ${tone}` }, element("span", { ariaHidden: "true" }, `${sign} `), name, more);
}

/** The note's own text, in which a point is known by its line and its words. */
function extract({ folder, path, blocks }, points) {
  const keyOf = (line, text) => `${line ?? ""} ${text.replace(/\s/g, "")}`;
  const own = points.filter(({ citation }) => citation.folder === folder && citation.path === path);
  const byKey = new Map(own.map((each) => [keyOf(each.citation.line_start, each.text), each]));
  const origin = element("p", { className: "origin" }, citationLink({ folder, path, heading: own[0]?.citation.heading }));
  const article = element("article", { className: "card prose", ariaLabel: path }, origin, proseOf(blocks, folder));
  for (const node of article.querySelectorAll(".sentence")) {
    const point = byKey.get(keyOf(node.dataset.line, node.dataset.text));
    if (!point) continue;
    node.dataset.point = point.verdict;
    node.className += ` ${VERDICTS[point.verdict].tone}`;
    (node.cells?.[0] ?? node).prepend(badge(point.verdict));
    if (!point.against) continue;
    const yours = element("span", { className: "said" }, "You wrote: ", element("bdi", {}, point.against));
    if (node.cells) node.lastChild.append(yours);
    else node.after(yours);
  }
  return article;
}

async function load() {
  if (!note && !topic) return offerChoices();
  await setTask();
  if (history.state) showMarking(history.state);
  else showWriting();
}

$("choose").onsubmit = action(() => location.assign(address("/recall", { note: $("note").value })));
$("section").onchange = () => {
  choice.section = $("section").value || undefined;
  history.replaceState(null, "", address("/recall", choice));
  action(setTask)();
};
keepDraft(draftKey, $("text"), () => $("text").value);
$("writing").onsubmit = action(mark);
$("again").onclick = () => {
  history.replaceState(null, "");
  showWriting();
};
action(load)();
