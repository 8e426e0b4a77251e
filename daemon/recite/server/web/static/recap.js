// The end of a quiz: how it went, what to look at again, and what is left.

import { codeBlock, isCode } from "./code.js";
import { $, counted, element, fill, message } from "./page.js";
import { citationView } from "./source.js";
import { rich, richQuestion } from "./text.js";
import { LONG_DAY, dateName } from "./wording.js";

/** `left` says how many questions of this session are `due`, and how many are `askable` at all. */
export function showRecap(summary, left, session) {
  const { answered, recalled, unmarked, missed } = summary;
  const marked = answered - unmarked;
  const [headline, lede] = answered ? result(summary, left, session) : nothingToAsk(summary, left, session);
  $("rest-headline").textContent = headline;
  fill($("rest-lede"), message(lede));
  Object.assign($("score"), { max: marked || 1, value: recalled, hidden: !marked });
  Object.assign($("more"), { textContent: left.due ? "Keep going" : "Practise ahead", hidden: !left.askable });
  $("more").classList.toggle("primary", left.due > 0);
  $("done").classList.toggle("primary", !left.due);
  fill($("slips"), missed.length > 0 && [element("h2", {}, "Worth another look"), missed.map(slip)]);
  $("rest").hidden = false;
  $(left.due ? "more" : "done").focus();
}

function result({ answered, recalled, unmarked, next_due: nextDue }, { due, cut_short: cutShort }, { kind }) {
  const lede = [
    unmarked && `${counted(unmarked, "answer")} not counted.`,
    kind === "cram" && "Cramming leaves your schedule as it was.",
    due ? `${counted(due, "more question")} ${kind === "due" ? "due" : "to go"}.` : (cutShort ?? "That is everything for now."),
    !due && !cutShort && kind === "due" && comesBack(nextDue),
  ];
  const headline = answered > unmarked ? `${recalled} of ${answered - unmarked} recalled` : "Quiz ended";
  return [headline, lede.filter(Boolean).join(" ")];
}

function nothingToAsk({ next_due: nextDue }, { due, askable, cut_short: cutShort }, { kind, subject, topic, note }) {
  if (cutShort) return ["Quiz ended", cutShort];
  if (due) return ["Quiz ended", `${counted(due, "question")} will be here when you are ready.`];
  if (askable) return ["Nothing is due", comesBack(nextDue)];
  if (kind === "weak") return ["No weak spots to work on", "What you miss, or begin to forget, gathers here."];
  if (subject || topic || note) return ["No questions on this yet", "Recite writes more as you study. You can also select text in a note and add your own."];
  return ["No questions yet", "The first will appear here as soon as it is ready."];
}

function comesBack(moment) {
  if (!moment) return "";
  const day = new Date(moment);
  return `The next review is ${day.toDateString() === new Date().toDateString() ? "later today" : `on ${dateName(day, LONG_DAY)}`}.`;
}

const slip = ({ type, question, answer, your_answer: yours, citation, confident, reread }) =>
  element(
    "article",
    { className: "card reviewed" },
    confident && element("span", { className: "badge bad" }, "You were sure"),
    richQuestion(question, "h3", { className: "question" }),
    isCode(type)
      ? element("div", {}, "The answer:", codeBlock(answer), yours && ["You wrote:", codeBlock(yours)])
      : element("p", {}, rich(answer, "strong"), yours && element("span", { className: "muted" }, " · you wrote “", rich(yours, "bdi"), "”")),
    reread && element("p", { className: "notice accent" }, reread),
    citationView(citation),
  );
