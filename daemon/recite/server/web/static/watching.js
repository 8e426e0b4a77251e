// Keeping a page up to date without disturbing whoever is reading it.

import { $, element, showFault } from "./page.js";
import { percent } from "./wording.js";

/**
 * Run `refresh` now, and again `delay()` ms after each time, while the page can be seen.
 * Returns a function that runs it without waiting for that.
 */
export function poll(refresh, delay) {
  let timer, failure;
  async function run() {
    try {
      if (document.hidden) return;
      await refresh();
      // An error that something else has shown since must stay.
      if ($("error").textContent === failure) $("error").hidden = true;
      failure = null;
    } catch (error) {
      if (!failure) showError(error);
      failure ??= $("error").textContent;
    } finally {
      clearTimeout(timer);
      timer = setTimeout(run, delay());
    }
  }
  document.addEventListener("visibilitychange", run);
  run();
  return run;
}

export function showError(error) {
  showFault($("error"), error);
}

/** Drawing again loses the focus and the selection, so do it only for different data. */
export function whenChanged(draw) {
  let drawn;
  return (...data) => {
    const now = JSON.stringify(data);
    if (now === drawn) return;
    drawn = now;
    draw(...data);
  };
}

/** A labelled progress bar. Without a total, it only shows that something is going on. */
export const activity = ({ label, done, total }, amount = total ? percent(done / total) : "") =>
  element(
    "label",
    { className: "activity" },
    element("span", { className: "eyebrow" }, element("span", {}, label), element("span", { className: "amount" }, amount)),
    element("progress", total ? { max: total, value: done } : {}),
  );
