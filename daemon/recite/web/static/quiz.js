import { $, action, api, counted } from "./page.js";
import { centre, sourceOf } from "./source.js";

const VERDICTS = {
  correct: "Correct",
  partial: "Partly right",
  incorrect: "Not right",
  not_in_notes: "Not in your notes",
  unsure: "You decide",
};
const PLACEHOLDERS = {
  open: "Type your answer, then press Enter",
  multiple_choice: "Choose one, or type its label and press Enter",
  true_false: "Type true, or false and what is right instead",
  list: "Type every item, with commas between them",
};
const LINES_OF_CONTEXT = 300;
const WAIT_FOR_QUESTIONS_MS = 2000;

// The quiz so far, and for the question on show: its first try, latest outcome and marks.
const quiz = { asked: new Set(), ahead: false, recalled: new Map(), first: null, shown: null, marks: [] };

// One step at a time, or a quick second click would answer twice, or run on to the next question.
const turnTaking = {};
const step = (run) => action(run, turnTaking);

async function next() {
  const turn = await api("quiz/next", { asked: [...quiz.asked], ahead: quiz.ahead });
  const done = quiz.asked.size;
  if (!turn.prompt || done >= turn.quiz_length) return rest(turn);
  const left = quiz.ahead ? turn.askable : turn.due;
  ask(turn.prompt, `${done + 1} of ${Math.min(turn.quiz_length, done + left)}`);
}

function ask(prompt, count) {
  Object.assign(quiz, { prompt, first: null, marks: [] });
  $("topic").textContent = prompt.topic.join(" › ");
  $("count").textContent = count;
  $("question").textContent = prompt.question;
  Object.assign($("answer"), { value: "", readOnly: false, placeholder: PLACEHOLDERS[prompt.type] ?? PLACEHOLDERS.open });
  offerChoices(prompt);
  $("hint").textContent = "";
  $("show-hint").hidden = !prompt.hint;
  $("give-up").textContent = "I don’t know";
  $("source").replaceChildren();
  $("turn").hidden = $("asking").hidden = false;
  $("rest").hidden = $("outcome").hidden = true;
  $("answer").focus();
}

function offerChoices({ type, choices }) {
  const offered = type === "true_false"
    ? [["True", "True"], ["False", "False"]]
    : Object.entries(choices).map(([label, text]) => [`${label}) ${text}`, text]);
  $("choices").replaceChildren(...offered.map(([textContent, value]) => {
    const onclick = step(() => answer($("answer").value = value));
    const correctIt = () => {
      $("answer").value = "False: ";
      $("answer").focus();
    };
    return Object.assign(document.createElement("button"), {
      type: "button", dir: "auto", textContent, onclick: type === "true_false" && value === "False" ? correctIt : onclick,
    });
  }));
}

async function answer(text) {
  const { id } = quiz.prompt;
  const isRetry = Boolean(quiz.first);
  let outcome;
  try {
    outcome = await (isRetry
      ? api(`questions/${id}/retry`, { text })
      : api(`questions/${id}/answer`, { text, may_retry: true }));
  } catch (error) {
    // A question whose line has just left the notes must not hold up the quiz.
    if (await api(`questions/${id}/source?context=0`).then(() => false, () => true)) {
      quiz.asked.add(id);
      await next();
    }
    throw error;
  }
  quiz.asked.add(id);
  quiz.first ??= { ...outcome, text };
  quiz.shown = outcome;
  if (outcome.second_try) return offerSecondTry(outcome);

  $("answer").readOnly = $("asking").hidden = true;
  for (const choice of $("choices").children) choice.disabled = true;
  try {
    const source = await sourceOf(id, LINES_OF_CONTEXT);
    $("source").replaceChildren(source);
    centre(source);
  } finally {
    showStanding();
  }
}

