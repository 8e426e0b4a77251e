"""Characters set in the Symbol and Wingdings fonts, which files hold as private-use codes."""


def _private(codes: str, characters: str) -> dict[int, str]:
    return {0xF000 + ord(code): each for code, each in zip(codes, characters, strict=True)}


_BY_FONT = {
    "symbol": _private("abcdefghijklmnopqrstuwxyz", "αβχδεφγηιϕκλμνοπθρστυωξψζ")
    | _private("DFGLPQSWXY", "ΔΦΓΛΠΘΣΩΞΨ")
    | _private(" +-<=>£¥«¬®°±³´µ¶·¸¹»ÎÖÛÞåò", " +−<=>≤∞↔←→°±≥×∝∂•÷≠≈∈√⇔⇒∑∫"),
    # What Office turns typed arrows into.
    "wingdings": _private("ßàáâçèó", "←→↑↓⇐⇒⇔"),
}


def from_symbols(text: str, font: str | None) -> str:
    """Without this, a micrometre would read as a metre."""
    name = (font or "").lower()
    return next((text.translate(table) for key, table in _BY_FONT.items() if key in name), text)
