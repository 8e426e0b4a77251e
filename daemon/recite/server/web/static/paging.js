// A long list that the daemon filters and hands over a page at a time.

import { action, address, api, element, fill, parameters } from "./page.js";

const TYPING_MS = 150;

export const options = (labels) =>
  Object.entries(labels).map(([value, label]) => element("option", { value }, label));

export const subjectOptions = async () =>
  (await api("subjects")).map((name) => element("option", { value: name }, name));

/**
 * Load `route` whenever a field of `form` changes, and have `draw` fill `list`. The fields are kept
 * in the page's address, so going back finds them as they were. Returns a function that reloads.
 */
export function pagedList({ route, form, list, pager, draw }) {
  let offset = 0;
  let turn = 0;
  let timer;

  async function load() {
    const filters = Object.fromEntries(new FormData(form));
    const mine = ++turn;
    history.replaceState(null, "", address(location.pathname, filters) + location.hash);
    const page = await api(address(route, { ...filters, offset }));
    if (mine !== turn) return; // a later search has overtaken this one
    if (offset && offset >= page.total) return turnTo(offset - page.page_size);
    draw(page);
    showPager(page);
  }

  function turnTo(start) {
    offset = Math.max(0, start);
    return load();
  }

  function showPager({ total, page_size: size }) {
    const step = (label, start) => {
      const onclick = action(() => turnTo(start).then(() => list.focus()));
      return element("button", { className: "small", disabled: start < 0 || start >= total, onclick }, label);
    };
    const [from, to, all] = [offset + 1, Math.min(total, offset + size), total].map((each) => each.toLocaleString());
    fill(pager, step("Previous", offset - size), `${from}–${to} of ${all}`, step("Next", offset + size)).hidden = total <= size;
  }

  for (const field of form.elements) field.value = parameters[field.name] ?? field.value;
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(action(() => turnTo(0)), TYPING_MS);
  };
  return load;
}
