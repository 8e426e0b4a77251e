// Settings. The daemon describes every key, so this page knows none of them but the folders.

import { controlFor } from "./controls.js";
import { chooseFolder, folderRow } from "./folders.js";
import { TABLES, explained, keyLabel, tableLabel } from "./labels.js";
import { $, action, api, dialog, element, field, fill, message, showFault, toast } from "./page.js";
import { popupTest } from "./popups.js";
import { quit } from "./quitting.js";

// A refusal names the key as the file spells it.
const REFUSED_KEY = /^\w+\..+?(?= cannot be )/;

let settings;
let saving = Promise.resolve();
let rowsMade = 0;

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** One at a time, since each must name the version that the last one left. */
function send(key, value) {
  const sent = saving.then(async () => {
    settings = await api("settings", { version: settings.version, key, value });
    document.documentElement.dataset.theme = settings.tables.window.find(({ name }) => name === "theme").value;
  });
  saving = sent.catch(() => {});
  return sent;
}

// Made once, so that its question outlasts the reload that shows a new style.
const testRow = frame("Test", "If you do not see it, Recite changes to a style that is harder to miss.", (naming) =>
  element("div", { role: "group", ...naming }, popupTest({ onFallback: catchUp })),
);

async function load() {
  const [latest, { folders }, atLogin] = await Promise.all([api("settings"), api("status"), api("autostart")]);
  settings = latest;
  const opened = new Set([...document.querySelectorAll(".subject[open]")].map(({ dataset }) => dataset.name));
  const names = [...new Set([...Object.keys(TABLES), ...Object.keys(settings.tables)])];
  const rows = (name) => settings.tables[name].map((each) => (each.control === "folder" ? foldersRow(each, folders) : row([name], each)));
  const body = (name) => (name === "subjects" ? subjects(opened) : [rows(name), name === "notifications" && [testRow, loginRow(atLogin)]]);
  const section = (name) =>
    element("section", { id: name }, element("h2", {}, tableLabel(name)), element("div", { className: "card settings" }, body(name)));
  fill($("contents"), names.map((name) => element("a", { href: `#${name}` }, tableLabel(name))));
  const focused = document.activeElement;
  fill($("tables"), names.map(section)).disabled = Boolean(settings.problem);
  if (testRow.contains(focused)) focused.focus();
  fill($("places"), settings.places.map((value) => element("option", { value })));
  fill($("broken"), message(`${settings.problem} Until then, nothing can be changed here.`)).hidden = !settings.problem;
  fill($("file"), "These are kept in ", element("code", {}, settings.file), ", which you can edit too.");
}

/** Show the file as it is now, if it has changed behind the page's back. Resolves to whether so. */
async function catchUp() {
  await saving;
  const known = settings?.version;
  const isBehind = (await api("settings")).version !== known && known === settings?.version;
  if (isBehind) await load();
  return isBehind;
}

/** `control` is given the attributes that tie it to the label and the explanation. */
function frame(label, about, control, ...extras) {
  const id = `setting-${++rowsMade}`;
  return element(
    "div",
    { className: "setting" },
    element("div", {}, element("span", { id }, label), " ", extras, element("p", { id: `${id}-about`, className: "muted small" }, message(about))),
    control({ "aria-labelledby": id, "aria-describedby": `${id}-about` }),
  );
}

function row(table, setting) {
  const key = [...table, setting.name];
  const label = keyLabel(key);
  const fault = element("p", { className: "notice problem", role: "alert", hidden: true });
  let value = setting.value;

  function showOwnFault(error) {
    for (const control of node.querySelectorAll("input, select, textarea")) showFault(fault, error, control);
  }

  async function save(wanted) {
    try {
      await send(key, wanted);
    } catch (error) {
      const isStale = await catchUp().catch(() => false);
      error.message = error.message.replace(REFUSED_KEY, label);
      if (isStale) showFault($("error"), error);
      else showOwnFault(error);
      if (setting.control === "switch") node.querySelector("input").checked = value;
      return false;
    }
    value = wanted ?? setting.default;
    showOwnFault(null);
    $("error").hidden = true;
    reset.hidden = isSame(value, setting.default);
    toast(`Saved: ${label}`);
    return true;
  }

  async function restore() {
    if (!(await save(null))) return;
    const fresh = row(table, { ...setting, value, fault: null });
    node.replaceWith(fresh);
    fresh.querySelector("input:enabled, select, textarea").focus();
  }

  const reset = element("button", { className: "reset", ariaLabel: `Reset ${label}`, hidden: isSame(value, setting.default), onclick: restore }, "Reset");
  const node = frame(label, explained(setting.about), (naming) => controlFor(setting, naming, save), reset);
  node.append(fault);
  if (setting.fault) showOwnFault(new Error(setting.fault));
  return node;
}

function foldersRow({ about }, folders) {
  const reload = () => load().then(() => $("add-folder").focus());
  const add = element("button", { id: "add-folder", onclick: action(async () => (await chooseFolder()) && reload()) }, "Add a folder…");
  const list = element("ul", { className: "rows" }, folders.map((each) => folderRow(each, reload)));
  return frame("Folders", explained(about), (naming) => element("div", { className: "folders", role: "group", ...naming }, list, add));
}

function loginRow({ enabled }) {
  const save = (wanted) => action(() => api("autostart", { enabled: wanted }).then(() => toast("Saved: Start at login"), restore))();
  const restore = (error) => load().then(() => Promise.reject(error));
  const control = (naming) => controlFor({ control: "switch", value: enabled }, naming, save);
  return frame("Start at login", "Quizzes are offered only while Recite is running.", control);
}

const subjects = (opened) => [
  Object.entries(settings.subjects).map(([name, keys]) =>
    element(
      "details",
      { className: "subject", "data-name": name, open: opened.has(name) },
      element("summary", {}, element("bdi", {}, name)),
      keys.map((each) => row(["subjects", name], each)),
    ),
  ),
  frame("Subjects from deeper folders", "Each folder at the top of your notes is a subject. Any other folder can be made one too.", () =>
    element("button", { id: "add-subject", onclick: action(addSubject) }, "Add a subject…"),
  ),
];

async function addSubject() {
  const path = element("input", { name: "path", required: true, dir: "auto", autocomplete: "off" });
  path.setAttribute("list", "places");
  const content = [
    field("Folder", path, "Inside your notes folder, like Year2/Anatomy."),
    field("Name", element("input", { name: "subject", dir: "auto", maxLength: 100 }), "Leave it empty to name it after the folder."),
  ];
  const submit = (given) => api("scope/map", given);
  if (!(await dialog({ title: "Add a subject", content, confirm: "Add it", judged: path, submit }))) return;
  await load();
  $("add-subject").focus();
  toast("Saved: Subjects");
}

$("quit").onclick = action(quit);
addEventListener("focus", () => settings && catchUp().catch(() => {}));
action(() => load().then(() => $(location.hash.slice(1))?.scrollIntoView()))();
