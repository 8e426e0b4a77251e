// Quitting Recite from the window, for a desktop whose tray icon has no menu.

import { $, api, dialog, element, message } from "./page.js";

const RESTART = "To start it again, run `recite start`.";

export async function quit() {
  const content = element("p", {}, message(`No quizzes are offered while it is stopped. ${RESTART}`));
  if (!(await dialog({ title: "Quit Recite?", content, confirm: "Quit", submit: () => api("quit", {}) }))) return;
  const notice = element("section", { className: "card" }, element("h1", {}, "Recite has quit"), element("p", {}, message(`You can close this window. ${RESTART}`)));
  document.querySelector(".masthead nav").hidden = $("main").hidden = true;
  $("main").after(element("main", {}, notice));
}
