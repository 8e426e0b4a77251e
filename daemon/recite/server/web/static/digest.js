// The digest's lists. One that is empty is left out.

import { keyView } from "./code.js";
import { keyFigure } from "./mastery.js";
import { $, address, counted, element, fill, link } from "./page.js";
import { readiness, sharesOf } from "./readiness.js";
import { citationView, noteAddress } from "./source.js";
import { rich, richQuestion } from "./text.js";
import { whenChanged } from "./watching.js";
import { dayName, fileOf, folderOf, inDays } from "./wording.js";

const ROWS_SHOWN = 4;
const MOST_CHANGES = 50;

export const showDigest = whenChanged((digest) => {
  const allUncovered = digest.uncovered_count > digest.uncovered.length && link("/notes", "See every note’s coverage");
  const noExam = digest.askable > 0 && element("p", { className: "muted small" }, "Is an exam coming? ", link("/progress", "Set its day"), ", and Recite plans for it.");
  fill($("exams"), digest.exams.length ? digest.exams.map(exam) : noExam);
  fill(
    $("digest"),
    lessons("You were sure, and wrong", digest.confident_mistakes, miss),
    lessons("Your notes now say otherwise", digest.restated, restated),
    lessons(`Missed ${digest.missed_when}`, digest.missed, miss),
    element(
      "div",
      { className: "grid lists" },
      rows("Recall from memory", digest.recall ? [digest.recall] : [], toRecall),
      rows("Weakest topics", digest.weakest, weak, link("/quiz?kind=weak", "Study weak spots")),
      rows("Notes not yet seen", digest.uncovered, uncovered, allUncovered),
      rows("Notes that changed", digest.changed.slice(0, MOST_CHANGES), change, digest.changed.length > MOST_CHANGES && `The latest ${MOST_CHANGES} of ${digest.changed.length}.`),
    ),
  );
});

const aside = (...words) => element("span", { className: "muted small" }, words);

const section = (title, items, body) =>
  items.length > 0 && element("section", {}, element("h2", {}, title), body());

/** The first few, and the rest behind "3 more", unless that line would hide only one. */
function abridged(items, draw) {
  const rest = items.slice(ROWS_SHOWN);
  if (rest.length < 2) return draw(items);
  return [draw(items.slice(0, ROWS_SHOWN)), element("details", {}, element("summary", { className: "muted small" }, `${rest.length} more`), draw(rest))];
}

/** Each stays closed until it is clicked, since its question is about to be asked again. */
function lessons(title, items, draw) {
  const all = items.map(draw);
  return section(title, items, () => element("div", { className: "card lessons" }, abridged(all, (some) => some)));
}

function rows(title, items, row, last) {
  const list = (some) => element("ul", { className: "rows" }, some.map((each) => element("li", {}, row(each))));
  return section(title, items, () => [abridged(items, list), last && element("p", { className: "small" }, last)]);
}

function exam(standing) {
  const { subject, date, days_left: days, questions, questions_per_day: load } = standing;
  return element(
    "a",
    { className: "card exam", href: address("/progress", { subject }) },
    element("span", { className: "eyebrow" }, element("bdi", {}, subject), element("span", { className: "amount" }, dayName(date))),
    element("strong", {}, `Exam ${inDays(days)}`),
    readiness(sharesOf([standing]), days ? "then, if you stop now" : "today"),
    questions ? days > 0 && aside(`The plan takes about ${counted(load, "question")} a day.`) : aside("It has no questions yet."),
  );
}

const miss = ({ type, question, answer, your_answer: yours, citation }) =>
  lesson(question, citation, yours ? ["You wrote", yours] : null, ["Your notes say", answer], type);

const restated = ({ question, old, new: now, citation }) =>
  lesson(question, citation, ["You learned", old], ["They now say", now]);

function lesson(question, citation, wrong, right, type = "") {
  const side = (tone, [label, text]) => element("div", { className: tone }, element("dt", {}, label), keyView(type, text, "dd"));
  const sides = element("dl", { className: "sides" }, wrong && side("bad", wrong), side("good", right));
  const node = element("details", { className: "lesson" }, richQuestion(question, "summary"), sides);
  node.addEventListener("toggle", () => node.append(citationView(citation)), { once: true });
  return node;
}

const weak = ({ subject, topic, ...mastery }) => [
  link(address("/quiz", { subject, topic }), element("bdi", {}, topic)),
  aside(keyFigure(mastery)),
];

const toRecall = ({ title, note, section, points }) => [
  placed(address("/recall", { note, section }), rich(title), fileOf(note)),
  aside(counted(points, "point")),
];

/** A link with its place under it, since many notes are called "Lectures", and many sections "Uses". */
const placed = (href, name, place) => link(href, name, element("small", { className: "muted", dir: "auto" }, place));

const noteLink = (note) => placed(noteAddress(note), element("bdi", {}, fileOf(note.path)), folderOf(note.path));

const uncovered = (note) => [noteLink(note), aside(note.questions ? `${note.questions} waiting` : "no questions")];

const change = (note) => [note.kind === "removed" ? element("bdi", {}, note.path) : noteLink(note), aside(note.kind)];
