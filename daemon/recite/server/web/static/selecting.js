// Choosing sentences in a note, with a pointer or the arrow keys. Both make the browser's selection.

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** The note is one stop for Tab, at `start`, and the arrow keys move that stop. */
export function selectByKeyboard(sentences, start) {
  let [anchor, current] = [0, 0];

  function moveTo(index, isExtending) {
    sentences[current].tabIndex = -1;
    current = Math.max(0, Math.min(index, sentences.length - 1));
    if (!isExtending) anchor = current;
    sentences[current].tabIndex = 0;
  }

  function select() {
    const [first, last] = [Math.min(anchor, current), Math.max(anchor, current)].map((at) => sentences[at]);
    getSelection().setBaseAndExtent(first, 0, last, last.childNodes.length);
  }

  sentences.forEach((sentence, index) => {
    sentence.tabIndex = -1;
    sentence.onfocus = () => {
      if (index !== current) moveTo(index, false);
      if (sentence.matches(":focus-visible")) select();
    };
    sentence.onkeydown = (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      moveTo(current + STEPS[event.key], event.shiftKey);
      sentences[current].focus();
      select();
    };
  });
  if (sentences.length) moveTo(sentences.indexOf(start), false);
}

/** The sentences that the selection reaches into, the selected `words`, and what stands `before` them in the first. */
export function selected(sentences) {
  const selection = getSelection();
  if (selection.isCollapsed) return { within: [], words: "", before: "" };
  const range = selection.getRangeAt(0);
  const within = sentences.filter((sentence) => range.intersectsNode(sentence) && overlap(range, sentence).trim());
  const words = within.map((sentence) => overlap(range, sentence)).join(" ").trim();
  const lead = new Range();
  if (within.length) lead.setStart(within[0], 0);
  lead.setEnd(range.startContainer, range.startOffset);
  return { within, words, before: lead.toString() };
}

function overlap(range, node) {
  const part = new Range();
  part.selectNodeContents(node);
  if (node.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (node.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  return part.toString();
}
