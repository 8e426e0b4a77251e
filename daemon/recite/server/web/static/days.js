// The calendar of reviews done, and the forecast of those to come.

import { asTable, svg } from "./drawing.js";
import { counted, element } from "./page.js";
import { dateOf, dayName, percent } from "./wording.js";

const CELL = 15;
const SHADES = 4;
const MARGIN = { left: 30, top: 17 };
const HEIGHT = MARGIN.top + 7 * CELL;
const AXIS = 17;

export const total = (days, name) => days.reduce((sum, each) => sum + each[name], 0);

const weekday = ({ day }) => (dateOf(day).getDay() + 6) % 7;
const label = (x, y, text, anchor = "start") => svg("text", { x, y, "text-anchor": anchor }, text);
const chart = (width, said, ...shapes) => [
  svg("svg", { class: "chart", width, height: HEIGHT, role: "img", "aria-label": said }, shapes),
  element("p", { className: "muted small", ariaHidden: true }, said),
];

/** A column for each week, as many as fit, and a darker square for a busier day. */
export function calendar(history, width) {
  const weeks = Math.floor((width - MARGIN.left) / CELL);
  const days = history.slice(-(7 * (weeks - 1) + weekday(history.at(-1)) + 1));
  const most = Math.max(1, ...days.map(({ reviews }) => reviews));
  const x = (index) => MARGIN.left + CELL * Math.floor((index + weekday(days[0])) / 7);
  const y = (each) => MARGIN.top + CELL * weekday(each);
  const square = (each, index) =>
    svg(
      "rect",
      { class: `shade-${Math.ceil((SHADES * each.reviews) / most)}`, x: x(index), y: y(each), width: CELL - 3, height: CELL - 3, rx: 3 },
      svg("title", {}, `${dayName(each.day)}: ${counted(each.reviews, "review")}`),
    );
  const month = ({ day }, index) =>
    day.endsWith("-01") && x(index) < width - 2 * CELL && label(x(index), 10, dayName(day, { month: "short" }));
  const row = (each) => weekday(each) % 2 === 0 && label(0, y(each) + 10, dayName(each.day, { weekday: "short" }));
  const studied = days.filter(({ reviews }) => reviews);
  const said = studied.length
    ? `${counted(total(days, "reviews"), "review")} on ${counted(studied.length, "day")} in ${weeks} weeks.`
    : `No reviews in the last ${weeks} weeks.`;
  const rows = studied.toReversed().map(({ day, reviews, recalled }) => [dayName(day), String(reviews), percent(recalled / reviews)]);
  return [
    chart(width, said, days.map(month), days.slice(0, 7).map(row), days.map(square)),
    rows.length > 0 && asTable("Past days as a table", ["Day", "Reviews", "Right"], rows),
  ];
}

/** A bar for each day, and a flag on the day of an exam. */
export function forecast(days, width) {
  const most = Math.max(...days.map(({ due }) => due));
  const [step, floor] = [(width - MARGIN.left) / days.length, HEIGHT - AXIS];
  const x = (index) => MARGIN.left + step * index;
  const line = (y, text) => [svg("line", { x1: MARGIN.left, x2: width, y1: y, y2: y }), label(MARGIN.left - 6, y + 4, text, "end")];
  function bar({ day, due }, index) {
    const height = due && Math.max(2, ((floor - MARGIN.top) * due) / most);
    const title = svg("title", {}, `${dayName(day)}: ${counted(due, "review")}`);
    return svg("rect", { class: index ? "shade-3" : "shade-4", x: x(index) + 1, y: floor - height, width: step - 2, height, rx: 2 }, title);
  }
  function flag({ exams }, index) {
    const middle = x(index + 0.5);
    const pole = svg("line", { x1: middle, x2: middle, y1: 1, y2: floor });
    const isFirst = days.findIndex((each) => each.exams.length) === index;
    const name = isFirst && (index < 3 ? label(middle + 4, 10, "Exam") : label(middle - 4, 10, "Exam", "end"));
    return exams.length > 0 && svg("g", { class: "flag" }, svg("title", {}, `Exam: ${exams.join(", ")}`), pole, name);
  }
  const tick = ({ day }, index) =>
    index % 7 === 0 && index < days.length - 4 && label(x(index), HEIGHT - 2, index ? dayName(day, { day: "numeric", month: "short", year: undefined }) : "Today");
  const said = most
    ? `${counted(total(days.slice(0, 7), "due"), "review")} within a week, ${total(days, "due").toLocaleString()} in ${days.length} days, counting only each question’s next.`
    : `No reviews are scheduled in the next ${days.length} days.`;
  const rows = days
    .filter(({ due, exams }) => due || exams.length)
    .map(({ day, due, exams }) => [dayName(day) + exams.map((each) => `, ${each} exam`).join(""), String(due)]);
  return [
    chart(width, said, most > 0 && line(MARGIN.top, String(most)), line(floor, "0"), days.map(bar), days.map(flag), days.map(tick)),
    rows.length > 0 && asTable("Coming days as a table", ["Day", "Due"], rows),
  ];
}
