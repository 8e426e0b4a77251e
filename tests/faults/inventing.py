"""Endless notes that the built-in writer can ask about."""

_SYLLABLES = ["bar", "cle", "dun", "fen", "gor", "hal", "kir", "lom", "mav", "nep", "pol", "sur"]
_KINDS = ["copper", "wooden", "hollow", "curved", "heavy", "woven", "glass", "narrow", "spiked"]
_TOOLS = ["hook", "basket", "wheel", "blade", "frame", "barrel", "ladder", "sieve", "hammer", "net"]
_USES = ["lifts", "dries", "crushes", "sorts", "weighs", "carries", "cools", "splits", "cleans"]
_GOODS = ["barley", "wool", "olives", "slate", "herring", "timber", "salt", "flax", "clay", "hops"]


def invented_note(chance):
    sections = (
        f"## {_word(chance)}\n\n**{_word(chance)}** is a {chance.choice(_KINDS)} "
        f"{chance.choice(_TOOLS)} that {chance.choice(_USES)} {chance.choice(_GOODS)} "
        f"and {chance.choice(_USES)} {chance.choice(_GOODS)}.\n"
        for _ in range(5)
    )
    return f"# Tools of {_word(chance)}\n\n" + "\n".join(sections)


def _word(chance):
    return "".join(chance.sample(_SYLLABLES, 4)).title()
