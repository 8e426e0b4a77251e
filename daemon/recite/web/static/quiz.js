import { $, action, api, counted } from "./page.js";
import { centre, sourceOf } from "./source.js";

const VERDICTS = {
  correct: "Correct",
  partial: "Partly right",
  incorrect: "Not right",
  not_in_notes: "Not in your notes",
  unsure: "You decide",
};
const LINES_OF_CONTEXT = 300;
const WAIT_FOR_QUESTIONS_MS = 2000;

const quiz = { asked: [], ahead: false, recalled: new Map(), prompt: null };

async function next() {
  const turn = await api("quiz/next", { asked: quiz.asked, ahead: quiz.ahead });
  const done = quiz.asked.length;
  if (!turn.prompt || done >= turn.quiz_length) return rest(turn);
  const left = quiz.ahead ? turn.askable : turn.due;
  ask(turn.prompt, `${done + 1} of ${Math.min(turn.quiz_length, done + left)}`);
}

function ask(prompt, count) {
  quiz.prompt = prompt;
  $("topic").textContent = prompt.topic.join(" › ");
  $("count").textContent = count;
  $("question").textContent = prompt.question;
  Object.assign($("answer"), { value: "", readOnly: false });
  $("hint").textContent = "";
  $("show-hint").hidden = !prompt.hint;
  $("source").replaceChildren();
  $("turn").hidden = $("asking").hidden = false;
  $("rest").hidden = $("outcome").hidden = true;
  $("answer").focus();
}

async function answer(text) {
  const { id } = quiz.prompt;
  let outcome;
  try {
    outcome = await api(`questions/${id}/answer`, { text });
  } catch (error) {
    // A question whose line has just left the notes must not hold up the quiz.
    if (await api(`questions/${id}/source?context=0`).then(() => false, () => true)) {
      quiz.asked.push(id);
      await next();
    }
    throw error;
  }
  quiz.asked.push(id);
  $("answer").readOnly = $("asking").hidden = true;
  $("outcome").hidden = false;
  $("feedback").textContent =
    outcome.verdict === "unsure"
      ? `${outcome.feedback} Expected: “${outcome.key}”.`
      : outcome.feedback;
  judge(outcome.verdict, VERDICTS[outcome.verdict]);
  const source = await sourceOf(id, LINES_OF_CONTEXT);
  $("source").replaceChildren(source);
  centre(source);
}

function judge(verdict, title) {
  const unsure = verdict === "unsure";
  if (!unsure) quiz.recalled.set(quiz.prompt.id, verdict === "correct");
  $("outcome").dataset.verdict = verdict;
  $("verdict").textContent = title;
  $("next").hidden = unsure;
  $("mark-right").hidden = verdict === "correct";
  $("mark-wrong").hidden = !unsure && verdict !== "correct";
  // When unsure, focus rests on the answer, so that a second Enter cannot mark it right.
  $(unsure ? "answer" : "next").focus();
}

async function mark(right) {
  await api(`questions/${quiz.prompt.id}/mark`, { right });
  $("feedback").textContent = "Your mark decides when this question comes back.";
  judge(right ? "correct" : "incorrect", right ? "Marked right" : "Marked wrong");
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
    setTimeout(action(next), WAIT_FOR_QUESTIONS_MS);
  }
  $("rest-headline").textContent = headline;
  $("rest-lede").textContent = lede;
  $("more").textContent = turn.due ? "Keep going" : "Practise ahead";
  $("more").hidden = !turn.askable;
  $("turn").hidden = true;
  $("rest").hidden = false;
  Object.assign(quiz, { asked: [], ahead: Boolean(turn.askable && !turn.due), recalled: new Map() });
  $("more").focus();
}

$("form").onsubmit = action(() => answer($("answer").value));
$("answer").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (!$("answer").readOnly) $("form").requestSubmit();
};
$("give-up").onclick = action(() => answer(null));
$("show-hint").onclick = () => {
  $("hint").textContent = quiz.prompt.hint;
  $("show-hint").hidden = true;
  $("answer").focus();
};
$("mark-right").onclick = action(() => mark(true));
$("mark-wrong").onclick = action(() => mark(false));
$("next").onclick = $("more").onclick = action(next);
addEventListener("pagehide", action(() => api("quiz/end", {})));

action(next)();
