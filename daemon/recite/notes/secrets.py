"""Keeping passwords, keys and card numbers out of all that Recite makes of a note.

A secret is told by a label with a value, or by its own form. Talk of passwords is neither.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recite.core.document import Block, BlockKind, Document, Span
from recite.core.errors import NoteError

MASK = "▒"
"""Stands for each character of a secret, so that every offset in the note still holds."""

_PASSWORD = r"""
    pass[ -]?(?:words?|codes?|phrases?)|passwd|pass|pwd?|(?:pass|kenn)wort|mot\ de\ passe|mdp
    | contraseña|senha|wachtwoord|lösenord|hasło|пароль|密码|パスワード
    | (?:api|access|secret|licen[cs]e|product|recovery|wi-?fi|network|wpa2?)[ _-]?key
    | (?:api|access|auth|bearer|refresh)[ _-]?token|client[ _-]?secret|(?:seed|recovery)\ phrase
"""
_CODE = r"""
    pin(?:[ -]?(?:code|number))?|puk|cv[vc]2?|geheimzahl|ssn|social\ security\ number
    | (?:door|alarm|safe|gate|lock|security|access|backup|recovery)\ (?:codes?|combination)
    | (?:account|passport)\ (?:number|no\.?)|sort\ code
"""
_NAMED = rf"(?<![a-z])(?:(?P<code>{_CODE})|(?P<password>{_PASSWORD}))(?![a-z])"
_ACCOUNT = r"user(?:[ _]?name)?|login|e-?mail|account|(?:web)?site|url|benutzer(?:name)?|ssid"
_FLAGS = re.IGNORECASE | re.VERBOSE

_LABEL = re.compile(
    rf"""
    {_NAMED}
    (?: \ (?:for|to|of|on|für|du|de) (?:\ (?!is\b)\w[\w.@'’-]*){{1,3}} | \ \([^()\n]{{1,30}}\) )?
    [*_`"']{{0,3}}
    (?P<joint> \ ?(?::{{1,3}}|：|=>?|->|→|\t) | \ (?:[-–—|]|is|ist|est|es)\  | \?\s*(?:A:|:+) | \ )
    [*_]{{0,3}} [ \t]* (?P<below>\n[ \t*-]*)?
    (?P<value> \S[^\n]{{0,200}} )
    """,
    _FLAGS,
)
# Far quicker, on text in lower case that has a space before it.
_MAY_BE_NAMED = re.compile(rf"[^a-z](?:{_CODE}|{_PASSWORD})(?![a-z])", re.VERBOSE)
_IS_A_LABEL = re.compile(rf"(?:\w+[ _])?{_NAMED}", _FLAGS)
_NAMES_AN_ACCOUNT = re.compile(rf"(?<![a-z])(?:{_ACCOUNT})(?![a-z])", _FLAGS)
_OWNED = re.compile(r"\b(?:my|our|mein|mon|mi|wi-?fi|wlan|bank\w*|e-?mail|laptop|phone)\b", _FLAGS)
_LIST_OF_LOGINS = re.compile(
    r"(?:my\ )?(?:passwords?|logins?|credentials|accounts|passwörter|zugangsdaten|mots\ de\ passe)",
    _FLAGS,
)
# Every form has one of these, and they are far quicker to look for.
_SIGNS_OF_A_FORM = "-----BEGIN", "AKIA", "AIza", "eyJ", "_", "sk-", "glpat-", "xox", "://"
_FOUR_DIGITS = re.compile(r"\d\d{3}")
_BY_ITS_FORM = re.compile(
    r"""
      -----BEGIN\ [A-Z ]*PRIVATE\ KEY[A-Z ]*----- (?s:.*?) (?:-----END[A-Z ]*-----|\Z)
    | \b(?: AKIA[0-9A-Z]{16} | AIza[\w-]{35} | (?:gh[opsu]|github_pat|hf|[sr]k_live)_\w{20,}
          | (?:sk|glpat|xox[abps])-(?=[\w-]*\d)[\w-]{20,} | eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,} )
    | (?<=://)[^\s/:@]{1,60}:(?!pass(?:word)?@)[^\s/:@<{$]{4,60}(?=@)
    | \b[A-Z]{2}\d\d(?:\ ?[A-Z0-9]{4})(?:\ ?\d{4}){2,6}(?:\ ?\d{1,3})?\b
    | (?<![\d.,]\ )(?<![\w.,])(?P<card>[3-6]\d{3}([ -]?)\d{4}\2\d{4}\2\d{3,4})(?!\ ?\d)
    """,
    re.VERBOSE,
)
# A technical name has its digits at one end, after capitals or a hyphen: SHA-256, PBKDF2, 128-bit.
_TECHNICAL = re.compile(r"(?:[A-Z]+\d*[-/]?)+|\d+-[a-z]+|[A-Za-z]+-\d+|.*[(\[{<\\].*|\$.*|\w+://.*")
_GRAMMAR = re.compile(
    r"\b(?:an?|the|of|to|in|at|is|are|be|and|or|that|with|for|by|not|der|die|das|ein\w*|une?|de)\b",
    re.IGNORECASE,
)
_QUOTES = "\"'`“”„«»"
_SHORTEST = 4
_SHORTEST_UNLABELLED = 8


class SecretNoteError(NoteError):
    """A file that is not read because all of it is secret."""


def refuse_a_table_of_logins(text: str) -> None:
    """For a spreadsheet or a password manager's export, in which only the header tells."""
    lines = [line for line in text[:2000].splitlines() if line.strip()]
    for at, line in enumerate(lines[:4]):
        names = _cells(line)
        columns = [n for n, name in enumerate(names) if _IS_A_LABEL.fullmatch(name)]
        if columns and len(names) > 1 and not line.startswith("|"):
            values = [cell for row in lines[at + 1 :] for cell in _cells(row)[columns[0] :][:1]]
            has_accounts = any(map(_NAMES_AN_ACCOUNT.fullmatch, names))
            is_opaque = [_is_random(each) or each.isdigit() for each in values]
            if values and (has_accounts or 2 * sum(is_opaque) >= len(values)):
                raise SecretNoteError("It is a list of passwords.", "Recite leaves it alone.")


def without_secrets(document: Document, name: str) -> Document:
    """With no sentence that holds one, and a mask in its place. `name` is the file's, bare."""
    blocks, text = document.blocks, document.text
    code = [
        each.span for block in blocks if block.kind is BlockKind.CODE for each in block.sentences
    ]
    spans = list(_by_form(text))
    if has_labels := _may_have_a_label(text):
        spans += _by_label(text, code)
    spans += (span for block in blocks for span in _in_block(block, name, has_labels=has_labels))
    if not spans:
        return document
    masked, kept = bytearray(len(text)), []
    for span in spans:
        masked[span.start : span.end] = b"\1" * (span.end - span.start)
    for block in blocks:
        hidden = [each for each in block.sentences if any(masked[each.span.start : each.span.end])]
        spans += [each.span for each in hidden]
        if rest := tuple(each for each in block.sentences if each not in hidden):
            headings = tuple(each for each in block.headings if not holds_a_secret(each))
            kept.append(replace(block, headings=headings, sentences=rest))
    omission = "Lines that look like passwords or keys are left out. The rest is read."
    return replace(
        document,
        text=_masked(text, spans),
        blocks=tuple(kept),
        omission=document.omission or omission,
    )


def holds_a_secret(text: str) -> bool:
    return any(_by_form(text)) or any(_by_label(text))


def _by_form(text: str) -> Iterator[Span]:
    if not any(sign in text for sign in _SIGNS_OF_A_FORM) and not _FOUR_DIGITS.search(text):
        return
    for found in _BY_ITS_FORM.finditer(text):
        if not found["card"] or _passes_luhn(found["card"]):
            yield Span(*found.span())


def _may_have_a_label(text: str) -> bool:
    return _MAY_BE_NAMED.search(f" {text.lower()}") is not None


def _by_label(text: str, code: Sequence[Span] = ()) -> Iterator[Span]:
    place = 0
    while found := _LABEL.search(text, place):
        span, place = Span(*found.span()), found.start("value")
        line = text[text.rfind("\n", 0, span.start) + 1 : span.start]
        if _is_a_value(found, line[-40:], is_code=any(map(span.overlaps, code))):
            yield Span(span.start, place + _value_length(found["value"]))


def _in_block(block: Block, name: str, *, has_labels: bool) -> Iterator[Span]:
    """Clean text shows what markup hides, such as the column that a cell is in."""
    if block.kind in {BlockKind.CODE, BlockKind.MATHS}:
        return
    lists_logins = any(map(_LIST_OF_LOGINS.fullmatch, [name, *block.headings[-1:]]))
    for sentence in block.sentences:
        text = sentence.text
        cells = text.split("; ") if block.kind is BlockKind.ROW else [text]
        is_labelled = has_labels and any(any(_by_label(x)) for x in cells if _may_have_a_label(x))
        if is_labelled or _is_a_login(text, is_listed=lists_logins):
            yield sentence.span


def _is_a_value(found: re.Match[str], before: str, *, is_code: bool) -> bool:
    """Whether what follows a label is the secret itself, and not something said of such secrets."""
    said = found["value"][: _value_length(found["value"])].split()
    first = said[0].strip(f"*_,;.{_QUOTES}")
    if found["code"]:
        digits = re.match(r"[\d -]*(?![\w.,]\d|\w)", " ".join([first, *said[1:]]))
        least = 3 if found["code"].lower().startswith("cv") else _SHORTEST
        return sum(map(str.isdigit, digits[0] if digits else "")) >= least or _is_random(first)
    if len(first) < _SHORTEST or _IS_A_LABEL.fullmatch(first):  # the latter, in a vocabulary list
        return False
    joint, label = found["joint"].strip(), found["password"].lower()
    is_owned = _OWNED.search(f"{before} {found[0][: found.start('value') - found.start()]}")
    if not joint or found["below"] or label == "pass":
        return _is_random(first) and bool(joint or is_owned)
    if _is_random(first) or (said[0][0] in _QUOTES and not said[1:] and joint != "is"):
        return True
    is_plural = label.endswith("s")
    if is_code or is_plural or (joint.isalpha() and not is_owned) or _TECHNICAL.fullmatch(first):
        return False
    is_a_phrase = bool(is_owned) or "phrase" in label
    return not said[1:] or (is_a_phrase and not _GRAMMAR.search(" ".join(said)))


def _value_length(rest_of_line: str) -> int:
    """A value ends with its sentence, its cell or its line."""
    end = re.search(r"[.,;] | \|| \(|<", rest_of_line[1:])
    return end.start() + 1 if end else len(rest_of_line.rstrip())


def _is_a_login(text: str, *, is_listed: bool) -> bool:
    """A short line that ends in a random word, after an address or in a list of logins."""
    if not (is_listed or "@" in text):
        return False
    *before, last = text.split()
    has_account = is_listed or re.search(r"\w@\w+\.[\w.]+ ?[/:|,-]$", " ".join(before))
    is_parted = not before or not before[-1][-1].isalnum() or len(before) == 1
    is_long = len(last) >= _SHORTEST_UNLABELLED or (is_listed and len(last) > _SHORTEST + 1)
    return bool(has_account) and is_parted and is_long and _is_random(last.rstrip("."))


def _is_random(word: str) -> bool:
    """Whether it mixes letters with digits or signs as no word or technical name does."""
    if len(word) < _SHORTEST + 1 or re.fullmatch(r"\S+@\w+\.[\w.]+", word):
        return False
    if len(word) < 2 * _SHORTEST_UNLABELLED and _TECHNICAL.fullmatch(word):
        return False
    return bool(re.search(r"[^\W\d]", word) and re.search(r"\d|[!@#$%&*?+]\w|\w[!@#$%&]", word))


def _passes_luhn(number: str) -> bool:
    digits = [int(each) for each in reversed(number) if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def _cells(line: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split(r"[,;\t|]", line)]


def _masked(text: str, spans: Sequence[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = re.sub(r"[^\n]", MASK, text[start:end])
    return "".join(characters)
