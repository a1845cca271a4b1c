"""Drawing users' labels as they were written: in any script, at any length, and never as maths."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

# Tried first, because they look like the default font. Any other font will do after them.
PLAIN_FONTS = ("Noto Sans", "Malgun Gothic", "Apple SD Gothic", "Microsoft YaHei", "Arial Unicode")


def as_written(labels: Iterable[object]) -> dict[str, Any]:
    """Text properties under which these labels draw literally, with fonts that have the letters."""
    fonts = [font for letter in _beyond_default(labels) if (font := _font_for(letter))]
    if not fonts:
        return {"parse_math": False}
    families = dict.fromkeys([*matplotlib.rcParams["font.family"], *fonts])
    return {"parse_math": False, "fontfamily": list(families)}


def undrawable(labels: Iterable[object]) -> str:
    """The letters that no font on this machine has."""
    return "".join(letter for letter in _beyond_default(labels) if not _font_for(letter))


def text_width(text: str) -> int:
    """The longest line, in Latin letters. Hangul and Han characters count as two."""
    return max(sum(map(_letter_width, line)) for line in text.split("\n"))


def wrapped(text: str, width: int) -> str:
    """Broken into lines of at most `width`, between words where that is possible."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        while word:
            piece = _start(word, width) or word[0]
            joint = max(piece.rfind(mark) for mark in "_-/") + 1
            piece = piece[:joint] if joint > 1 and piece != word else piece
            lines.append(piece)
            word = word[len(piece) :]
    return "\n".join(lines[1:])


def shortened(labels: Sequence[object], width: int) -> list[str]:
    """On one line each, without their middles if too long, and still all different."""
    names = [" ".join(str(label).split()) for label in labels]
    short = [_without_middle(name, width) for name in names]
    for place, (name, cut) in enumerate(pairs := list(zip(names, short, strict=True))):
        alike = {other for other, its_cut in pairs if its_cut == cut}
        if len(alike) > 1:  # keep the words where they part
            shared = _common_start(alike)
            parting = re.sub(r"[^\W_]*$", "", shared)
            short[place] = f"{_start(name, width // 4)}…"
            short[place] += _without_middle(name[len(parting) :], width - width // 4 - 1)
    if len(set(short)) < len(set(names)):
        return [f"{place}. {name}" for place, name in enumerate(short, start=1)]
    return short


def _without_middle(text: str, width: int) -> str:
    if text_width(text) <= width:
        return text
    return f"{_start(text, width * 2 // 3)}…{_start(text[::-1], (width - 1) // 3)[::-1]}"


def _start(text: str, width: int) -> str:
    for end, letter in enumerate(text):
        width -= _letter_width(letter)
        if width < 0:
            return text[:end]
    return text


def _letter_width(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def _beyond_default(labels: Iterable[object]) -> list[str]:
    letters = {letter for label in labels for letter in str(label) if not letter.isascii()}
    default = _letters_of(font_manager.findfont(font_manager.FontProperties()))
    return sorted(
        letter for letter in letters if letter.isprintable() and ord(letter) not in default
    )


@cache
def _font_for(letter: str) -> str | None:
    return next((font.name for font in _fonts() if ord(letter) in _letters_of(font.fname)), None)


def _fonts() -> Iterator[font_manager.FontEntry]:
    _add_new_fonts()
    upright = [
        font
        for font in font_manager.fontManager.ttflist
        # Last Resort draws a box for every letter, and macOS keeps its "." fonts to itself.
        if font.style == "normal" and not font.name.startswith(("Last Resort", "LastResort", "."))
    ]
    yield from sorted(
        upright,
        key=lambda font: (font.weight != 400, not font.name.startswith(PLAIN_FONTS), font.name),
    )


@cache
def _add_new_fonts() -> None:
    """matplotlib lists the fonts once, on its first run, and misses any installed since."""
    known = {Path(font.fname) for font in font_manager.fontManager.ttflist}
    for path in sorted(set(map(Path, font_manager.findSystemFonts())) - known):
        with suppress(OSError, RuntimeError, ValueError):  # colour emoji, or a damaged file
            font_manager.fontManager.addfont(path)


@cache
def _letters_of(path: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(path).get_charmap())
    except (OSError, RuntimeError):  # removed since it was listed
        return frozenset()


def _common_start(names: Iterable[str]) -> str:
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in same)
