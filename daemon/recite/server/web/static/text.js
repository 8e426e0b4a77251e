// A string from a note, a model or a student, as nodes. Only maths and code are picked out.

import { element } from "./page.js";

const KATEX = "/static/vendor/katex";
// Without `trust`, no formula can make a link, load a picture or set an attribute.
const TYPESETTING = { trust: false, strict: "ignore", maxSize: 20, maxExpand: 500 };
const ONLY_DISPLAYED = /\\begin\{(align|alignat|equation|gather|split)\*?\}|\\tag\b/;
const BLANK_IN_TEX = String.raw`\boxed{\;?\;}`;

const SPECIAL = new RegExp(
  [
    /\n*(?<fence>`{3,})[^\n`]*\n(?<block>[^]+?)\n?\k<fence>\n*/,
    /(?<ticks>`+)(?<code>[^`][^]*?)\k<ticks>(?!`)/,
    /\$\$(?<display>[^]+?)\$\$/,
    /\\\[(?<bracketed>[^]+?)\\\]/,
    /\\\((?<parenthesised>[^]+?)\\\)/,
    // Pandoc's rule, by which "$5 and $10" is two prices: no space inside, and no digit after.
    /(?<![\\$])\$(?<inline>[^\s$`](?:[^$`\n]*[^\s$`\\])?)\$(?!\d)/,
    /(?<blank>_{5,})/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);

// The built-in writer puts a question's headings before it, with a dash.
const HEADINGS = /^[^\n$`\\_?]+ — (?=\p{Lu}[^—]*$)/u;

/** An element that holds the text, in the direction of the text's own script. */
export const rich = (text, tag = "span", properties = {}) =>
  element(tag, { dir: "auto", ...properties }, nodesOf(text));

export function nodesOf(text) {
  const nodes = [];
  let from = 0;
  for (const found of text.matchAll(SPECIAL)) {
    nodes.push(text.slice(from, found.index), special(found.groups));
    from = found.index + found[0].length;
  }
  return [...nodes, text.slice(from)];
}

/** As `rich`, with any headings that open the question set back from it. */
export function richQuestion(text, tag = "span", properties = {}) {
  const [headings] = text.match(HEADINGS) ?? [""];
  const opening = headings && element("span", { className: "headings" }, headings);
  return element(tag, { dir: "auto", ...properties }, opening, nodesOf(text.slice(headings.length)));
}

function special({ block, code, display, bracketed, parenthesised, inline, blank }) {
  if (block) return element("code", { className: "block" }, block);
  if (code) return element("code", {}, code);
  if (blank) return element("span", { className: "blank", role: "img", ariaLabel: "blank" }, blank);
  return maths(display ?? bracketed ?? parenthesised ?? inline, Boolean(display ?? bracketed));
}

/** It shows its TeX until KaTeX has loaded, and for good if KaTeX cannot read it. */
export function maths(tex, isDisplayed = false) {
  const displayMode = isDisplayed || ONLY_DISPLAYED.test(tex);
  const node = element("span", { className: displayMode ? "maths display" : "maths" }, element("code", {}, tex));
  katex().then(({ __renderToDomTree: treeOf }) => {
    try {
      const tree = treeOf(tex.replace(/_{5,}/g, BLANK_IN_TEX), { ...TYPESETTING, displayMode });
      styleByScript(tree);
      node.replaceChildren(tree.toNode());
    } catch {
      node.title = "This formula could not be typeset.";
    }
  });
  return node;
}

/** KaTeX sizes arrows and tall brackets by `style` attributes, which the page's policy forbids. */
function styleByScript(part) {
  const style = part.attributes?.style;
  if (style) {
    const toNode = part.toNode.bind(part);
    delete part.attributes.style;
    part.toNode = () => Object.assign(toNode(), { style });
  }
  part.children?.forEach(styleByScript);
}

let loading;

/** Most pages have no maths, so KaTeX is loaded by the first formula. */
function katex() {
  const load = (tag, properties) =>
    new Promise((onload) => document.head.append(element(tag, { ...properties, onload })));
  loading ??= Promise.all([
    load("script", { src: `${KATEX}/katex.min.js` }).then(() => load("script", { src: `${KATEX}/mhchem.min.js` })),
    load("link", { rel: "stylesheet", href: `${KATEX}/katex.min.css` }),
  ]).then(() => globalThis.katex);
  return loading;
}

/** Resolves when every formula made so far has its final size. */
export const typeset = () => Promise.resolve(loading).then(() => document.fonts.ready);
