// Sitting a mock test. The daemon keeps the time and the answers, so a reload loses nothing.

import { answerField } from "./answering.js";
import { draftOf, dropDraft } from "./drafts.js";
import { $, action, announce, api, counted, dialog, element, fill } from "./page.js";
import { showPaper } from "./paper.js";
import { richQuestion } from "./text.js";

const TICK_MS = 250;
const SAVE_AFTER_MS = 400;
const WARN_AT_SECONDS = [60, 300];
// Stopping this much early lets the last words arrive before the daemon's own deadline.
const HEAD_START_MS = 1000;

const otherWindows = new BroadcastChannel("mock");

let mock, entries, ticker, saveTimer;
let saving = Promise.resolve();

async function load() {
  mock = await api("mocks/latest");
  if (!mock) return location.replace("/study?kind=mock");
  if (mock.finished) return showPaper(mock);
  $("title").textContent = `Mock test · ${mock.title}`;
  entries = mock.questions.map(entry);
  fill($("questions"), entries.map(({ node }) => node));
  $("sitting").hidden = false;
  changed(); // there may be drafts that the last page had no time to save
  startClock(mock.seconds_left);
  (blanks()[0] ?? entries[0])?.field.focus();
}

function entry({ prompt, text, confident }, index) {
  const [id, draftKey] = [`question-${prompt.id}`, `mock ${mock.deadline} ${prompt.id}`];
  const onEnter = () => (entries[index + 1]?.field ?? $("hand-in-last")).focus();
  const field = answerField(prompt, { given: text ?? "", draftKey, labelledBy: id, onEnter });
  const sure = element("input", { type: "checkbox", checked: Boolean(confident) });
  const node = element(
    "article",
    { className: "card", oninput: changed },
    element("p", { className: "eyebrow" }, `Question ${index + 1}`, element("bdi", {}, prompt.caption.at(-1))),
    richQuestion(prompt.question, "h2", { id, className: "question" }),
    field.node,
    element("label", { className: "check" }, sure, "I am sure of this"),
  );
  const answer = () => ({ text: field.value(), confident: sure.checked });
  // Until it is typed in, a field holds what is saved, even if it could not show that: "b" for a choice.
  const saved = { text: draftOf(draftKey) === null ? field.value() : (text ?? ""), confident: sure.checked };
  return { node, field, answer, draftKey, saved, id: prompt.id, fetched: answerIn({ text, confident }) };
}

const answerIn = ({ text, confident }) => ({ text: text ?? "", confident: Boolean(confident) });

/** The parts of an answer that differ from another, or null if none does. */
function changesTo(old, answer) {
  const changes = Object.entries(answer).filter(([name, value]) => value !== old[name]);
  return changes.length ? Object.fromEntries(changes) : null;
}

/** Show what has been done to the test in another window, or in the terminal. */
const catchUp = () =>
  inTurn(async () => {
    if ($("sitting").hidden) return;
    const latest = await api(`mocks/${mock.id}`);
    if (latest.finished) return showMarked(latest);
    for (const [index, old] of entries.entries()) {
      const question = latest.questions.find(({ prompt }) => prompt.id === old.id);
      const isBehind = question && changesTo(old.fetched, answerIn(question));
      if (isBehind && !changesTo(old.saved, old.answer())) old.node.replaceWith((entries[index] = entry(question, index)).node);
    }
    count();
  });

const blanks = () => entries.filter(({ field }) => !field.value());

function count() {
  const done = entries.length - blanks().length;
  $("count").textContent = `${done} of ${entries.length}`;
  Object.assign($("progress"), { max: entries.length, value: done });
}

function changed() {
  count();
  clearTimeout(saveTimer);
  saveTimer = setTimeout(action(save), SAVE_AFTER_MS);
}

/** One request follows another, so that an older answer can never overtake a newer. */
const inTurn = (run) => (saving = saving.catch(() => {}).then(run));

const save = () => inTurn(() => Promise.all(entries.map(send)));

/** Only what was changed here is sent, so a window that is behind erases nothing. */
async function send(each) {
  const changes = changesTo(each.saved, each.answer());
  if (changes) {
    await api(`mocks/${mock.id}/questions/${each.id}/answer`, changes, { keepalive: true });
    for (const known of [each.saved, each.fetched]) Object.assign(known, changes);
    otherWindows.postMessage("saved");
  }
  if (!changesTo(each.saved, each.answer())) dropDraft(each.draftKey);
}

function startClock(seconds) {
  const end = Date.now() + 1000 * seconds - HEAD_START_MS;
  let warned = WARN_AT_SECONDS.find((limit) => seconds <= limit);
  function tick() {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    const warning = WARN_AT_SECONDS.find((limit) => left <= limit);
    $("clock").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    $("clock").classList.toggle("middling", warning === WARN_AT_SECONDS[0]);
    if (warning !== warned) announce(`${counted(warning / 60, "minute")} left.`);
    warned = warning;
    if (!left) action(timeUp)();
  }
  ticker = setInterval(tick, TICK_MS);
  tick();
}

async function timeUp() {
  clearInterval(ticker);
  document.querySelector("dialog[open]")?.close();
  await save().catch(() => {}); // after a sleep it is too late, and what was saved in time stands
  await finish();
}

async function handIn() {
  const { length } = blanks();
  const content = element("p", {}, `${counted(length, "question is", "questions are")} still blank.`);
  if (length && !(await dialog({ title: "Hand it in?", content, confirm: "Hand in", cancel: "Keep working" }))) return;
  await save();
  await finish();
}

async function finish() {
  [$("sitting").hidden, $("marking").hidden] = [true, false];
  try {
    showMarked(await api(`mocks/${mock.id}/finish`, {}));
    otherWindows.postMessage("finished");
  } finally {
    [$("sitting").hidden, $("marking").hidden] = [!$("marked").hidden, true];
  }
}

function showMarked(marked) {
  clearInterval(ticker);
  $("sitting").hidden = true;
  showPaper(marked);
}

otherWindows.onmessage = window.onfocus = () => catchUp().catch(() => {});
$("hand-in").onclick = $("hand-in-last").onclick = action(handIn);
addEventListener("pagehide", () => entries && save().catch(() => {}));
action(load)();
