"""The words for what can be asked about any topic, such as its drawbacks or its stages.

Notes seldom use the same one as the question, and often list the drawbacks without any of them.
"""

from recite.notes.text.word_lists import word_set

_SYNONYMS = (
    "advantage benefit upside pro",
    "disadvantage drawback downside con weakness limitation flaw problem issue",
    "danger hazard risk harm",
    "purpose aim goal objective",
    "function role use application",
    "step stage",
    "type kind sort category",
    "feature property characteristic",
    "cause reason",
    "effect result consequence outcome impact",
    "formula equation",
    "example instance",
)


def _plural(word: str) -> str:
    if word.endswith("y"):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith("s") else f"{word}s"


_GROUPS = [word_set(each) | set(map(_plural, each.split())) for each in _SYNONYMS]
ASPECTS = {word: group for group in _GROUPS for word in group}
"""Each of the words, with all that mean the same."""
