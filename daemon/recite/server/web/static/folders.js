// Choosing a notes folder. A page cannot see the disk, so the daemon lists the folders.

import { action, address, announce, api, counted, dialog, element, fill } from "./page.js";

/** Resolves to whether a folder was chosen. Recite is then following it. */
export async function chooseFolder() {
  const { places, vaults } = await api("folders/suggestions");
  const path = element("input", { name: "path", ariaLabel: "Path", required: true, spellcheck: false, autocomplete: "off" });
  const trail = element("nav", { className: "trail", ariaLabel: "Enclosing folders" });
  const list = element("ul", { className: "subfolders", ariaLabel: "Folders inside", tabIndex: -1 });

  async function open(wanted) {
    const contents = await api(address("folders/contents", { path: wanted }));
    const here = contents.trail.at(-1);
    path.value = here.path;
    fill(trail, contents.trail.map((each) => opener(each, "quiet small")));
    fill(
      list,
      contents.folders.map((each) => element("li", {}, opener(each, "quiet"))),
      !contents.folders.length && element("li", { className: "empty" }, "No folders inside this one."),
      contents.left_out > 0 && element("li", { className: "empty" }, `And ${contents.left_out} more. Type the path to reach those.`),
    ).scrollTop = 0;
    announce(`${here.name}, with ${counted(contents.folders.length, "folder")}`);
  }

  const go = (wanted) => action(() => open(wanted()).then(() => list.focus()));
  const opener = (place, className) =>
    element("button", { type: "button", className, onclick: go(() => place.path) }, element("bdi", {}, place.name));

  await open("~");
  return dialog({
    title: "Choose your notes folder",
    confirm: "Use this folder",
    content: [
      element("div", { className: "path" }, path, element("button", { type: "button", onclick: go(() => path.value) }, "Look inside")),
      element("div", { className: "places" }, [...places, ...vaults].map((each) => opener(each, "small"))),
      element("div", { className: "browser" }, trail, list),
    ],
    judged: path,
    submit: follow,
  });
}

/** A home folder or a whole drive is followed only once the student has seen what is in it. */
async function follow({ path }) {
  const survey = await api(address("folders/survey", { path }));
  if (!survey) return api("folders", { path });
  const isConfirmed = await dialog({
    title: "Read all of this?",
    content: [
      element("p", {}, survey.warning),
      element(
        "ul",
        { className: "rows survey", ariaLabel: "What would be read", tabIndex: 0 },
        survey.places.map(surveyedPlace),
        !survey.places.length && element("li", { className: "empty" }, "There is no document in it yet."),
      ),
    ],
    cancel: "Choose another",
    confirm: "Read all of it",
    submit: () => api("folders", { path, confirmed: true }),
  });
  if (!isConfirmed) throw new Error("Nothing was read. Choose the folder inside it that has your notes.");
}

const surveyedPlace = ({ name, files, is_complete: isComplete, examples }) =>
  element(
    "li",
    {},
    element("bdi", {}, name || "At the top"),
    element("span", { className: "muted small" }, counted(files, "file"), !isComplete && " or more"),
    element("p", { className: "muted small" }, examples.join(", "), files > examples.length && ", …"),
  );

/** A followed folder or an imported course, with a way to remove it. */
export const folderRow = ({ name, path, present, imported }, onForgotten, isSample = false) =>
  element(
    "li",
    { className: "folder" },
    element(
      "div",
      {},
      element("bdi", {}, name),
      !present && [" ", element("span", { className: "badge bad" }, "Missing")],
      imported && [" ", element("span", { className: "badge" }, "Imported course")],
      element("p", { className: "muted small" }, isSample ? "The sample. Your own notes will take its place." : path),
    ),
    present && !imported && element("button", { className: "quiet small", ariaLabel: `Open ${name}`, onclick: action(() => api("folders/open", { name })) }, "Open"),
    element(
      "button",
      { className: "quiet small", ariaLabel: `Remove ${name}`, onclick: action(async () => (await (imported ? removeCourse : forget)(name, path)) && onForgotten()) },
      "Remove",
    ),
  );

const forget = (name, path) =>
  dialog({
    title: `Stop following ${name}?`,
    content: element("p", {}, "No file is touched. Its questions and history are kept, and return if you add it again."),
    confirm: "Stop following",
    submit: () => api("folders/forget", { path }),
  });

const removeCourse = (name, path) =>
  dialog({
    title: `Remove ${name}?`,
    content: element("p", {}, "Recite's copy of its notes is deleted. Its questions and history are kept, and return if you import it again."),
    confirm: "Remove the course",
    // It is shown under a longer name while one of the student's folders has its own.
    submit: () => api("courses/remove", { name: path.split(/[\\/]/).pop() }),
  });