function offerSecondTry({ verdict, feedback, hint }) {
  quiz.recalled.set(quiz.prompt.id, false);
  show(verdict, `${VERDICTS[verdict]}: try once more`, [feedback, hint].filter(Boolean).join(" "));
  $("marking").hidden = $("show-hint").hidden = true;
  $("hint").textContent = "";
  $("give-up").textContent = "Show me";
  $("answer").select();
  $("answer").focus();
}

/** The verdict as it stands: the student's latest mark, or else the grader's. */
function showStanding() {
  const { first, shown, marks } = quiz;
  const wasRetried = first.second_try;
  const verdict = marks.at(-1) ?? first.verdict;
  if (marks.length) {
    const title = verdict === "correct" ? "Marked right" : "Marked wrong";
    show(verdict, title, "Recite will remember how you marked this wording.");
  } else if (wasRetried) {
    const title = shown.verdict === "unsure" ? "Compare with your notes" : VERDICTS[shown.verdict];
    show(shown.verdict, title, `${shown.feedback} Only your first try, “${first.text}”, counts.`);
  } else {
    show(verdict, VERDICTS[verdict], shown.feedback);
  }

  const unsure = verdict === "unsure";
  if (unsure) quiz.recalled.delete(quiz.prompt.id);
  else quiz.recalled.set(quiz.prompt.id, verdict === "correct");
  $("marking").hidden = false;
  $("next").hidden = unsure;
  $("mark-right").textContent = wasRetried ? "My first try was right" : "I was right";
  $("mark-right").hidden = marks.length > 0 || verdict === "correct";
  $("mark-wrong").hidden = marks.length > 0 || !(unsure || verdict === "correct");
  $("undo").hidden = !marks.length;
  // When unsure, focus rests on the answer, so that a second Enter cannot mark it right.
  $(unsure ? "answer" : "next").focus();
}

function show(verdict, title, feedback) {
  $("outcome").hidden = false;
  $("outcome").dataset.verdict = verdict;
  $("verdict").textContent = title;
  $("feedback").textContent = feedback;
}

async function mark(right) {
  await api(`questions/${quiz.prompt.id}/mark`, { right });
  quiz.marks.push(right ? "correct" : "incorrect");
  showStanding();
}

async function undo() {
  await api(`questions/${quiz.prompt.id}/undo`, {});
  quiz.marks.pop();
  showStanding();
}

async function rest(turn) {
  await api("quiz/end", {});
  const results = [...quiz.recalled.values()];
  let [headline, lede] = ["Nothing is due", "You are up to date."];
  if (results.length) {
    headline = `${results.filter(Boolean).length} of ${results.length} recalled`;
    lede = turn.due ? `${counted(turn.due, "more question")} due.` : "That is everything for now.";
  } else if (!turn.askable) {
    [headline, lede] = ["No questions yet", "The first will appear here as soon as it is ready."];
    setTimeout(step(next), WAIT_FOR_QUESTIONS_MS);
  }
  $("rest-headline").textContent = headline;
  $("rest-lede").textContent = lede;
  $("more").textContent = turn.due ? "Keep going" : "Practise ahead";
  $("more").hidden = !turn.askable;
  $("turn").hidden = true;
  $("rest").hidden = false;
  Object.assign(quiz, { asked: new Set(), ahead: Boolean(turn.askable && !turn.due), recalled: new Map() });
  $("more").focus();
}

$("form").onsubmit = step(() => answer($("answer").value));
$("answer").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!$("answer").readOnly) $("form").requestSubmit();
};
$("give-up").onclick = step(() => answer(null));
$("show-hint").onclick = () => {
  $("hint").textContent = quiz.prompt.hint;
  $("show-hint").hidden = true;
  $("answer").focus();
};
$("mark-right").onclick = step(() => mark(true));
$("mark-wrong").onclick = step(() => mark(false));
$("undo").onclick = step(undo);
$("next").onclick = $("more").onclick = step(next);
addEventListener("pagehide", action(() => api("quiz/end", {})));

step(next)();
