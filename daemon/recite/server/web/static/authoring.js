// Writing or editing a question. The gate says why it objects, and the student has the last word.

import { draftOf, dropDraft, keepDraft } from "./drafts.js";
import { address, api, dialog, element, field } from "./page.js";
import { citedText } from "./source.js";
import { rich } from "./text.js";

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

const quoted = (text) => rich(text, "blockquote", { className: "quoted" });

/** A stale question's text, old beside new. */
export const changeView = ({ old, new: now }) =>
  element(
    "div",
    { className: "change" },
    Object.entries({ "Your note said": old, "It now says": now }).map(([label, text]) => element("div", {}, element("small", {}, label), quoted(text))),
  );

/**
 * Resolves to the accepted question's `id`, `question` and `answer`, or to nothing if the student gives up.
 * After a refusal, a button labelled `overrule` is offered until the question is changed.
 */
async function form({ title, confirm, overrule, lines, draftKey, question, answer, choices, send }) {
  let fate;
  let anyway = false;
  const typed = draftOf(draftKey) ?? { question, answer, choices: choices?.join("\n") };
  const asked = box("question", typed.question);
  const content = [
    lines,
    field("Question", asked, "Write _____ for a gap."),
    field("Answer", box("answer", typed.answer), "Recite checks it against the lines above."),
    choices && field("Wrong choices", box("choices", typed.choices), "One to a line."),
  ];
  function onclick() {
    anyway = true;
    asked.form.requestSubmit();
    anyway = false;
  }
  const lastWord = element("button", { type: "button", hidden: true, onclick }, overrule);
  const prepare = async (given) => ({ given, wasOverruled: anyway, ...(await send(given, { anyway, hold: true })) });
  async function submit({ given, wasOverruled, ticket }) {
    fate = { ...given, ...(await api(`held-questions/${ticket}`, {})) };
    if (fate.accepted) return;
    lastWord.hidden = wasOverruled || !fate.can_add_anyway;
    if (wasOverruled) asked.focus();
    throw new Error(lastWord.hidden ? fate.why : `${fate.why} If you are sure, “${overrule}” keeps it as your own.`);
  }
  const closed = dialog({ title, content, confirm, prepare, submit });
  asked.form.querySelector(".primary").before(lastWord);
  asked.form.oninput = () => (lastWord.hidden = true);
  keepDraft(draftKey, asked.form, () => Object.fromEntries(new FormData(asked.form)));
  return (await closed.finally(() => dropDraft(draftKey))) ? fate : undefined;
}

export const addQuestion = ({ path, quote, question = "", answer = "" }) =>
  form({
    title: "Add a question",
    confirm: "Add question",
    overrule: "Add anyway",
    lines: quoted(quote),
    draftKey: `question on ${quote}`,
    question,
    answer,
    send: (given, how) => api(address("questions", how), { ...given, quote, path }),
  });

/** `choices`, if it has any, include the answer. One whose text has had a `change` is offered with the new words. */
export async function editQuestion({ id, citation, change, ...written }) {
  const { question, answer, choices } = (change && (await api(`questions/${id}/proposal`))) ?? written;
  function send({ choices: wrong, ...given }, how) {
    const others = wrong?.split("\n").filter((line) => line.trim());
    const all = others?.toSpliced(Math.max(0, choices.indexOf(answer)), 0, given.answer);
    return api(address(`questions/${id}/edit`, how), { ...given, choices: all });
  }
  return form({
    title: change ? "Bring the question up to date" : "Edit the question",
    confirm: "Save",
    overrule: "Save anyway",
    lines: change ? changeView(change) : quoted(await citedText(citation)),
    draftKey: `question ${id}`,
    question,
    answer,
    choices: choices?.length ? choices.filter((choice) => choice !== answer) : null,
    send,
  });
}
