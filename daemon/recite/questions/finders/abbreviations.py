"""An abbreviation that a sentence spells out."""

import re

from recite.questions.finders.found import Candidate, FactShape
from recite.questions.finders.line import NoteLine

_ABBREVIATIONS = (
    re.compile(r"(?P<long>[A-Za-z][A-Za-z -]+) \((?P<short>[A-Z]{3,6})s?\)"),
    re.compile(r"\b(?P<short>[A-Z]{3,6})s? (?:\(|stands for )(?P<long>[A-Za-z][A-Za-z -]+)"),
)


def abbreviated(line: NoteLine) -> Candidate | None:
    for found in (each for pattern in _ABBREVIATIONS for each in pattern.finditer(line.text)):
        short = found["short"]
        # The words whose initials these are, with "of" and "and" allowed between them.
        initials = r"[ -](?:(?:of|and|for|the) )?".join(rf"{letter}[a-z]+" for letter in short)
        long = re.search(rf"\b{initials}\b", found["long"], re.IGNORECASE)
        is_used = len(re.findall(rf"\b{short}s?\b", line.glossary.text)) > 1
        if long and (is_used or line.glossary.is_key_term(short)):
            name = long[0].removesuffix("s") if f"{short}s" in found[0] else long[0]
            return line.asking(FactShape.ABBREVIATION, f"What does {short} stand for?", name)
    return None
