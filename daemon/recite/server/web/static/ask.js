// Ask: the lines that answer a question, or a refusal with the nearest lines, and the gaps so far.

import { draftOf, dropDraft, keepDraft } from "./drafts.js";
import { $, action, address, announce, api, element, fill, message, parameters } from "./page.js";
import { proseOf } from "./prose.js";
import { citationLink, citationView, citedBlocks } from "./source.js";
import { isSameSubject } from "./subjects.js";
import { nodesOf, rich } from "./text.js";

const DRAFT = "ask";

// It is kept in the browser's history, so that a visit to the note, or a reload, loses nothing.
let latest = history.state ?? {};

async function ask(text, subject) {
  if (!text) return;
  dropDraft(DRAFT);
  const mine = (latest = { inquiry: { text, subject } });
  show();
  $("looking").hidden = false;
  try {
    mine.reply = await api("ask", { ...mine.inquiry, lines_only: true });
  } catch (error) {
    if (mine === latest) throw error;
  } finally {
    if (mine === latest) $("looking").hidden = true;
  }
  if (mine !== latest) return;
  show();
  announce(mine.reply.covered ? "Your notes answer this. The lines follow." : "");
  await Promise.all([listGaps(), awaitWords(mine)]);
}

/** The language model's short answer goes under the lines, so that they stay where they are. */
async function awaitWords(mine) {
  if (!mine.reply?.covered || "words" in mine) return;
  mine.words = await api("ask/words", mine.inquiry);
  if (mine === latest) showWords();
}

function show() {
  const { inquiry, reply } = latest;
  const { covered, answer, sides = [], nearest = [], caveat, read_as: readAs } = reply ?? {};
  if (inquiry && !reply) $("text").value = inquiry.text;
  fill($("caveat"), caveat && message(caveat));
  fill($("read-as"), readAs && ["Read as “", element("bdi", {}, readAs), "”."]);
  fill($("answer"), reply && !covered && nodesOf(answer));
  fill($("sources"), sides.map(side));
  fill($("near-lines"), nearest.map(nearLine));
  $("next").hidden = !covered;
  $("nearest").hidden = !nearest.length;
  showWords();
}

function showWords() {
  const { words } = latest;
  history.replaceState(latest, "");
  const credit = words && element("p", { className: "muted small" }, `Put into words by ${words.composed_by}, and checked against `, words.citations.flatMap((each, at) => [at ? ", " : "", citationLink(each)]));
  fill($("words"), words && element("div", { className: "card" }, rich(words.text, "p", { className: "question" }), credit));
}

const side = (citations) =>
  element(
    "section",
    {},
    citations[0].heading && rich(citations[0].heading.split(" › ").slice(-2).join(" › "), "h2", { title: citations[0].heading }),
    citations.map((citation) => citationView(citation)),
  );

function nearLine(citation) {
  const quote = element("div", { className: "prose quoted" }, rich(citation.quote, "p"));
  citedBlocks(citation).then((blocks) => blocks.length && fill(quote, proseOf(blocks, citation.folder)), () => {});
  return element("li", {}, quote, citationLink(citation));
}

async function quizMe() {
  const button = Object.assign($("quiz-me"), { ariaBusy: "true", textContent: "Finding questions…" });
  try {
    const questions = await api("ask/quiz", latest.inquiry);
    location.assign(address("/quiz", { kind: "cram", questions: questions.join(), length: questions.length }));
  } finally {
    Object.assign(button, { ariaBusy: "false", textContent: "Quiz me on this" });
  }
}

async function listGaps() {
  const gaps = await api("ask/gaps");
  fill($("gap-list"), gaps.map(gapRow));
  $("gaps").hidden = !gaps.length;
}

function gapRow({ question, subject }) {
  const again = action(() => {
    $("subject").value = subject ?? "";
    $("text").focus();
    return ask(question, $("subject").value || null);
  });
  const remove = action(() => api("ask/gaps/remove", { text: question }).then(listGaps));
  return element(
    "li",
    {},
    element("a", { href: "/ask", dir: "auto", onclick: again }, question),
    element("button", { type: "button", className: "quiet small", ariaLabel: `Remove “${question}”`, onclick: remove }, "Remove"),
  );
}

async function start() {
  const { inquiry, reply } = latest;
  $("text").value ||= draftOf(DRAFT) ?? inquiry?.text ?? "";
  if (reply) show();
  const subjects = await api("subjects");
  const chosen = inquiry ? inquiry.subject : parameters.subject;
  $("subject").append(...subjects.map((name) => new Option(name, name, false, isSameSubject(name, chosen))));
  $("subject").hidden = subjects.length < 2;
  await Promise.all([listGaps(), reply && awaitWords(latest)]);
}

// Each question is an action of its own, so that a new one never waits for the last.
$("form").onsubmit = (event) => action(() => ask($("text").value.trim(), $("subject").value || null))(event);
$("quiz-me").onclick = action(quizMe);
keepDraft(DRAFT, $("text"), () => $("text").value);
action(start)();
