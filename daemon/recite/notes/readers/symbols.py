"""Characters set in the Symbol and Wingdings fonts, which files hold under other codes.

Such a font draws its own sign for a Latin letter, and for that letter's code plus 0xF000, in the
private use area. Read as it is stored, a micrometre would be a millimetre.
"""

import re
from functools import lru_cache
from string import ascii_letters

Table = dict[int, str]

_PRIVATE = 0xF000


def _table(codes: str, characters: str) -> Table:
    return dict(zip(map(ord, codes), characters, strict=True))


def _private(table: Table) -> Table:
    return {_PRIVATE + code: character for code, character in table.items()}


_GREEK = _table(ascii_letters, "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ")
_SYMBOL = (
    _GREEK
    | _table("\"$'@\\^~¡¢£¤¥¦§¨©ª«¬\xad®¯²³´µ¶·¸¹º»¼", "∀∃∋≅∴⊥∼ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓″≥×∝∂•÷≠≡≈…")
    | _table("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÕÖØÙÚÛÜÝÞßàáåñò", "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇∏√¬∧∨⇔⇐⇑⇒⇓◊⟨∑⟩∫")
)
_UNCHANGED = " !#%&()*+,./0123456789:;<=>?[]_{|}°±"
# Office's bullets, and what it turns typed arrows and faces into.
_WINGDINGS = _table("ßàáâçèéêïðóJKLlnopquv§¨Øûüýþ", "←→↑↓⇐⇒↑↓⇐⇒⇔☺😐☹●■□□❑◆❖▪◻➢✗✓☒☑")

_PRIVATE_SYMBOL = _private(_SYMBOL | _table(f"{_UNCHANGED}-×", f"{_UNCHANGED}−⋅"))
# Where the font's name is lost, such letters are Symbol's, but for those that are also bullets.
_PRIVATE_LETTERS = _private(_GREEK)
_BULLET = re.compile(r"\s*[\uf06c\uf06e-\uf071\uf075\uf076]")

# Not "Segoe UI Symbol" or "Noto Sans Symbols", which hold Latin letters.
_SYMBOL_FONT = re.compile(r"(?:\w{6}\+)?(?:symbol(?: ?(?:mt|ps|std))*(?:$|[-,])|standard ?sym)")
_DINGBAT_FONT = re.compile(r"dings|dingbats|mt ?extra")


@lru_cache(maxsize=256)
def is_symbol_font(font: str | None) -> bool:
    """Whether it draws signs in place of Latin letters."""
    return bool(_SYMBOL_FONT.match((font or "").lower())) or _is_wingdings(font)


def from_symbols(text: str, font: str | None) -> str:
    """Text as it looks in this font."""
    if is_symbol_font(font):
        text = text.translate(_WINGDINGS if _is_wingdings(font) else _SYMBOL)
    return from_private_use(text, font)


def from_glyphs(text: str, font: str) -> str:
    """The same for a PDF, whose signs are already Unicode where they are not letters."""
    if is_symbol_font(font) and not _is_wingdings(font):
        text = text.translate(_GREEK)
    return from_private_use(text, font)


def from_private_use(text: str, font: str | None) -> str:
    """Text with only its private-use codes as they look in this font."""
    if text.isascii():
        return text
    name = (font or "").lower()
    if _is_wingdings(font):
        return text.translate(_private(_WINGDINGS))
    if "symbol" in name or is_symbol_font(font):
        return text.translate(_PRIVATE_SYMBOL)
    if _DINGBAT_FONT.search(name):
        return text
    start = bullet.end() if (bullet := _BULLET.match(text)) else 0
    return text[:start] + text[start:].translate(_PRIVATE_LETTERS)


def _is_wingdings(font: str | None) -> bool:
    """The first of that family. Wingdings 2 and 3 hold other signs."""
    return bool(re.search(r"wingdings(?![ -]?[23])", (font or "").lower()))
