"""The small closed classes of words that carry grammar and not subject matter."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = _set("a an the der die das den dem des ein eine einer einem einen eines")

NEGATIONS = _set(
    "no not never none neither nor without cannot non nicht kein keine keinen nie ohne"
)

QUESTION_WORDS = _set("what which who whom whose when where why how was wer wie wo warum welche")

# Words that lean on something said before.
POINTERS = _set(
    """
    it its they them their this these those that such he she his her him here there above below
    former latter es er sie dies diese dieser dieses hier dabei dazu daher
    """
)

# Words of someone talking, as in a lecture or a to-do list.
VOICES = _set("me my we us our you your let ich wir du ihr")

# Words like out, up, more and less are not among them: they can be the whole fact.
FUNCTION_WORDS = (
    (ARTICLES - {"die"})  # in English, that one matters
    | QUESTION_WORDS
    | POINTERS
    | VOICES
    | _set(
        """
        am is are was were be been being do does did has have had having can could will would shall
        should may might must of to for on at by with from as about than then so and or but if
        because while whereas also too very just each any some other another own
        in into within via per
        ist sind wird werden haben kann und oder aber von zu zum zur mit bei auf an im als auch
        für aus sich dass wenn
        """
    )
)

NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        """
        zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty
        """.split()
    )
}
