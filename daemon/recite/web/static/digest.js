// The digest's lists. One that is empty is left out.

import { $, address, counted, element, fill } from "./page.js";
import { citationView, noteAddress } from "./source.js";
import { rich } from "./text.js";
import { whenChanged } from "./watching.js";
import { dateOf, dayName, dotted, inDays, percent, sentenceCase } from "./wording.js";

const CARDS_SHOWN = 2;
const ROWS_SHOWN = 4;
const MOST_CHANGES = 50;
const DAY_MS = 86_400_000;

export const showDigest = whenChanged((digest) => {
  const isOfYesterday = Math.round((dateOf(digest.date) - dateOf(digest.since)) / DAY_MS) <= 1;
  const when = isOfYesterday ? "yesterday" : `since ${dayName(digest.since)}`;
  const allUncovered = digest.uncovered_count > digest.uncovered.length && link("/notes", "See every note’s coverage");
  fill(
    $("digest"),
    cards("You were sure, but wrong", digest.confident, miss),
    section("Exams", digest.exams, () => element("div", { className: "grid" }, digest.exams.map(exam))),
    cards("Your notes now say otherwise", digest.restated, restated),
    cards(`Missed ${when}`, digest.missed, miss),
    element(
      "div",
      { className: "grid lists" },
      rows("Weakest topics", digest.weakest, weak, link("/quiz?kind=weak", "Study weak areas")),
      rows("Not yet covered", digest.uncovered, uncovered, allUncovered),
      rows("Notes that changed", digest.changed.slice(0, MOST_CHANGES), change),
    ),
  );
});

const link = (href, ...label) => element("a", { href }, label);
const aside = (...words) => element("span", { className: "muted small" }, words);

const section = (title, items, body) =>
  items.length > 0 && element("section", {}, element("h2", {}, title), body());

/** The first few, and the rest behind "3 more". */
const abridged = (items, count, draw) => [
  draw(items.slice(0, count)),
  items.length > count &&
    element("details", {}, element("summary", { className: "muted small" }, `${items.length - count} more`), draw(items.slice(count))),
];

const cards = (title, items, card) =>
  section(title, items, () => abridged(items, CARDS_SHOWN, (some) => element("div", { className: "stack" }, some.map(card))));

function rows(title, items, row, last) {
  const list = (some) => element("ul", { className: "rows" }, some.map((each) => element("li", {}, row(each))));
  return section(title, items, () => [abridged(items, ROWS_SHOWN, list), last && element("p", { className: "small" }, last)]);
}

const exam = ({ subject, date, days_left: days, recall, per_day: load }) =>
  element(
    "a",
    { className: "card exam", href: address("/progress", { subject }) },
    element("span", { className: "eyebrow" }, element("bdi", {}, subject), dayName(date)),
    element("strong", {}, sentenceCase(inDays(days))),
    recall !== null && element("progress", { value: recall, ariaHidden: true }),
    aside(dotted(recall === null ? "Not yet tested" : `${percent(recall)} recall predicted`, days > 0 && `${counted(load, "question")} a day`)),
  );

const miss = ({ question, answer, your_answer: yours, citation }) =>
  lesson(question, citation, yours ? ["You wrote", yours] : null, ["Your notes say", answer]);

const restated = ({ question, old, new: now, citation }) =>
  lesson(question, citation, ["You learned", old], ["They now say", now]);

function lesson(question, citation, wrong, right) {
  const side = (tone, [label, text]) => element("div", { className: tone }, element("dt", {}, label), rich(text, "dd"));
  return element(
    "article",
    { className: "card lesson" },
    rich(question, "h3", { className: "question" }),
    element("dl", { className: "sides" }, wrong && side("bad", wrong), side("good", right)),
    citationView(citation),
  );
}

const weak = ({ subject, topic, recall }) => [
  link(address("/quiz", { subject, topic }), element("bdi", {}, topic)),
  aside(`${percent(recall)} recall`),
];

const noteLink = (note) => link(noteAddress(note), element("bdi", {}, note.path.split("/").pop()));

const uncovered = (note) => [noteLink(note), aside(note.questions ? `${note.questions} waiting` : "no questions")];

const change = (note) => [note.kind === "removed" ? element("bdi", {}, note.path) : noteLink(note), aside(note.kind)];
