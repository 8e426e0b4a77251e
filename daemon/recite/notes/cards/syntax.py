"""The signs by which flashcard programs mark a card."""

import re

TAG = r"\#[^\W\d][\w/-]*+"
CARD_TAG = re.compile(
    rf"""(?:(?<!\S)|(?<=[?？]))\#(?:flash)?card(?P<kind>[-/]\w++)?
         (?=(?:[ ]++{TAG})*+[ \t]*+$)
       | ^\#(?:flash)?card(?=[ ]++[\w“"'$])""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
"""At either end of a line. In the middle it is more likely a CSS selector."""
OUTER_TAGS = re.compile(
    rf"^(?:{TAG}(?: |$))++|(?:(?: |(?<=[?？])){TAG})++$| \^(?:\w{{6}}|\d{{13}})$"
)
SEPARATOR = re.compile(r" ?(?<!:)(?P<colons>:::?)(?!:) ?")
DIVIDER = re.compile(r"^(?P<margin>[ \t>]*+)(?P<signs>\?\??)[ \t]*+$", re.MULTILINE)
"""The line between the two sides of a card that has several lines."""

_DECK = re.compile(
    r"(?<!\S)#flashcards(?![\w-])|^tags?:[^\n]*\bflashcards\b|^ *- [\"']?#?flashcards\b\S*$",
    re.IGNORECASE | re.MULTILINE,
)
_SURE_SEPARATOR = re.compile(r"\S :: |\w:::|[?？]::")


def is_deck(text: str) -> bool:
    """Whether a note has the tag by which Obsidian's Spaced Repetition knows a deck of cards."""
    return "flashcards" in text.casefold() and _DECK.search(text) is not None


def parts_cards(line: str, following: str) -> bool:
    """Whether card markup shows that the second of two lines does not carry on the first."""
    return bool(
        any(DIVIDER.match(each) or CARD_TAG.search(each) for each in (line, following))
        or _SURE_SEPARATOR.search(following)
        or all("::" in each for each in (line, following))
    )
