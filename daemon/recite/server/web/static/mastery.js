// The mastery map: a tile for each topic, sized by its questions and coloured by recall.

import { asTable, svg } from "./drawing.js";
import { counted, element } from "./page.js";
import { treemap } from "./treemap.js";
import { percent } from "./wording.js";

const LEVELS = { strong: "Strong", fair: "Fair", weak: "Weak", partly_tested: "Partly tested", untested: "Untested" };

const GAP = 4;
const AREA_EACH = 14_000;
const [LOWEST, HIGHEST] = [270, 900];
// Laid out as if it were narrower and then stretched, tiles come out wide, as names are.
const STRETCH = 1.7;
const ROOMY = { width: 150, height: 80 };
const [LINE, SMALL_LINE, PADDING, NARROWEST_NAMED] = [18, 15, 14, 52];
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function standing({ level, recall, tested, missed, questions }) {
  if (recall === null) return `Untested, ${counted(questions, "question")}`;
  const misses = missed ? `, with ${missed} missed last time` : "";
  return `${LEVELS[level]}: ${percent(recall)} recall on ${tested} of ${counted(questions, "question")}${misses}`;
}

/** The figure that accounts for its level. Recall is high just after a review, even a missed one. */
export function keyFigure({ level, recall, tested, missed, questions }) {
  if (level === "untested") return "Untested";
  if (level === "partly_tested") return `${tested} of ${questions} asked`;
  return level === "weak" && missed ? `${missed} of ${tested} missed` : `${percent(recall)} recall`;
}

export function masteryMap(topics, width, open) {
  const shown = topics.filter(({ questions }) => questions).sort((a, b) => b.questions - a.questions);
  const height = Math.round(Math.min(HIGHEST, Math.max(LOWEST, (shown.length * AREA_EACH) / width)));
  const boxes = treemap(shown.map(({ questions }) => questions), (width + GAP) / STRETCH, height + GAP);
  const tiles = shown.map((topic, index) => tile(topic, boxes[index], open));
  const label = "Mastery map. The arrow keys move between topics.";
  const map = svg("svg", { width, height, role: "group", "aria-label": label }, tiles);
  rove([...map.querySelectorAll("button")]);
  return map;
}

function tile(topic, box, open) {
  const { level, tested, questions } = topic;
  const [width, height] = [box.width * STRETCH, box.height].map((each) => Math.max(1, each - GAP));
  const said = `${topic.topic}. ${standing(topic)}`;
  const isSmall = width < ROOMY.width || height < ROOMY.height;
  const room = Math.floor((height - PADDING) / (isSmall ? SMALL_LINE : LINE));
  const lines = width < NARROWEST_NAMED ? 0 : Math.min(3, room - 1) || room;
  const name = element("span", { className: "name", dir: "auto", hidden: lines < 1 }, topic.topic);
  name.style.webkitLineClamp = lines;
  const button = element(
    "button",
    { className: `tile ${level} ${isSmall ? "tight" : ""}`, ariaLabel: said, title: said, onclick: () => open(topic) },
    name,
    element("span", { className: "figure", hidden: room < 2 || lines < 1 }, keyFigure(topic)),
  );
  button.style.setProperty("--tested", percent(tested / questions));
  return svg("foreignObject", { x: box.x * STRETCH, y: box.y, width, height }, button);
}

/** The map is one stop for Tab, however many topics it has. */
function rove(buttons) {
  buttons.forEach((button, index) => {
    button.tabIndex = index ? -1 : 0;
    button.onfocus = () => buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1));
    button.onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      buttons[index + STEPS[event.key]]?.focus();
    };
  });
}

export const legend = () => [
  Object.entries(LEVELS).map(([level, name]) => element("li", {}, element("span", { className: `swatch ${level}` }), name)),
  element("li", { className: "end" }, "Larger means more questions"),
];

export function topicTable(topics, open) {
  const bare = topics.filter(({ questions }) => !questions).length;
  const row = (each) => [
    element("button", { className: "link", dir: "auto", onclick: () => open(each) }, each.topic),
    LEVELS[each.level],
    each.recall === null ? "–" : percent(each.recall),
    `${each.tested} of ${each.questions}`,
  ];
  const summary = `${counted(topics.length, "topic")} as a table${bare ? `, with ${bare} not on the map for want of questions` : ""}`;
  return asTable(summary, ["Topic", "Level", "Recall", "Asked"], topics.map(row));
}
