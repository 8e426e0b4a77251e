"""The other forms under which the keyword index may hold the words of a search."""

import re

_ARTICLES = "l'", "l’", "d'", "d’"
_ELIDED = re.compile(r"\b(?:[dl]|qu)['’](\w+)")
_MAY_ELIDE = re.compile(r"[aâàeéèêiîoôuhœ]\w{2,}")
_FINAL_E = re.compile(r"(?<=\w{3})e(?=s?$)")


def with_other_spellings(text: str) -> str:
    """The index cuts stems before it drops accents, and takes "l'énergie" for one word.

    So "modalite" alone would miss "modalité", and "énergie" would miss "l'énergie".
    """
    typed = re.findall(r"\w+(?:['’]\w+)?", text.lower())
    bare = {_ELIDED.sub(r"\1", each) for each in typed}
    bare |= {_FINAL_E.sub("é", each) for each in bare}
    elided = {start + each for each in filter(_MAY_ELIDE.fullmatch, bare) for start in _ARTICLES}
    return " ".join([text, *sorted((bare | elided).difference(typed))])
