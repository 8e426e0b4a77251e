"""Numbers as people write them: in words, with separators, as fractions and as powers of ten."""

import re
from dataclasses import dataclass

from recite.notes.text.vocabulary import NUMBER_WORDS


def _counted(names: str, start: int = 1, step: int = 1) -> dict[str, int]:
    return {name: start + place * step for place, name in enumerate(names.split())}


_ENGLISH = {name: int(digits) for name, digits in NUMBER_WORDS.items()} | _counted(
    "twenty thirty forty fifty sixty seventy eighty ninety", 20, 10
)
_SMALL = _ENGLISH | _counted("zwei drei vier fünf sechs sieben acht neun zehn elf zwölf", 2)
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3}
_SCALES |= {"million": 10**6, "billion": 10**9, "trillion": 10**12}
_ORDINALS = _counted(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
)
_ROMAN = _counted("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx")
_PARTS = {"half": 2, "quarter": 4} | {name: n for name, n in _ORDINALS.items() if n > 2}

_LARGE = "|".join(_SCALES)
_ANY = "|".join([*_SMALL, *_SCALES])
_SPELT = re.compile(
    rf"(?<!\d )\b(?:a (?={_LARGE}))?(?:(?:hundred|thousand) and (?=(?:{_ANY})\b)"
    rf"|(?:{_ANY})[ -](?=(?:{_ANY})\b)){{0,12}}(?:{_ANY})\b",
    re.IGNORECASE,
)
_REWRITES = [
    (r"(?<=\d) point (?=\d)", "."),
    (r"(?<=\d) and a half\b", ".5"),
    (r"(?<![\w-])(?:(?:a|1)[ -])?half\b(?![ -]li[fv]e)(?: an?\b)?", "1/2"),
    (r"\b(?:minus|negative) (?=\d)", "-"),
    (r"\b(?:plus|positive) (?=\d)", "+"),
    (r"(?<=\d) (?:in|out of) (?=\d{1,3}\b)", "/"),
]
_FRACTION = re.compile(rf"\b(a|\d+)[ -]({'|'.join(_PARTS)})s?\b", re.IGNORECASE)

NUMBER = rf"""(?:
    [-+]?10\^\(?[-+]?\d{{1,2}}\)?
  | [-+]?(?:\d{{1,3}}\ )?\d{{1,6}}\ ?/\ ?[1-9]\d{{0,5}}
  | [-+]?(?:\d{{1,3}}(?:[ ,.']\d{{3}}(?!\d)){{1,6}}(?:[.,]\d{{1,12}})?
          |\d{{1,24}}(?:[.,]\d{{1,24}})?|\.\d{{1,24}})
    (?:[eE][-+]?\d{{1,2}}|\ ?[x×*·]\ ?10\^\(?[-+]?\d{{1,2}}\)?|\ (?:{_LARGE})\b)?
)(?!\d)"""


@dataclass(frozen=True)
class Number:
    """A number as it was written: its value, and how precisely it was given."""

    value: float
    step: float = 0.0
    """What its last digit is worth, or 0 for a fraction, which is not rounded."""


def read(text: str, *, decimal_comma: bool) -> Number:
    """Text that matches `NUMBER`. The convention only settles a doubtful one, like 1,500."""
    if found := re.fullmatch(r"([-+]?)(?:(\d+) )?(\d+) ?/ ?(\d+)", text):
        size = int(found[2] or 0) + int(found[3]) / int(found[4])
        return Number(-size if found[1] == "-" else size)
    scale = 1.0
    if found := re.search(rf"(?:[eE]|(?: ?[x×*·] ?)?10\^\(?)([-+]?\d+)\)?$| ({_LARGE})$", text):
        scale = _SCALES[found[2]] if found[2] else 10.0 ** int(found[1])
        text = text[: found.start()]
    whole, decimals = _split(re.sub("[ ']", "", text), decimal_comma)
    if not whole.strip("+-") and not decimals:
        whole += "1"
    return Number(float(f"{whole}.{decimals}") * scale, scale / 10 ** len(decimals))


def _split(digits: str, decimal_comma: bool) -> tuple[str, str]:
    *groups, last = re.split("[.,]", digits)
    marks = re.findall("[.,]", digits)
    is_grouped = (
        len(last) == 3
        and len(set(marks)) == 1
        and re.fullmatch(r"[-+]?[1-9]\d{0,2}", groups[0])
        and (len(marks) > 1 or (marks[0] == ".") == decimal_comma)
    )
    return ("".join([*groups, last]), "") if is_grouped or not marks else ("".join(groups), last)


def in_digits(text: str) -> str:
    text = _SPELT.sub(lambda found: _add_up(found[0]), text)
    text = _FRACTION.sub(
        lambda found: f"{found[1].lower().replace('a', '1')}/{_PARTS.get(found[2].lower())}", text
    )
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _add_up(spelt: str) -> str:
    """Words that make no one number, like "two three", are left as they are."""
    total = group = 0
    for word in re.split("[ -]", spelt.lower()):
        if word in _SMALL:
            if group % 10 or (group % 100 and (_SMALL[word] > 9 or group % 100 < 20)):
                return spelt
            group += _SMALL[word]
        elif word in _SCALES:
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] > 100:
                total, group = total + group, 0
    return str(total + group)


def in_words(text: str) -> str:
    """With its whole numbers below a thousand spelt out."""
    return re.sub(r"(?<![\w.,^/])\d{1,3}(?![\w.,^/])", lambda found: _spell(int(found[0])), text)


def _spell(number: int) -> str:
    names = {value: name for name, value in _ENGLISH.items()}
    if number in names:
        return names[number]
    if number < 100:
        return f"{names[number - number % 10]}-{names[number % 10]}"
    rest = f" and {_spell(number % 100)}" if number % 100 else ""
    return f"{names[number // 100]} hundred{rest}"


def rank(word: str) -> int | None:
    """The same for viii, eighth, 8th and 8."""
    if found := re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th)?", word):
        return int(found[1])
    return _ORDINALS.get(word) or _ROMAN.get(word)


def ordinals_in_digits(text: str) -> str:
    text = re.sub(r"(?i)\btwenty[ -]first\b", "21st", text)
    return re.sub(r"\w+", lambda m: f"{n}th" if (n := _ORDINALS.get(m[0].lower())) else m[0], text)
