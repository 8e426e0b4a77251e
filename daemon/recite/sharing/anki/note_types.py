"""Recite's two note types. Anki knows them by their ids and fields, so neither may change."""

from typing import Any

import genanki

# Raise it with each change below. Anki takes the newer of this and the student's own restyling.
_REVISED = 1_750_000_001

_STYLE = """\
.card { font: 20px/1.5 system-ui, sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em; }
.card div { text-align: start; }
.topic, .place { font-size: 0.7em; opacity: 0.75; overflow-wrap: anywhere; }
.choice, .answer { margin-top: 0.5em; }
.answer, .cloze { font-weight: 600; color: #1d5fbf; }
.nightMode .answer, .nightMode .cloze { color: #8ab8ff; }
.quote { margin: 1.5em 0 0.5em; padding: 0.5em 0.8em; font-size: 0.85em; background: #8882; }
.quote p { margin: 0.2em 0; }
code { font-size: 0.85em; unicode-bidi: isolate; direction: ltr; }
pre { margin: 0.5em 0; padding: 0.5em 0.8em; overflow-x: auto; background: #8882; tab-size: 4; }
.quote pre { padding: 0; background: none; }
"""
_TOPIC = '<div class="topic" dir="auto">{{Topic}}</div>\n'
_QUESTION = _TOPIC + '<div dir="auto">{{Question}}</div>\n'
_CLOZE = _TOPIC + '<div dir="auto">{{cloze:Text}}</div>\n'
_ANSWER = '{{FrontSide}}<hr id="answer">\n<div class="answer" dir="auto">{{Answer}}</div>\n'
_SOURCE = '<div class="quote">{{Quote}}</div>\n<div class="place">{{Place}}</div>\n'


class _NoteType(genanki.Model):  # type: ignore[misc]
    def to_json(self, _timestamp: float, deck_id: int) -> Any:
        return super().to_json(_REVISED, deck_id)


def _fields(*first: str) -> list[dict[str, str]]:
    return [{"name": name} for name in (*first, "Topic", "Quote", "Place")]


QUESTION = _NoteType(
    1_618_402_771,
    "Recite question",
    _fields("Question", "Answer"),
    [{"name": "Question", "qfmt": _QUESTION, "afmt": _ANSWER + _SOURCE}],
    _STYLE,
)
GAP = _NoteType(
    1_618_402_772,
    "Recite gap",
    _fields("Text"),
    [{"name": "Gap", "qfmt": _CLOZE, "afmt": _CLOZE + _SOURCE}],
    _STYLE,
    genanki.Model.CLOZE,
)
