// A citation on show: its part of the note with the span marked, and ways to the rest.

import { action, address, api, element, fill, inWords, message, toast } from "./page.js";
import { proseOf, textOf } from "./prose.js";
import { rich, typeset } from "./text.js";
import { fileOf } from "./wording.js";

const PAGE_UNITS = { pptx: "slide", ipynb: "cell" };
// In any script, this fits the 64 KB that the server takes for a request and its referrer.
const LONGEST_QUOTE_IN_ADDRESS = 1500;

const suffixOf = (path) => path.split(".").pop().toLowerCase();

export const isPdf = (path) => suffixOf(path) === "pdf";

/** "line 12", "page 3", or nothing. */
export function placeOf({ path, page, line_start: start, line_end: end }) {
  if (start) return start === (end ?? start) ? `line ${start}` : `lines ${start}–${end}`;
  return page ? `${PAGE_UNITS[suffixOf(path)] ?? "page"} ${page}` : "";
}

/** The address of the note reader, at a citation. One without lines is found by its quote. */
export function noteAddress({ folder, path, line_start: line, page, heading, quote = "" }) {
  const opening = [...quote].slice(0, LONGEST_QUOTE_IN_ADDRESS).join("");
  return address("/note", { folder, path, line, page, heading: line || page ? null : heading?.split(" › ").pop(), quote: line ? null : opening });
}

/** "cells.md, line 12", as a link to the note reader. */
export function citationLink(citation) {
  const place = placeOf(citation);
  const name = element("bdi", {}, fileOf(citation.path));
  return element("a", { href: noteAddress(citation), title: `${citation.folder}/${citation.path}` }, name, place && `, ${place}`);
}

/**
 * A citation as a <figure class="source">, with the span in a <mark>. It is returned at once, and
 * fills itself in. `context` is how many blocks of the note to show on each side. With `showsPage`,
 * a PDF's page is drawn without being asked for. `editorKey` is a shortcut for opening the file.
 */
export function citationView(citation, { context = 0, showsPage = false, editorKey } = {}) {
  const quote = rich(citation.quote, "p", { className: "muted" });
  const prose = element("div", { className: "prose", tabIndex: 0, role: "group", ariaLabel: "From your notes" }, quote);
  const open = element("button", { type: "button", className: "quiet small", onclick: action(() => openInEditor(citation)) }, "Open in editor");
  if (editorKey) open.dataset.key = editorKey;
  const [toggle, sheet] = isPdf(citation.path) ? pageToggle(citation, showsPage) : [];
  const caption = element("figcaption", {}, citationLink(citation), element("span", { className: "tools" }, toggle, open));
  fillIn(prose, citation, context);
  return element("figure", { className: "source" }, caption, prose, sheet);
}

async function blocksRound({ folder, path, heading = null, line_start = null, line_end = null, page = null, quote }, context) {
  const citation = { folder, path, heading, line_start, line_end, page, quote };
  return (await api("source", { citation, context })).blocks;
}

/** A citation's own sentences, unmarked, in their blocks. */
export async function citedBlocks(citation) {
  const cited = ({ sentences }) => sentences.filter((each) => each.is_cited).map((each) => ({ ...each, is_cited: false }));
  const blocks = (await blocksRound(citation, 0)).map((block) => ({ ...block, sentences: cited(block) }));
  return blocks.filter((block) => block.sentences.length);
}

/** A citation's quote without its markup. */
export async function citedText(citation) {
  return (await citedBlocks(citation)).flatMap((block) => block.sentences.map(textOf)).join("\n") || citation.quote;
}

async function fillIn(prose, citation, context) {
  const remark = (text) => prose.append(element("p", { className: "absent" }, ...message(text)));
  prose.ariaBusy = "true";
  try {
    const blocks = await blocksRound(citation, context);
    if (!blocks.length) return remark("The note no longer says this.");
    fill(prose, proseOf(blocks, citation.folder));
    const recentre = () => centre(prose, prose.querySelector("mark"));
    prose.addEventListener("load", recentre, { capture: true }); // a picture above pushes it down
    typeset().then(recentre);
  } catch (error) {
    remark(inWords(error));
  } finally {
    prose.ariaBusy = "false";
  }
}

/** Scroll a frame, and not the page, until something in it is in the middle. */
function centre(frame, target) {
  if (!target) return;
  const [outer, inner] = [frame, target].map((node) => node.getBoundingClientRect());
  frame.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
}

/** A button, and the frame in which it shows a PDF's page. The page is drawn when first shown. */
export function pageToggle({ folder, path, page, quote = "" }, isShown = false) {
  const sheet = element("div", { className: "sheet", hidden: true, tabIndex: 0, role: "group", ariaLabel: `Page ${page} as printed` });
  const button = element("button", { type: "button", className: "quiet small", ariaExpanded: "false" }, "Show the page");
  function toggle() {
    sheet.hidden = !sheet.hidden;
    button.ariaExpanded = String(!sheet.hidden);
    button.textContent = sheet.hidden ? "Show the page" : "Hide the page";
    if (!sheet.hidden && !sheet.querySelector("img, progress")) drawPage(sheet, { folder, path, page, quote });
  }
  button.onclick = toggle;
  if (isShown) toggle();
  return [button, sheet];
}

async function drawPage(sheet, wanted) {
  fill(sheet, element("progress", { ariaLabel: "Drawing the page" }));
  try {
    const { image, boxes } = await api("source/page", wanted);
    const marks = boxes.map((box) => {
      const mark = element("span", { className: "box" });
      for (const [side, fraction] of Object.entries(box)) mark.style[side] = `${100 * fraction}%`;
      return mark;
    });
    const picture = element("img", { src: image, alt: `Page ${wanted.page} of ${wanted.path}`, onload: () => centre(sheet, marks[0]) });
    const remark = wanted.quote && !boxes.length && element("p", { className: "absent" }, "Recite could not find the words on this picture of the page.");
    fill(sheet, remark, element("div", {}, picture, marks));
  } catch (error) {
    fill(sheet, element("p", { className: "absent" }, message(inWords(error))));
  }
}

/** Open the file in the student's own program, and say where to look if it is not at the place. */
export async function openInEditor(citation) {
  const { folder, path, line_start: line, page, heading } = citation;
  const opened = await api("source/open", { folder, path, line, page, heading: heading?.split(" › ").pop() });
  const place = !opened.is_at_line && placeOf(citation);
  toast(`Opened in ${opened.program}.${place ? ` Look at ${place}.` : ""}`);
}
