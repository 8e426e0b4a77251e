// The note reader, where selected text becomes a question of the student's own.

import { addQuestion } from "./authoring.js";
import { gapFor } from "./gaps.js";
import "./keys.js";
import { $, action, address, api, element, fill, message, parameters, toast } from "./page.js";
import { proseOf, runsOf } from "./prose.js";
import { selectByKeyboard, selected } from "./selecting.js";
import { isPdf, openInEditor, pageToggle, placeOf } from "./source.js";
import { typeset } from "./text.js";
import { fileOf, folderOf } from "./wording.js";

const MOST_SENTENCES = 12;

const { folder, path, line, page, heading, part, quote: cited } = parameters;
let sentences = [];

async function load() {
  if (!folder || !path) return location.replace("/notes");
  const name = fileOf(path);
  document.title = `${name} · Recite`;
  $("name").textContent = name.replace(/\.(md|markdown|txt)$/i, "");
  $("folder").textContent = folderOf(`${folder}/${path}`);
  $("quiz").href = address("/quiz", { note: `${folder}/${path}` });
  $("recall").href = address("/recall", { note: `${folder}/${path}` });

  const note = await api(address("source/note", { folder, path, line, page, heading, part, quote: cited }));
  const pages = runsOf(note.blocks, (one, other) => one.page === other.page);
  fill($("text"), pages.length ? pages.map(pageOf) : element("p", { className: "absent" }, "This note has no text."));
  fill($("omission"), message(note.omission ?? "")).hidden = !note.omission;
  offerParts(note);
  $("reading").hidden = $("tools").hidden = false;
  sentences = [...$("text").querySelectorAll(".sentence")];
  await goToPlace();
}

function pageOf(blocks) {
  const place = { folder, path, page: blocks[0].page };
  if (!place.page) return proseOf(blocks, folder);
  const isCited = blocks.some((block) => block.sentences.some((each) => each.is_cited));
  const [toggle, sheet] = isPdf(path) ? pageToggle({ ...place, quote: isCited ? cited : "" }, isCited) : [];
  // The picture arrives late and pushes the text down, so the passage is sought again. A scan has no box.
  const showPassage = () => $("text").querySelector(".box, mark").scrollIntoView({ block: "center" });
  if (isCited) sheet?.addEventListener("load", showPassage, { capture: true });
  const label = element("span", {}, placeOf(place));
  return [element("div", { className: "page-break", "data-page": place.page }, label, toggle), sheet, proseOf(blocks, folder)];
}

function offerParts({ part, parts }) {
  $("parts").hidden = parts < 2;
  $("part").textContent = `Part ${part} of ${parts}`;
  Object.assign($("earlier"), { href: address("/note", { folder, path, part: part - 1 }), hidden: part === 1 });
  Object.assign($("later"), { href: address("/note", { folder, path, part: part + 1 }), hidden: part === parts });
}

/** A line that begins no sentence, such as a heading's, leads to the next one that does. */
async function goToPlace() {
  const lineOf = (node) => Number(node.dataset.line);
  const isTop = (node) => (page ? Number(node.dataset.page) >= Number(page) : node.dataset.heading === heading);
  const marked = $("text").querySelector("mark")?.closest(".sentence");
  const top = !marked && (page || heading) && [...$("text").children].find(isTop);
  const isWanted = (each) => (line ? lineOf(each) >= Number(line) : top && top.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  const first = marked ?? sentences.find(isWanted);
  selectByKeyboard(sentences, first);
  if (!first) return;
  for (const each of sentences) each.classList.toggle("sought", lineOf(each) === Number(line));
  await typeset();
  first.focus({ preventScroll: true, focusVisible: false });
  (top || first).scrollIntoView({ block: top ? "start" : "center" });
}

async function add() {
  const { within, words, before } = selected(sentences);
  if (within.length > MOST_SENTENCES) {
    throw new Error("That is too much for one question. Select the sentence or short list that holds the answer.");
  }
  const quote = within.map((sentence) => sentence.dataset.text).join("\n");
  if (await addQuestion({ path, quote, ...gapFor(quote, words, before) })) toast("Question added to your bank.");
}

function open() {
  const [here] = selected(sentences).within;
  const given = here ? [here.dataset.line, here.closest("[data-page]").dataset.page] : [line, page];
  const [atLine, atPage] = given.map((each) => Number(each) || null);
  return openInEditor({ folder, path, line_start: atLine, page: atPage });
}

document.addEventListener("selectionchange", () => {
  if (!document.querySelector("dialog[open]")) $("add").disabled = !selected(sentences).within.length;
});
$("add").onclick = action(add);
$("open").onclick = action(open);
action(load)();
