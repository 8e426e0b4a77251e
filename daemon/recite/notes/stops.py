"""Whether a full stop ends a sentence, or only an abbreviation, an initial or an ordinal."""

import re

_REACH = 40


def _ending_in(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\.$", re.IGNORECASE)


def _starting_with(words: str) -> re.Pattern[str]:
    return re.compile(rf"[\"“„(]?(?:{'|'.join(words.split())})\b(?![.-])")


_LEADS_ON = _ending_in(
    r"""e\.\s?g i\.\s?e a\.k\.a w\.r\.t s\.t vs cf viz approx incl esp dr prof mr mrs (?<!\d\s)ms st
    mt rev figs? z\.\s?b d\.\s?h u\.\s?a ca bzw vgl sog ggf evtl bspw inkl bzgl zzgl engl
    lat griech"""
)
_LEADS_TO_A_NUMBER = _ending_in(
    "no nos vol pp ch chap sec art eqs? eqn ex def thm nr abb abs kap bd tab max min [bcdps]"
)
_MAY_END = _ending_in(
    r"""etc al inc ltd corp co jr sr dept resp ph\.d usw mio mrd jh chr [^\W\d]\.\s?[^\W\d]"""
)
_OPENER = _starting_with(
    """The This That These Those There Then Thus It Its In On At As An A If For But However He She
    They We You When While After Since So Der Die Das Dies Diese Dieser Ein Eine Er Sie Es Im Am"""
)
_NUMBER = re.compile(r"\(?\d")
_LIST_NUMBER = re.compile(r"\W*\d+\.")
_LETTER_OR_NUMERAL = re.compile(r"(?<!\S)\(?(?:[A-Z]|[IVX]+)\.$|[A-Z]\. [a-z]\.$")
_INITIAL = re.compile(r"(?:^|\b[A-Z][a-z]+ |\b(?:by|von) )[A-Z]\.$|[A-Z][a-z]+ v\.$")
_LETTER = re.compile(r"\b[^\W\d]\.$")
_LETTER_NEXT = re.compile(r"[^\W\d]\.|Chr\b")
_SMALL_NUMBER = re.compile(r"(?<![\w.,])\d{1,3}\.$")
_GERMAN_ORDINAL = _ending_in(r"(?:[ai]m|vom|zu[mr]|beim|ins|de[mnrs]|die|das|jede[mnrs]?)\s\d{1,3}")
_COUNTED = _starting_with(
    """Januar Februar März April Mai Juni Juli August September Oktober November Dezember
    Jahrhunderts? Jahrtausends? Ordnung Grades Klasse Semester Auflage und bis oder"""
)


def ends_sentence(text: str, start: int, end: int) -> bool:
    """For a sentence that began at `start`, and punctuation that reaches to `end`."""
    before = text[max(start, end - _REACH) : end].lstrip()
    after = text[end : end + _REACH].lstrip()
    goes_on_in_lower_case = after[:1].islower()
    if not text[end : end + 1].isspace():  # a script that uses no spaces
        return True
    if not before.endswith(".") or before.endswith(".."):
        return not goes_on_in_lower_case
    word = before.rfind(" ", 0, -len(" g.")) + 1  # the last, or the last two of "e. g."
    if _LEADS_ON.search(before, word) or _is_ordinal(before, after):
        return False
    if _NUMBER.match(after) and _LEADS_TO_A_NUMBER.search(before, word):
        return False
    if _LETTER.search(before, word) and _LETTER_NEXT.match(after):
        return False
    if _MAY_END.search(before, word) or _INITIAL.search(before, word):
        return bool(_OPENER.match(after))
    # Jottings often start in lower case, so that alone does not join them.
    return not (goes_on_in_lower_case and _LETTER_OR_NUMERAL.search(before))


def _is_ordinal(before: str, after: str) -> bool:
    if not before[-2:-1].isdigit():
        return False
    if _LIST_NUMBER.fullmatch(before):
        return True
    if not _SMALL_NUMBER.search(before) or _OPENER.match(after):
        return False
    return bool(_GERMAN_ORDINAL.search(before) or _COUNTED.match(after))
