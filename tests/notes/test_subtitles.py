import pytest

from recite.core.errors import NoteError


def cues(*said):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{each}\n\n" for n, each in enumerate(said, 1)
    )


def said(note):
    return [fact.text for fact in note.facts()]


def test_a_sentence_runs_across_cues_and_is_cited_by_its_lines(read):
    note = read(cues("A glacier is\na <i>slow</i> river", "{\\an8}of ice. It moves."), "a.srt")
    assert said(note) == ["A glacier is a slow river of ice.", "It moves."]
    assert [(f.citation.line_start, f.citation.line_end) for f in note.facts()] == [(3, 8), (8, 8)]


def test_only_what_is_spoken_is_read(read):
    text = (
        "WEBVTT - Week 1\nKind: captions\n\nNOTE made by hand\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:02.000 align:start\n<v Ann>[Music] Salt &amp; ice\n\n"
        "second\n00:02.000 --> 00:03.000\n<v Bo>melt at\n-5 degrees, in\n1999\n"
    )
    assert said(read(text, "a.vtt")) == ["Salt & ice", "melt at -5 degrees, in 1999"]


def test_rolling_captions_say_each_line_once(read):
    text = "WEBVTT\n\n" + cues(
        " \nice<00:00:01.200><c> flows</c>", "ice flows\n ", "ice flows\ndown", "down hill\nslowly"
    )
    assert said(read(text, "a.vtt")) == ["ice flows down hill slowly"]


@pytest.mark.parametrize("between", ["\n", "\n \n"])
def test_cue_numbers_are_left_out_however_cues_are_parted(read, between):
    assert said(read(cues("Ice", "flows").replace("\n\n", between), "a.srt")) == ["Ice flows"]


def test_a_file_without_cues_is_listed(read):
    with pytest.raises(NoteError, match="no timed subtitles"):
        read("Only words.", "a.srt")
