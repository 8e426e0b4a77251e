"""The part-of-speech tagger, whose model takes 40 MB. Only its worker imports this."""

from importlib.resources import files

from HanTa.HanoverTagger import HanoverTagger

# Given a bare name, it would unpickle a file of that name in the working folder.
_tagger = HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def tags(words: list[str]) -> list[str]:
    return list(_tagger.tag_sent(words, taglevel=0))
