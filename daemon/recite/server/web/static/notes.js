// The notes: how well each is covered, which were skipped, and where they disagree.

import { offerContradictions } from "./contradictions.js";
import { $, action, address, api, counted, element, fill, link, message, toast } from "./page.js";
import { pagedList, subjectOptions } from "./paging.js";
import { noteAddress } from "./source.js";
import { isSameSubject } from "./subjects.js";
import { dotted, fileOf } from "./wording.js";
import { writeMore } from "./writing.js";

const FILES_NAMED = 3;

let reload;

function draw({ total, notes }) {
  $("tally").textContent = total ? counted(total, "note") : "No notes to show.";
  fill($("notes"), notes.map(row));
}

function row(note, index) {
  const { folder, path, subject, archived, search_only: isSearchOnly, by_its_folder: isByFolder } = note;
  const name = fileOf(path);
  const within = path.split("/").slice(0, -1).filter((each) => !isSameSubject(each, subject)).join("/");
  const described = { "aria-describedby": `note-${index}` };
  // With its folder, or the "Lectures" of every week would be meant.
  const topic = (within ? path.split("/").slice(-2).join("/") : name).replace(/\.\w+$/, "").replaceAll("-", " ");
  const write = action(() => writeMore($("job"), { subject, topic }).then(reload));
  const box = element("input", { type: "checkbox", id: `search-only-${index}`, checked: isSearchOnly, disabled: isByFolder, ...described });
  box.onchange = action(() => setSearchOnly(note, box));
  return element(
    "li",
    { className: "note" },
    element(
      "div",
      {},
      element("a", { id: `note-${index}`, href: noteAddress({ folder, path }) }, element("bdi", {}, name)),
      element(
        "p",
        { className: "muted small" },
        dotted(element("bdi", {}, subject), within && element("bdi", {}, within), archived && "Archived", isByFolder && "Its whole folder is search only"),
      ),
    ),
    coverage(note),
    element(
      "div",
      { className: "moves" },
      element("button", { className: "quiet small", disabled: isSearchOnly || archived, onclick: write, ...described }, "Write more"),
      element("label", { className: "check muted small" }, box, "Search only"),
    ),
  );
}

function coverage({ folder, path, questions, asked, coverage: { sections, with_questions: covered } }) {
  const bank = link(address("/bank", { folder, path }), counted(questions, "question"));
  return element(
    "div",
    { className: "coverage muted small" },
    element("p", {}, sections ? `${covered} of ${counted(sections, "section")} covered` : "Nothing to ask about just now"),
    element("progress", { max: sections || 1, value: covered, ariaHidden: true }),
    element("p", {}, questions ? [bank, `, ${asked} asked`] : "No questions yet"),
  );
}

async function setSearchOnly({ folder, path }, box) {
  const enabled = box.checked;
  try {
    await api("scope/search-only", { path: `${folder}/${path}`, search_only: enabled });
  } finally {
    await reload();
    ($(box.id) ?? $("notes")).focus();
  }
  toast(enabled ? "It is searched, but not asked about." : "It is asked about again.");
}

async function showStatus() {
  const { notes, passages, folders, skipped, skipped_by_cause: groups, contradictions } = await api("status");
  offerContradictions(contradictions);
  $("overall").textContent = `${counted(notes, "note")} with ${counted(passages, "passage")}, in ${counted(folders.length, "folder")}`;
  const [summary, list] = $("skipped").children;
  $("skipped").hidden = !skipped.length;
  summary.textContent = `${counted(skipped.length, "file")} skipped, in whole or in part`;
  fill(list, groups.map(skippedGroup));
}

function skippedGroup({ reason, files }) {
  const name = ({ folder, path, reason: own }) =>
    element("p", {}, element("bdi", {}, path === "." ? folder : `${folder}/${path}`), own !== reason && element("span", { className: "muted small" }, " ", message(own)));
  const others = files.slice(FILES_NAMED);
  return element(
    "li",
    {},
    files.slice(0, FILES_NAMED).map(name),
    others.length > 0 && element("details", {}, element("summary", {}, `And ${others.length.toLocaleString()} more`), others.map(name)),
    element("p", { className: "muted small" }, message(reason)),
  );
}

async function showNotes() {
  $("subject").append(...(await subjectOptions()));
  reload = pagedList({ route: "library", form: $("filters"), list: $("notes"), pager: $("pager"), draw });
  await reload();
}

action(() => Promise.all([showStatus(), showNotes()]))();
