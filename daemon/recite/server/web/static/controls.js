// A control for each kind of setting. It is given the setting, the attributes that name and
// describe it, and `save`, which resolves to whether the new value was taken.

import { element, fill } from "./page.js";
import { sentenceCase } from "./wording.js";

const LONG_TEXTS = new Set(["profile"]);
const CHOICE_NAMES = { auto: "Automatic", builtin: "Built in", openai: "OpenAI-compatible", writer: "As the writer", vscode: "VS Code", system: "As the system" };
const USUAL_HOURS = "22:00-08:00";

const choiceName = (choice) => CHOICE_NAMES[choice] ?? sentenceCase(choice);
const group = (className, naming, ...children) => element("div", { className, role: "group", ...naming }, children);

export function controlFor(setting, naming, save) {
  if (setting.is_list) return (setting.control === "choice" ? several : list)(setting, naming, save);
  return (CONTROLS[setting.control] ?? text)(setting, naming, save);
}

/** An input that saves when it changes, unless what is in it is only half typed. */
function input(properties, save, read = (node) => node.value) {
  const node = element("input", properties);
  node.onchange = () => (node.checkValidity() ? save(read(node)) : node.type === "date" || node.reportValidity());
  return node;
}

const CONTROLS = {
  switch: ({ value }, naming, save) =>
    input({ type: "checkbox", role: "switch", checked: value, ...naming }, save, (node) => node.checked),
  number: ({ value, default: usual }, naming, save) =>
    input({ type: "number", step: Number.isInteger(usual) ? "any" : 0.01, required: true, value, ...naming }, save, (node) => node.valueAsNumber),
  time: ({ value }, naming, save) => input({ type: "time", required: true, value, ...naming }, save),
  date: ({ value }, naming, save) => input({ type: "date", min: "1000-01-01", max: "9999-12-31", value, ...naming }, save),
  choice: ({ value, choices }, naming, save) =>
    element(
      "select",
      { onchange: ({ target }) => save(target.value), ...naming },
      choices.map((each) => element("option", { value: each, selected: each === value }, choiceName(each))),
    ),
  hours,
};

function text({ name, value }, naming, save) {
  if (!LONG_TEXTS.has(name)) return input({ value, spellcheck: false, ...naming }, save);
  return element("textarea", { value, dir: "auto", onchange: ({ target }) => save(target.value), ...naming });
}

function hours(setting, naming, save) {
  const [start, end] = (setting.value || setting.default || USUAL_HOURS).split("-");
  const changed = () => {
    from.disabled = to.disabled = !isOn.checked;
    return save(isOn.checked ? `${from.value}-${to.value}` : "");
  };
  const time = (ariaLabel, value) => input({ type: "time", required: true, disabled: !setting.value, ariaLabel, value }, changed);
  const [from, to] = [time("From", start), time("Until", end)];
  const isOn = input({ type: "checkbox", role: "switch", checked: Boolean(setting.value), ariaLabel: "On" }, changed);
  return group("hours", naming, from, "to", to, isOn);
}

function several({ value, choices }, naming, save) {
  const changed = () => save(boxes.filter(({ checked }) => checked).map((box) => box.value));
  const boxes = choices.map((each) => input({ type: "checkbox", value: each, checked: value.includes(each) }, changed));
  return group("several", naming, boxes.map((box) => element("label", { className: "check" }, box, choiceName(box.value))));
}

function list({ value, control }, naming, save) {
  let items = value;
  const chips = element("ul", { className: "chips" });
  const entry = element("input", { type: control === "time" ? "time" : "text", ariaLabel: "One more", required: true });
  if (control === "text") entry.setAttribute("list", "places");

  async function change(wanted) {
    if (!(await save(wanted))) return;
    [items, entry.value] = [wanted, ""];
    draw();
    entry.focus();
  }
  function chip(item) {
    const onclick = () => change(items.filter((each) => each !== item));
    return element("li", {}, element("bdi", {}, item), element("button", { className: "quiet small", ariaLabel: `Remove ${item}`, onclick }, "×"));
  }
  function onsubmit(event) {
    event.preventDefault();
    change([...new Set([...items, entry.value.trim()])]);
  }
  const draw = () => fill(chips, items.map(chip));

  return group("list", naming, draw(), element("form", { onsubmit }, entry, element("button", {}, "Add")));
}
