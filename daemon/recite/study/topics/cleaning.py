"""Taking dates, markup and version marks out of headings and file names."""

import re

from recite.notes.text.word_lists import one_of
from recite.study.plain_maths import with_plain_maths

MONTH = one_of("""
    jan(uary?|vier)?, feb(ruary?)?, février, mar(ch|s)?, märz, apr(il)?, avril, ma[iy], jun[ei]?,
    juin, jul[iy]?, juillet, aug(ust)?, août, sept?(ember|embre)?, o[ck]t(ober|obre)?,
    nov(ember|embre)?, d[eé][cz](ember|embre)?
""")
WEEKDAY = one_of("""
    (mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?, (mon|diens|donners|frei|sams|sonn)tag,
    mittwoch, (lun|mar|mercre|jeu|vendre|same)di, dimanche
""")
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
# A date in words may be a name, as in "September 11 attacks", so it must stand apart from the rest.
_DATE = re.compile(
    rf"""(?<![^\W_])(?i:{WEEKDAY}\.?,?[ _-])?(?:
        (?: \d{{4}}[-./_]\d\d?[-./_]\d\d? | \d\d?[-./_]\d\d?[-./_](?:20)?\d\d | 20\d{{6}} )
        (?:[T\ _-]?\d\d[-.:]?\d\d(?:[-.:]?\d\d)?)? (?![^\W_])
      | (?i: {_DAY}\ (?:of\ )?{MONTH} | {MONTH}\.?\ {_DAY} | {MONTH}(?=\ 20\d\d) )
        (?:,?\ 20\d\d)? (?=$|\ ?[:,–—|-]|\ [A-Z])
    )""",
    re.VERBOSE,
)
# What a reader leaves of templates, tags, embeds and addresses.
_MARKUP = re.compile(
    r"\{\{.*?\}\}|\{[%#].*?\}|<[%/!a-z][^<>]*>|!?\[\[.*?\]\]|!\[.*?\]\(.*?\)|(?<!\S)[#^]\w\S*"
    r"|\w+://\S+|\S+\.(?i:png|jpe?g|gif|svg|webp|mp[34])\b"
)
# What programs and students add to a file's name: a second suffix, an export's id, a version.
_FILE_SUFFIX = re.compile(
    r"(?i)(?:\.(?:md|txt|pdf|docx?|pptx?|html?|excalidraw)|[ _-]+(?:(?=[a-f]*\d)[\da-f]{8,}"
    r"|v\d+(?:\.\d+)*|\(\d+\)|(?:copy|kopie|copie|final|draft|edited)(?: ?\d)?))+$"
)
# A date or a number that orders the files, as in `4-march-tides`, `c-tides` or `geo_03_tides`.
_FILE_PREFIX = re.compile(
    rf"^(?i:{_DAY}[-_]{MONTH}|{MONTH}[-_]{_DAY})[-_]"
    r"|^[a-z]-(?=\w)|^\d+(?:[-_.]\d+)*[-_]|^\w+[-_]0\d[-_]"
)
_NUMBERED_WORD = re.compile(r"^([^\W\d_]+)[-_]\d+$")


def clean_heading(heading: str) -> str:
    return " ".join(_DATE.sub(" ", _MARKUP.sub(" ", with_plain_maths(heading))).split())


def clean_file_name(name: str) -> str:
    """With spaces between its words, whatever joined them."""
    name = _FILE_SUFFIX.sub("", _DATE.sub("", name)).strip(" _-")
    name = _NUMBERED_WORD.sub(r"\1", _FILE_PREFIX.sub("", name))
    if re.fullmatch("(?:[A-Z][a-z]+){3,}", name):  # with two humps, it may be JavaScript
        name = re.sub("(?<=.)(?=[A-Z])", " ", name)
    spaced = name.replace("_", " ") if " " in name else re.sub("[-_]+", " ", name)
    return spaced.upper() if len(spaced) == 2 else spaced  # two letters are initials
