// A model's first questions, shown as they pass the checks.

import { action, announce, api, counted, element, fill, message, pause } from "./page.js";
import { citationLink } from "./source.js";
import { rich } from "./text.js";
import { activity, whenChanged } from "./watching.js";

const POLL_MS = 700;

/** Returns the function that has them written, unless the model has had its turn, and shows them in `place`. */
export function firstQuestions(place) {
  const [list, bar, ending] = [element("ul", { className: "rows", ariaLabel: "The model’s first questions" }), element("div"), element("div")];
  const row = ({ question, citation }) => element("li", {}, rich(question, "span", { className: "question" }), element("small", {}, citationLink(citation)));
  const showList = whenChanged((questions) => fill(list, questions.map(row)));

  const write = action(async () => {
    let first = await api("model/questions", {});
    if (!first) return;
    fill(place, list, bar, fill(ending));
    while (first && !first.done) {
      showList(first.questions);
      fill(bar, progress(first));
      await pause(POLL_MS);
      first = await api("model/questions");
    }
    fill(bar);
    if (!first) return; // another model has been chosen
    showList(first.questions);
    announce(fill(ending, outcome(first, write)).innerText);
  });
  return write;
}

function progress({ is_waiting: isWaiting, questions: { length: done }, wanted: total }) {
  if (isWaiting) return element("p", { className: "muted" }, "It writes its first questions as soon as your notes are read and the small models are here.");
  return activity({ label: "Writing its first questions", done, total: done && total }, `${done} of ${total}`);
}

function outcome({ questions, problem }, tryAgain) {
  const trouble = problem && element("p", { className: "notice problem" }, message(problem));
  if (questions.length) return [element("p", { className: "muted" }, `${counted(questions.length, "question")} written and checked against your notes.`), trouble];
  return [
    trouble || element("p", { className: "muted" }, "None of the model’s questions has passed the checks so far."),
    element("div", { className: "actions" }, element("button", { onclick: tryAgain }, "Try again")),
  ];
}
