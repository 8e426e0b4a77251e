// One question on show. What is drawn follows from the turn alone, so any turn can be shown again.

import { VERDICTS, answerField } from "./answering.js";
import { isCode, toldKey } from "./code.js";
import { withKeys } from "./keys.js";
import { $, announce, fill, link } from "./page.js";
import { listed, pointsInWords, pointsView } from "./points.js";
import { citationView, noteAddress } from "./source.js";
import { nodesOf, richQuestion } from "./text.js";

// The lines round a citation often answer the next question, so they are shown only for rereading.
const BLOCKS_TO_REREAD = 3;

// The parts of the page that each stage shows. The rest are hidden.
const STAGES = {
  answering: ["asking", "check", "give-up", "show-hint", "reveal"],
  thinking: ["asking", "reveal-first", "show-hint"],
  confidence: ["confidence"],
  retrying: ["asking", "check", "give-up", "outcome"],
  judged: ["outcome", "marking", "edit"],
};

export const newTurn = ({ prompt, ticket }, stage) => ({
  prompt,
  /** Sent with each try, so that neither a second window nor a lost reply makes two reviews. */
  ticket,
  stage,
  typed: "",
  isRevealed: false,
  /** What the student has been asked to add before their answer is graded. */
  followUp: null,
  /** The first try, which is the one that counts, and the outcome of the latest. */
  first: null,
  outcome: null,
  /** The grader's judgement if it made one, then the student's marks. Undo takes off the last. */
  judgements: [],
  reread: null,
});

let field, sourceShown;

export const draftKeyOf = ({ ticket }) => `answer ${ticket}`;
export const typedAnswer = () => field.value();
export const focusAnswer = () => field.focus();

export function showTurn(turn) {
  const { prompt, stage, outcome } = turn;
  $("turn").hidden = false;
  $("caption").textContent = prompt.caption.join(" › ");
  fill($("question"), [...richQuestion(prompt.question).childNodes]);
  for (const id of Object.values(STAGES).flat()) $(id).hidden = !STAGES[stage].includes(id);
  $("show-hint").hidden ||= !prompt.hint;
  $("give-up").firstChild.textContent = stage === "retrying" ? "Show me" : "I don’t know";
  $("check").querySelector("kbd").textContent = isCode(prompt.type) ? "Ctrl+Enter" : "Enter";
  fill($("hint"));
  showField(turn);
  showReread(turn);
  showSource(turn);
  if (stage === "judged") showStanding(turn);
  if (stage === "retrying") offerSecondTry(turn);
  if (stage === "answering") field.focus();
  if (stage === "thinking") $("reveal-first").focus();
  if (stage === "confidence") $("confidence").focus();
  showFollowUp(turn);
}

function showFollowUp({ followUp, stage }) {
  const asked = STAGES[stage].includes("check") && followUp;
  fill($("follow-up"), asked);
  if (asked) announce(asked);
}

/** The note, and so any figure in it, is not even fetched until the answer has been given. */
function showSource({ prompt, stage, outcome, reread }) {
  const context = reread ? BLOCKS_TO_REREAD : 0;
  const wanted = stage === "judged" && `${prompt.id} ${context}`;
  if (wanted === sourceShown) return; // a mark must not draw a PDF's page again
  sourceShown = wanted;
  fill($("source"), wanted && withKeys(citationView(outcome.citation, { context, showsPage: true, editorKey: "O" })));
}

function showField({ prompt, ticket, stage, typed, outcome }) {
  const onEnter = () => $("form").requestSubmit();
  const isOpen = STAGES[stage].includes("check");
  field = answerField(prompt, { given: typed, draftKey: isOpen ? draftKeyOf({ ticket }) : null, labelledBy: "question", onEnter, hasKeys: true });
  if (!isOpen) field.lock(outcome?.key);
  fill($("field"), field.node);
}

export function showHint({ prompt, stage }) {
  fill($("hint"), "Hint: ", nodesOf(prompt.hint));
  $("show-hint").hidden = true;
  (stage === "thinking" ? $("reveal-first") : field).focus();
}

function showReread({ reread, outcome }) {
  fill($("reread"), reread && [reread, " ", link(noteAddress(outcome.citation), "Reread the note")]);
}

function offerSecondTry({ first, outcome: { verdict, feedback, hint } }) {
  showVerdict(verdict, `${VERDICTS[verdict]}: try once more`, [feedback, hint && `Hint: ${hint}`].filter(Boolean).join(" "));
  field.focus();
  // What is partly right is added to, not typed over, and so is a second try that was begun.
  if (verdict !== "partial" && field.value() === first.text) field.select();
}

function showStanding(turn) {
  const standing = turn.judgements.at(-1);
  showVerdict(...wordsFor(turn));
  const isOpen = !standing && turn.first.verdict === "unsure";
  $("next").hidden = isOpen;
  $("mark-right").firstChild.textContent = turn.first.second_try ? "My first try was right" : "I was right";
  $("mark-right").hidden = standing?.right === true || !(turn.first.text || turn.isRevealed);
  $("mark-wrong").hidden = standing?.right === false;
  $("undo").hidden = !standing;
  $("undo").firstChild.textContent = standing?.isOwn ? "Undo" : "Don’t count this";
  // While it is open, focus rests on no button, so that a second Enter cannot mark it.
  $(isOpen ? "outcome" : "next").focus();
}

/** The tone, title, feedback and points of the verdict as it stands. */
function wordsFor({ prompt: { type }, typed, first, outcome, judgements, isRevealed }) {
  const standing = judgements.at(-1);
  const answer = toldKey(type, outcome.key);
  const points = listed(outcome);
  if (standing?.isOwn) {
    const said = isRevealed || !first.text || isCode(type) ? answer : `${answer}. Recite will remember how you marked your wording.`;
    return standing.right ? ["correct", "Marked right", said] : ["incorrect", "Marked wrong", said];
  }
  if (isRevealed && points.length) return ["unsure", "The answer", "Did you have every point?", points];
  if (isRevealed) return ["unsure", "The answer", isCode(type) ? answer : outcome.key];
  if (!standing && first.verdict !== "unsure") return ["unsure", "Not counted", "This answer will not change your schedule, unless you mark it."];
  if (!first.text) return ["unsure", "One to learn", outcome.feedback, points];
  // The box still holds the first try if the second was given up, and the points are then its own.
  const showsFirstTry = !first.second_try || (points.length > 0 && typed === first.text && outcome.verdict === first.verdict);
  if (showsFirstTry) return [first.verdict, VERDICTS[first.verdict], outcome.feedback, points];
  const counts = isCode(type) ? "Only your first try counts." : `Only your first try, “${first.text}”, counts.`;
  if (outcome.verdict === "correct") return ["partial", "Right the second time", `${counts} It will come back soon.`, points];
  if (outcome.verdict === "unsure") return ["unsure", "Compare with your notes", points.length ? counts : `${answer}. ${counts}`, points];
  return [outcome.verdict, VERDICTS[outcome.verdict], `${outcome.feedback} ${counts}`, points];
}

function showVerdict(verdict, title, feedback, points = []) {
  $("outcome").dataset.verdict = verdict;
  $("verdict").textContent = title;
  fill($("feedback"), nodesOf(feedback));
  fill($("points"), pointsView(points));
  announce(`${title}. ${feedback} ${pointsInWords(points)}`.trim());
}
