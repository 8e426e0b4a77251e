// Writing or editing a question. The gate has the last word, and its reasons are put plainly.

import { api, dialog, element, field } from "./page.js";
import { citedText } from "./source.js";
import { rich } from "./text.js";

const REFUSALS = {
  quote_not_found: "That text is not in the note as it stands now. Reload the note, and select it again.",
  not_answerable: "These lines do not answer that question. Ask one thing that they state, in their own terms.",
  wrong_answer_key: "Recite could not confirm that answer from these lines. Keep closer to their words, or copy their sentence exactly and leave a gap (_____) in it.",
  gives_away_answer: "The question gives away its own answer. Take those words out of it.",
  not_self_contained: "The question leans on something that a quiz will not show, such as “this” or “the above”. Name the thing instead.",
  distractor_not_wrong: "One of the other choices is right too. Replace it.",
  duplicate: "You already have a question that asks this, with the same answer.",
  cannot_verify: "Recite cannot check this question yet. A gap (_____) in the note’s own sentence is the easiest kind to check.",
};

function box(name, value, required = true) {
  const node = element("textarea", { name, value, required, rows: 1, maxLength: 8000, dir: "auto" });
  node.onkeydown = (event) => {
    const hasLines = name === "choices" || value.includes("\n");
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || hasLines) return;
    event.preventDefault();
    node.form.requestSubmit();
  };
  return node;
}

/** Resolves to the accepted question's `id`, `question` and `answer`, or to nothing if the student gives up. */
async function form({ title, confirm, quote, question, answer, choices, send }) {
  let fate;
  const content = [
    rich(quote, "blockquote", { className: "quoted" }),
    field("Question", box("question", question), "Write _____ for a gap."),
    field("Answer", box("answer", answer), "Recite checks it against the lines above."),
    choices && field("Wrong choices", box("choices", choices.join("\n")), "One to a line."),
  ];
  async function submit(given) {
    fate = { ...given, ...(await send(given)) };
    if (!fate.accepted) throw new Error(fate.detail ?? REFUSALS[fate.reason] ?? "Recite could not accept that question.");
  }
  return (await dialog({ title, content, confirm, submit })) ? fate : undefined;
}

export const addQuestion = ({ path, quote, question = "", answer = "" }) =>
  form({
    title: "Add a question",
    confirm: "Add question",
    quote,
    question,
    answer,
    send: (given) => api("questions", { ...given, quote, path }),
  });

/** `choices`, if it has any, include the answer. */
export async function editQuestion({ id, question, answer, choices = [], citation }) {
  function send({ choices: wrong, ...given }) {
    const others = wrong?.split("\n").filter((line) => line.trim());
    const all = others?.toSpliced(Math.max(0, choices.indexOf(answer)), 0, given.answer);
    return api(`questions/${id}/edit`, { ...given, choices: all });
  }
  const wrong = choices?.length ? choices.filter((choice) => choice !== answer) : null;
  const quote = await citedText(citation);
  return form({ title: "Edit the question", confirm: "Save", quote, question, answer, choices: wrong, send });
}
