// A marked mock test: each answer with its verdict and the lines that settle it.

import { VERDICTS, answerField } from "./answering.js";
import { toldKey } from "./code.js";
import { $, action, announce, api, counted, element, fill } from "./page.js";
import { listed, pointsView } from "./points.js";
import { citationView } from "./source.js";
import { rich, richQuestion } from "./text.js";

export function showPaper(mock) {
  $("marked-title").textContent = `Mock test · ${mock.title}`;
  showScore(mock);
  fill($("paper"), mock.questions.filter(({ result }) => result).map((question, index) => marked(mock.id, question, index)));
  $("marked").hidden = false;
  $("score").focus();
}

function showScore({ score, unmarked, questions: { length } }) {
  $("score").textContent = `${score} of ${length} right`;
  Object.assign($("score-bar"), { max: length || 1, value: score });
  $("lede").textContent = unmarked
    ? `Recite could not judge ${counted(unmarked, "answer")}. Compare with your notes below, and mark it yourself.`
    : "Your answers count towards your schedule. Blanks do not.";
}

function marked(mockId, { prompt, text, confident, result }, index) {
  const id = `marked-${prompt.id}`;
  const field = answerField(prompt, { given: text ?? "", labelledBy: id });
  field.lock(result.key);
  const standing = element("div", { tabIndex: -1 });

  async function mark(right) {
    const mock = await api(`mocks/${mockId}/questions/${prompt.id}/mark`, { right });
    showScore(mock);
    fill(standing, verdictOf(prompt, { ...result, right }, mark)).focus();
    announce(`Marked ${right ? "right" : "wrong"}. ${$("score").textContent}.`);
  }

  const wasSure = confident && result.right === false && element("span", { className: "badge bad" }, "You were sure");
  return element(
    "article",
    { className: "card reviewed" },
    element("p", { className: "eyebrow" }, `Question ${index + 1}`, wasSure),
    richQuestion(prompt.question, "h2", { id, className: "question" }),
    field.node,
    fill(standing, verdictOf(prompt, result, mark)),
    result.citation && citationView(result.citation),
  );
}

function verdictOf({ type }, result, mark) {
  const { verdict, right, feedback, key, citation } = result;
  const isOwn = right !== null && (verdict === "unsure" || right !== (verdict === "correct"));
  const answer = citation ? toldKey(type, key) : feedback;
  const points = isOwn ? [] : listed(result);
  let [tone, title, said] = [verdict, VERDICTS[verdict], feedback];
  if (verdict === "blank") [tone, title, said] = ["unsure", "Left blank", points.length ? feedback : answer];
  if (isOwn) [tone, title, said] = right ? ["correct", "Marked right", answer] : ["incorrect", "Marked wrong", answer];
  const button = (isRight, label) =>
    right !== isRight && element("button", { type: "button", className: "small", onclick: action(() => mark(isRight)) }, label);
  return element(
    "div",
    { className: "verdict offer", "data-verdict": tone },
    element("div", {}, element("h3", {}, title), rich(said, "p")),
    pointsView(points),
    verdict !== "blank" && element("div", { className: "actions" }, button(true, "I was right"), button(false, "I was wrong")),
  );
}
