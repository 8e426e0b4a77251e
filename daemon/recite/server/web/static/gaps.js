// The gap that a selection suggests. It blanks whole words, wherever the selection began and ended.

const BLANK = "_____";
const LONGEST_GAP_WORDS = 6;
// The browser knows where words end in scripts that have no spaces, such as Chinese and Thai.
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
// What is written as one with a word, though Unicode counts it apart: "well-known", "-5", "50%", "m²", "C#".
const JOINED_BEFORE = /(?:[\p{L}\p{M}\p{N}][-‐‑]|(?<![\p{L}\p{N}])[-−+]|\p{Sc})$/u;
const JOINED_AFTER = /^(?:[-‐‑][\p{L}\p{N}]|\s?[%‰]|\s?°[CF]?|[\p{No}⁺⁻]|[+#]+(?![\p{L}\p{N}]))/u;

/** A few `words` out of a sentence are most likely what the student wants to be asked for. `before` is the text ahead of them. */
export function gapFor(quote, words, before) {
  const places = placesOf(words, quote);
  const at = places[placesOf(words, before).length] ?? places[0];
  const segments = [...WORDS.segment(quote)].filter((each) => each.isWordLike);
  const span = at !== undefined && wholeWords(quote, segments, at, at + words.length);
  if (!span) return {};
  const answer = quote.slice(...span);
  const count = segments.filter(({ index }) => span[0] <= index && index < span[1]).length;
  if (count > LONGEST_GAP_WORDS || 2 * count > segments.length) return {};
  const question = quote.slice(0, span[0]) + BLANK + quote.slice(span[1]);
  return shows(question.toLowerCase(), answer.toLowerCase()) ? { answer } : { question, answer };
}

/** A gap is no question if its answer stands in the sentence a second time. */
const shows = (text, answer) =>
  placesOf(answer, text).some((at) => !/[\p{LC}\p{N}]/u.test(text.charAt(at - 1) + text.charAt(at + answer.length)));

function placesOf(part, text) {
  const places = [];
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + part.length)) places.push(at);
  return places;
}

/** From the start of the first word that the span touches to the end of the last, or nothing if it touches none. */
function wholeWords(text, segments, from, to) {
  const endOf = ({ index, segment }) => index + segment.length;
  const touched = segments.filter((each) => each.index < to && from < endOf(each));
  if (!touched.length) return undefined;
  const [start, end] = [touched[0].index, endOf(touched.at(-1))];
  const wider = [start - (text.slice(0, start).match(JOINED_BEFORE)?.[0].length ?? 0), end + (text.slice(end).match(JOINED_AFTER)?.[0].length ?? 0)];
  const [first, last] = [Math.min(from, wider[0]), Math.max(to, wider[1])];
  const reachesMore = segments.filter((each) => each.index < last && first < endOf(each)).length > touched.length;
  return reachesMore ? wholeWords(text, segments, first, last) : balanced(text, ...wider);
}

/** A bracket that is opened or closed within the gap is blanked with its other half. */
function balanced(text, start, end) {
  const inside = text.slice(start, end);
  const open = inside.split("(").length - inside.split(")").length;
  return [start - (open < 0 && text[start - 1] === "("), end + (open > 0 && text[end] === ")")];
}
