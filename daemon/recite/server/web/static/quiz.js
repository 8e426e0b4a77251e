// The course of a quiz. `turn.js` draws a question, and `recap.js` the end.

import { editQuestion } from "./authoring.js";
import { draftOf, dropDraft } from "./drafts.js";
import { offerBackup } from "./loss.js";
import { $, action, api, parameters, toast } from "./page.js";
import { showRecap } from "./recap.js";
import { draftKeyOf, focusAnswer, newTurn, showHint, showTurn, typedAnswer } from "./turn.js";
import { fileOf } from "./wording.js";

const KINDS = { due: "", weak: "Weak spots", cram: "Cram" };
const WAIT_FOR_QUESTIONS_MS = 2000;
const SETTING_ASIDE_MS = 3000;
const ANSWERED = /has already been answered/;
const REFUSED = 400;
const UNCHANGED = "That was your first try. Change it, or choose “Show me”.";

const { subject, topic, note, mode } = parameters;
const kind = Object.hasOwn(KINDS, parameters.kind) ? parameters.kind : "due";
const session = { kind, subject: subject || null, topic: topic || null, note: note || null, questions: parameters.questions?.split(",") };
const openingStage = mode === "reveal" ? "thinking" : "answering";

// It is kept in the browser's history, so that a visit to the note, or a reload, loses nothing.
const quiz = history.state ?? { asked: [], round: [], total: 0, ahead: false, turn: null, previous: null, isOver: false };

// One step at a time, or a quick second click would answer twice, or run on to the next question.
const turnTaking = {};
const step = (run) =>
  action(async () => {
    $("turn").classList.add("waiting");
    try {
      await run();
    } finally {
      $("turn").classList.remove("waiting");
    }
  }, turnTaking);
const post = (verb, body = {}) => api(`questions/${quiz.turn.prompt.id}/${verb}`, body);

/** A session whose subject, topic or note has been archived or has gone has nothing left to ask. */
async function lookAhead() {
  try {
    return await api("quiz/next", { ...session, asked: quiz.asked, ahead: quiz.ahead });
  } catch (error) {
    if (error.status !== REFUSED) throw error;
    return { prompt: null, due: 0, askable: 0, cut_short: error.message };
  }
}

function show(changes = {}) {
  const { turn, round, total } = quiz;
  Object.assign(turn, changes);
  history.replaceState(quiz, "");
  $("title").textContent = [KINDS[kind], topic || (note ? fileOf(note) : subject)].filter(Boolean).join(" · ");
  $("title").hidden = !$("title").textContent;
  $("count").textContent = `${round.length + (turn.first ? 0 : 1)} of ${total}`;
  Object.assign($("progress"), { max: total, value: round.length });
  $("back").hidden = Boolean(turn.first) || !quiz.previous?.judgements.length;
  $("bar").hidden = false;
  $("rest").hidden = true;
  showTurn(turn);
}

async function next() {
  const coming = await lookAhead();
  const length = Number(parameters.length) || coming.quiz_length;
  if (quiz.turn?.first) quiz.previous = quiz.turn;
  if (!coming.prompt || quiz.round.length >= length) return finish(coming);
  const total = Math.min(length, quiz.round.length + (quiz.ahead ? coming.askable : coming.due));
  Object.assign(quiz, { total, asksConfidence: coming.ask_confidence, isOver: false, turn: newTurn(coming, openingStage) });
  show();
}

async function finish(coming) {
  const left = coming ?? (await lookAhead());
  const summary = await api("quiz/end", { answered: quiz.round });
  Object.assign(quiz, { isOver: true, turn: null, ahead: false, mayGoAhead: !left.due });
  history.replaceState(quiz, "");
  $("bar").hidden = $("turn").hidden = true;
  showRecap(summary, left, session);
  if (!left.askable && !left.cut_short && !quiz.asked.length) setTimeout(step(awaitQuestions), WAIT_FOR_QUESTIONS_MS);
}

async function awaitQuestions() {
  if ((await lookAhead()).askable) await next();
  else setTimeout(step(awaitQuestions), WAIT_FOR_QUESTIONS_MS);
}

function keepGoing() {
  Object.assign(quiz, { round: [], previous: null, ahead: quiz.mayGoAhead });
  return next();
}

/** `text` is null for "I don't know", which nobody need be asked how sure they are of. */
function commit({ text = null, isRevealed = false }) {
  if (quiz.turn.stage === "retrying") return retry(text);
  Object.assign(quiz.turn, { typed: text ?? "", isRevealed });
  return quiz.asksConfidence && (text || isRevealed) ? show({ stage: "confidence" }) : attempt(null);
}

