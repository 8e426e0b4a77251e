// The first run: a folder, the wait while it is read, Ollama, a test pop-up, and starting at login.

import { chooseFolder, folderRow } from "./folders.js";
import { watchOllama } from "./ollama.js";
import { $, action, api, counted, element, fill } from "./page.js";
import { popupTest } from "./popups.js";
import { activity, whenChanged } from "./watching.js";
import { sentenceCase } from "./wording.js";

function tick(step, isDone) {
  $(step).classList.toggle("done", isDone);
  fill($(step).querySelector("h3 .visually-hidden"), isDone && " (done)");
}

/** Returns the function that shows a status in it. `refresh` fetches a new one. */
export function openSetup({ sample, vaults }, refresh) {
  function carryOn() {
    history.replaceState(null, "", "/?setup=1"); // or a reload would skip the other steps
    $("choose-folder").focus();
    return refresh();
  }
  const offer = (label, path) =>
    element("button", { onclick: action(() => api("folders", { path }).then(carryOn)) }, label);

  const showFolders = whenChanged((folders) => {
    const paths = folders.map(({ path }) => path);
    const hasOwn = paths.some((path) => path !== sample);
    tick("step-folder", hasOwn);
    fill($("followed"), folders.map((each) => folderRow(each, carryOn, each.path === sample)));
    $("choose-folder").textContent = hasOwn ? "Add another folder…" : "Choose a folder…";
    $("choose-folder").classList.toggle("primary", !folders.length);
    fill(
      $("suggested"),
      vaults.filter(({ path }) => !paths.includes(path)).map(({ name, path }) => offer(`Use the Obsidian vault “${name}”`, path)),
      !folders.length && offer("Try the sample notes", null),
    );
    $("finish").hidden = !hasOwn;
  });

  $("choose-folder").onclick = action(async () => (await chooseFolder()) && carryOn());
  fill($("popup-test"), popupTest({ onSeen: () => tick("step-popup", true) }));
  $("at-login").onchange = action(() => startAtLogin({ enabled: $("at-login").checked }));
  action(() => startAtLogin())();
  $("setup").hidden = false;
  watchOllama($("ollama"), (state) => tick("step-ollama", ["ready", "unwanted", "elsewhere"].includes(state)));
  return (status) => {
    showFolders(status.folders);
    showReading(status);
  };
}

function showReading({ folders, notes, questions, skipped, activities, models }) {
  const waiting = models.filter(({ state }) => state === "waiting");
  const isReady = !activities.length && models.every(({ state }) => state === "ready");
  tick("step-reading", notes > 0 && isReady);
  let found = `${counted(notes, "note")} read, and ${counted(questions, "question")} written so far.`;
  if (!folders.length) found = "This begins when you have chosen a folder.";
  else if (!notes && !activities.length) found = "No notes found yet. Recite reads Markdown, text, PDF, Word, PowerPoint and more.";
  $("found").textContent = skipped.length ? `${found} ${counted(skipped.length, "file")} skipped.` : found;
  fill(
    $("setup-activities"),
    activities.map((each) => activity(each)),
    waiting.map(({ purpose }) => activity({ label: sentenceCase(purpose), done: 0, total: 1 }, "Waiting")),
  );
}

async function startAtLogin(choice) {
  try {
    $("at-login").checked = (await api("autostart", choice)).enabled;
  } catch (error) {
    $("at-login").checked = choice?.enabled === false;
    throw error;
  } finally {
    tick("step-login", $("at-login").checked);
  }
}
