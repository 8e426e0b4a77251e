// The place where an answer is given, for each type of question.

import { codeField, isCode } from "./code.js";
import { draftOf, keepDraft } from "./drafts.js";
import { element } from "./page.js";
import { rich } from "./text.js";

export const VERDICTS = {
  correct: "Correct",
  partial: "Partly right",
  incorrect: "Not right",
  not_in_notes: "Not in your notes",
  unsure: "You decide",
};

const PLACEHOLDERS = {
  gap: "Fill the gap",
  explain: "Explain it in your own words",
  list: "Name them all, with commas between",
  true_false: "What is right instead?",
};
const JUDGEMENTS = { t: "True", f: "False" };
const CORRECTED = "False: ";

/**
 * `labelledBy` is the id of the question's text. Enter in the box calls `onEnter`. With `hasKeys`,
 * a choice's letter picks it. With a `draftKey`, what is typed is kept until that draft is dropped.
 */
export function answerField(prompt, { given = "", draftKey, ...options }) {
  const draft = draftKey && draftOf(draftKey);
  const field = (isCode(prompt.type) ? codeField : wordsField)(prompt, { given: draft ?? given, ...options });
  if (draftKey) keepDraft(draftKey, field.node, field.asTyped);
  return field;
}

function wordsField({ id, type, choices, instruction }, { given, labelledBy, onEnter, hasKeys = false }) {
  const isStatement = type === "true_false";
  const [picked, typed] = isStatement && given.startsWith(CORRECTED) ? ["False", given.slice(CORRECTED.length)] : [given, ""];
  const offered = Object.entries(isStatement ? JUDGEMENTS : choices);
  const radios = offered.map(([label, value]) => {
    const radio = element("input", { type: "radio", name: `choice-${id}`, value, checked: value === picked });
    if (hasKeys) radio.ariaKeyShortcuts = radio.dataset.key = label.toUpperCase();
    return radio;
  });
  const labels = offered.map(([label, text], index) =>
    element("label", { className: "choice" }, radios[index], element("span", { className: "label", ariaHidden: "true" }, label), rich(text)));
  const box = element("textarea", {
    value: radios.length ? typed : given,
    placeholder: PLACEHOLDERS[type] ?? "Type your answer",
    ariaLabel: isStatement ? PLACEHOLDERS.true_false : "Your answer",
    "aria-describedby": labelledBy,
    rows: 1,
    maxLength: 1900,
    dir: "auto",
    spellcheck: false, // its suggestions could give the answer, and some browsers send the text away
    autocomplete: "off",
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (!box.readOnly && !event.repeat) onEnter();
    },
  });
  const group = element("div", { className: "answer", role: "radiogroup", "aria-labelledby": labelledBy }, labels);
  const told = instruction && element("p", { id: `instruction-${id}`, className: "muted small" }, instruction);
  if (told) group.setAttribute("aria-describedby", told.id);
  const chosen = () => radios.find((radio) => radio.checked);
  const showBox = () => (box.hidden = radios.length > 0 && !(isStatement && chosen()?.value === "False"));
  group.onchange = () => showBox() || box.focus();
  showBox();
  const answerWith = (text) => (isStatement && chosen()?.value === "False" && text ? CORRECTED + text : (chosen()?.value ?? text));

  return {
    node: element("div", { className: "answer" }, told, radios.length > 0 && group, box),
    focus: () => (box.hidden ? (chosen() ?? radios[0]) : box).focus(),
    select: () => box.select(),
    value: () => answerWith(box.value.trim()),
    asTyped: () => answerWith(box.value),
    /** Given the key, the right choice is pointed out. */
    lock(key) {
      box.readOnly = true;
      if (told && key) told.hidden = true;
      radios.forEach((radio, index) => {
        radio.disabled = true;
        const isRight = radio.value === (isStatement ? key?.split(":")[0] : key);
        if (isRight) labels[index].append(element("span", { className: "badge" }, "Right answer"));
        if (key && (isRight || radio.checked)) labels[index].classList.add(isRight ? "good" : "bad");
      });
    },
  };
}
