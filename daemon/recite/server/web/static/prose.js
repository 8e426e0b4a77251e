// A note's blocks as nodes: headings, paragraphs, items, tables, code, formulas and figures.

import { address, element, picture } from "./page.js";
import { maths, nodesOf } from "./text.js";
import { fileOf } from "./wording.js";

const TAGS = { strong: "strong", emphasis: "em", code: "code" };
const DEEPEST_INDENT = 5;

/** Each sentence becomes a `.sentence`, whose clean text is in its `data-text`. */
export function proseOf(blocks, folder) {
  const nodes = [];
  let heading = 1;
  for (const group of runsOf(blocks, (one, other) => one.kind === "row" && other.kind === "row")) {
    const [block] = group;
    // A note may skip a level of heading, which a screen reader would take for a missing one.
    if (block.kind === "heading") heading = Math.min(block.depth + 1, heading + 1, 6);
    const node = block.kind === "row" ? table(group) : DRAWN[block.kind](block, { folder, heading });
    node.dataset.page = block.page ?? "";
    nodes.push(node);
  }
  return nodes;
}

/** The items in order, with each run of neighbours that belong together in an array. */
export function runsOf(items, belongTogether) {
  const runs = [];
  for (const item of items) {
    if (runs.length && belongTogether(runs.at(-1).at(-1), item)) runs.at(-1).push(item);
    else runs.push([item]);
  }
  return runs;
}

export const textOf = ({ runs }) => runs.map((run) => run.text).join("");

const DRAWN = {
  heading: ({ sentences: [title] }, { heading }) =>
    element(`h${heading}`, { dir: "auto", "data-heading": textOf(title) }, nodesOf(textOf(title))),
  paragraph: ({ sentences }) => element("p", { dir: "auto" }, spaced(sentences)),
  item({ sentences, depth, number }) {
    const bullet = element("span", { className: "bullet" }, number ?? "•");
    const node = element("p", { className: "item", dir: "auto" }, bullet, element("span", {}, spaced(sentences)));
    node.style.setProperty("--depth", Math.min(depth, DEEPEST_INDENT) - 1);
    return node;
  },
  code: ({ sentences }) => element("pre", {}, sentences.map((each) => sentence(each, textOf(each)))),
  maths({ sentences }) {
    const tex = sentences.map(textOf).join("");
    const whole = { runs: [{ text: tex }], line: sentences[0].line, is_cited: sentences.some((each) => each.is_cited) };
    const bare = tex.match(/(?:\$\$|\\\[)([^]+?)(?:\$\$|(?<!\\)\\\])/)?.[1] ?? tex;
    return element("div", { className: "formula" }, sentence(whole, maths(bare, true)));
  },
  figure({ figure: { path, description, is_remote: isRemote } }, { folder }) {
    const why = isRemote ? "A picture on the web, which Recite does not load" : "A picture that is not in your notes folder";
    if (!path) return element("p", { className: "absent" }, why, description && `: ${description}`);
    const alt = description || `The picture ${fileOf(path)}`;
    return element("p", { className: "picture" }, picture(address("source/figure", { folder, path }), alt));
  },
};

const spaced = (sentences) => sentences.map((each) => [sentence(each, each.runs.map(styled)), " "]);

function sentence(shown, content, tag = shown.is_cited ? "mark" : "span") {
  const properties = { className: "sentence", "data-text": textOf(shown), "data-line": shown.line ?? "" };
  return element(tag, properties, content);
}

function styled({ text, styles }) {
  let content = styles.includes("code") ? text : nodesOf(text);
  if (styles.includes("maths")) content = maths(text.replace(/^\$+|\$+$/g, ""));
  return styles.filter((style) => TAGS[style]).reduce((inner, style) => element(TAGS[style], {}, inner), content);
}

/** A row's empty cells are not sent, so cells are lined up by the names of their columns. */
function table(blocks) {
  const rows = blocks.flatMap((block) => block.sentences).map((shown) => ({ shown, cells: cellsOf(shown) }));
  const fullestFirst = rows.toSorted((one, other) => other.cells.size - one.cells.size);
  const columns = [...new Set(fullestFirst.flatMap(({ cells }) => [...cells.keys()]))];
  const names = columns.map((column) => column.slice(column.indexOf(" ") + 1));
  const header = names.map((name) => element(name ? "th" : "td", {}, nodesOf(name)));
  const body = rows.map(({ shown, cells }) => {
    const cell = (text) => (shown.is_cited && text ? element("mark", {}, nodesOf(text)) : nodesOf(text));
    return sentence(shown, columns.map((column) => element("td", {}, cell(cells.get(column) ?? ""))), "tr");
  });
  const head = names.some(Boolean) && element("thead", {}, element("tr", {}, header));
  return element("div", { className: "table" }, element("table", { dir: "auto" }, head, element("tbody", {}, body)));
}

/** By "0 Name", where the number tells apart columns of the same name, or of none. */
function cellsOf({ runs }) {
  const cells = new Map();
  let name = "";
  for (const { text, styles } of runs) {
    if (styles.includes("column")) name = text;
    if (!styles.includes("cell")) continue;
    let count = 0;
    while (cells.has(`${count} ${name}`)) count += 1;
    cells.set(`${count} ${name}`, text);
    name = "";
  }
  return cells;
}
