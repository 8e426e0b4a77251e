// The mastery map: a tile for each topic, sized by its sections and coloured by how well it is known.

import { asTable, svg } from "./drawing.js";
import { counted, element } from "./page.js";
import { sharesInWords, sharesOf } from "./readiness.js";
import { treemap } from "./treemap.js";
import { percent } from "./wording.js";

const LEVELS = { strong: "Strong", fair: "Fair", weak: "Weak", partly_tested: "Partly tested", untested: "Untested", no_questions: "No questions" };
const levelOf = ({ level, questions }) => (questions ? level : "no_questions");

const GAP = 4;
const AREA_EACH = 14_000;
const [LOWEST, HIGHEST] = [270, 900];
// Laid out as if it were narrower and then stretched, tiles come out wide, as names are.
const STRETCH = 1.7;
const ROOMY = { width: 150, height: 80 };
const [LINE, SMALL_LINE, PADDING, NARROWEST_NAMED] = [18, 15, 14, 52];
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function standing(topic) {
  const { tested, missed, questions } = topic;
  if (!questions) return "No questions, so it counts as unknown.";
  const misses = missed ? `, ${missed} missed last time` : "";
  return `${LEVELS[topic.level]}: ${sharesInWords(sharesOf([topic]))}. ${tested} of ${counted(questions, "question")} asked${misses}.`;
}

/** The figure that accounts for its level. */
export function keyFigure(topic) {
  const { level, recall, tested, missed } = topic;
  if (!tested) return topic.questions ? "Untested" : "No questions";
  return level === "weak" && missed ? `${missed} of ${tested} missed` : `${percent(recall)} remembered`;
}

export function masteryMap(topics, width, open) {
  const shown = topics.filter(({ sections }) => sections).sort((a, b) => b.sections - a.sections);
  const height = Math.round(Math.min(HIGHEST, Math.max(LOWEST, (shown.length * AREA_EACH) / width)));
  const boxes = treemap(shown.map(({ sections }) => sections), (width + GAP) / STRETCH, height + GAP);
  const tiles = shown.map((topic, index) => tile(topic, boxes[index], open));
  const label = "Mastery map. The arrow keys move between topics.";
  const map = svg("svg", { width, height, role: "group", "aria-label": label }, tiles);
  rove([...map.querySelectorAll("button")]);
  return map;
}

function tile(topic, box, open) {
  const [width, height] = [box.width * STRETCH, box.height].map((each) => Math.max(1, each - GAP));
  const said = `${topic.topic}. ${standing(topic)}`;
  const isSmall = width < ROOMY.width || height < ROOMY.height;
  const room = Math.floor((height - PADDING) / (isSmall ? SMALL_LINE : LINE));
  const lines = width < NARROWEST_NAMED ? 0 : Math.min(3, room - 1) || room;
  const name = element("span", { className: "name", dir: "auto", hidden: lines < 1 }, topic.topic);
  name.style.webkitLineClamp = lines;
  const button = element(
    "button",
    { className: `tile ${levelOf(topic)} ${isSmall ? "tight" : ""}`, ariaLabel: said, title: said, onclick: () => open(topic) },
    name,
    element("span", { className: "figure", hidden: room < 2 || lines < 1 }, keyFigure(topic)),
  );
  button.style.setProperty("--tested", percent(sharesOf([topic]).seen));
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
  element("li", { className: "end" }, "Larger means more notes"),
];

export function topicTable(topics, open) {
  const row = (each) => [
    element("button", { className: "link", dir: "auto", onclick: () => open(each) }, each.topic),
    LEVELS[levelOf(each)],
    ...Object.values(sharesOf([each])).map((share) => (each.sections ? percent(share) : "–")),
  ];
  return asTable(`${counted(topics.length, "topic")} as a table`, ["Topic", "Level", "Covered", "Seen", "Remembered"], topics.map(row));
}