async function attempt(confident) {
  const { prompt, ticket, typed, isRevealed } = quiz.turn;
  const how = { ticket, confident, practice: kind === "cram" };
  const outcome = await graded(isRevealed ? post("reveal", how) : post("answer", { ...how, text: typed || null, may_retry: true }));
  if (outcome.follow_up) return show({ stage: "answering", followUp: outcome.follow_up });
  quiz.asked.push(prompt.id);
  quiz.round.push([prompt.id, outcome.answer_id]);
  const judgements = outcome.verdict === "unsure" ? [] : [{ right: outcome.verdict === "correct" }];
  const stage = outcome.second_try ? "retrying" : "judged";
  show({ stage, outcome, judgements, followUp: null, first: { ...outcome, text: typed }, reread: outcome.reread });
}

async function retry(text) {
  if (text === quiz.turn.first.text) return show({ followUp: UNCHANGED });
  const outcome = await graded(post("retry", { text, ticket: quiz.turn.ticket }));
  if (outcome.follow_up) return show({ typed: text, followUp: outcome.follow_up });
  show({ stage: "judged", outcome, typed: text ?? quiz.turn.typed, reread: outcome.reread });
}

/** A question whose line has just left the notes, or that has its answer already, is passed over. */
async function graded(request) {
  try {
    const outcome = await request;
    dropDraft(draftKeyOf(quiz.turn));
    return outcome;
  } catch (error) {
    if (error.message.includes("`recite restore`")) setTimeout(offerBackup, SETTING_ASIDE_MS);
    const isGone = await api(`questions/${quiz.turn.prompt.id}/source?context=0`).then(() => false, () => true);
    if (quiz.turn.stage === "confidence") show({ stage: openingStage });
    if (isGone || ANSWERED.test(error.message)) await passOver();
    throw error;
  }
}

async function passOver() {
  quiz.asked.push(quiz.turn.prompt.id);
  await next();
}

async function mark(right) {
  const { first, judgements, isRevealed } = quiz.turn;
  const { reread } = await post("mark", { right, answer_id: first.answer_id });
  show({ judgements: [...judgements, { right, isOwn: true }], reread });
  if (isRevealed && judgements.length === 0 && !reread) await next(); // quick rounds stay quick
}

async function undo() {
  await post("undo", { answer_id: quiz.turn.first.answer_id });
  show({ judgements: quiz.turn.judgements.slice(0, -1), reread: null });
}

function undoLast() {
  Object.assign(quiz, { turn: quiz.previous, previous: null });
  return undo();
}

async function edit() {
  const { prompt, outcome } = quiz.turn;
  const choices = Object.values(prompt.choices);
  const edited = await editQuestion({ id: prompt.id, question: prompt.question, answer: outcome.key, choices, citation: outcome.citation });
  if (!edited) return;
  quiz.asked.push(edited.id); // a new key makes a new question, whose answer has just been seen
  const points = edited.answer === outcome.key ? outcome.points : [];
  show({ prompt: { ...prompt, question: edited.question }, outcome: { ...outcome, key: edited.answer, points } });
  toast("Question saved.");
}

async function suspend() {
  const { id } = quiz.turn.prompt;
  await post("state", { move: "suspend" });
  await passOver();
  toast("Suspended. It will not be asked until you resume it.", () => api(`questions/${id}/state`, { move: "resume" }));
}

function check() {
  const text = typedAnswer();
  return text ? commit({ text }) : focusAnswer();
}

async function resume() {
  if (quiz.isOver && quiz.round.length) return finish();
  const isBegun = quiz.turn?.first || (quiz.turn && draftOf(draftKeyOf(quiz.turn)) && (await lookAhead()).prompt);
  return isBegun ? show() : next();
}

const STEPS = {
  "give-up": () => commit({}),
  reveal: () => commit({ isRevealed: true }),
  "reveal-first": () => commit({ isRevealed: true }),
  sure: () => attempt(true),
  "not-sure": () => attempt(false),
  "show-hint": () => showHint(quiz.turn),
  "mark-right": () => mark(true),
  "mark-wrong": () => mark(false),
  finish: () => finish(),
  back: undoLast,
  more: keepGoing,
  undo,
  next,
  edit,
  suspend,
};
for (const [id, run] of Object.entries(STEPS)) $(id).onclick = step(run);
$("form").onsubmit = step(check);
addEventListener("pagehide", () => api("quiz/end", {}, { keepalive: true }).catch(() => {}));

step(resume)();
offerBackup();
