// The mastery map: a tile for each topic, sized by its questions and coloured by recall.

import { asTable, svg } from "./drawing.js";
import { counted, element } from "./page.js";
import { treemap } from "./treemap.js";
import { percent } from "./wording.js";

export const LEVELS = { strong: "Strong", fair: "Fair", weak: "Weak", partly_tested: "Partly tested", untested: "Untested" };

const GAP = 4;
const AREA_EACH = 13_000;
const [LOWEST, HIGHEST] = [230, 760];
// Laid out as if it were narrower and then stretched, tiles come out wide, as names are.
const STRETCH = 1.7;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export const standing = ({ level, recall, tested, questions }) =>
  recall === null
    ? `Untested, ${counted(questions, "question")}`
    : `${LEVELS[level]}: ${percent(recall)} recall on ${tested} of ${counted(questions, "question")}`;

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
  const { level, recall, tested, questions } = topic;
  const [width, height] = [box.width * STRETCH, box.height].map((each) => Math.max(1, each - GAP));
  const said = `${topic.topic}. ${standing(topic)}`;
  const figure = { untested: "Untested", partly_tested: `${tested} of ${questions} asked` }[level] ?? percent(recall);
  const button = element(
    "button",
    { className: `tile ${level}`, ariaLabel: said, title: said, onclick: () => open(topic) },
    element("span", { className: "name", dir: "auto" }, topic.topic),
    element("span", { className: "figure" }, figure),
  );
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
  element("li", { className: "end" }, "Size: questions. Figure: recall now."),
];

export function topicTable(topics, open) {
  const bare = topics.filter(({ questions }) => !questions).length;
  const row = (each) => [
    element("button", { className: "link", dir: "auto", onclick: () => open(each) }, each.topic),
    each.recall === null ? "Untested" : percent(each.recall),
    `${each.tested} of ${each.questions}`,
  ];
  const summary = `${counted(topics.length, "topic")} as a table${bare ? `, with ${bare} not on the map for want of questions` : ""}`;
  return asTable(summary, ["Topic", "Recall", "Asked"], topics.map(row));
}
