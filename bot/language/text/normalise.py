"""The one place where keyboards and markup are undone.

What comes out is plain text in the writer's own case, so that a refusal can quote it. A list item starts with `•`,
and every arrow is `→` or `←`.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

STAR = "∗"
"""What is left of a star that corrects a word."""

PICTURE = "¤"
"""What is left of an emoji between two words."""
_STRUCK = re.compile(
    r"~~(.*?)(?:~~|\Z)"
    r"|\[(?:s|strike|del|strikethrough)\](.*?)(?:\[/(?:s|strike|del|strikethrough)\]|\Z)"
    r"|<(?:s|strike|del)>(.*?)(?:</(?:s|strike|del)>|\Z)"
    r"|\[quote\b[^\]]*\](?P<quoted>.*?)(?:\[/quote\]|\Z)"  # on a forum, a quote is somebody else's words
    r"|((?: ?.[\u0335\u0336])+)",
    re.IGNORECASE | re.DOTALL,
)
_UNCLOSED = re.compile(r".*(?<!~~)(?<![\]>\u0335\u0336])", re.DOTALL)
_SILENCED = re.compile(
    r"<a?:\w+:\d+>|(?<!\S):[a-z_]{2,}:(?!\S)|<@[!&]?\d+>|@everyone|@here|^[ \t]*>.*|\[spoiler=(?!orders?\])[^\]\n]*\]",
    re.IGNORECASE | re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=\S)[^*\n]+(?<=\S)\1(?![\w*])|\*\*|\[\*\]|^[ \t]*\*[ \t*]+", re.MULTILINE)
_STARRED = re.compile(r"(?<!\w)\w*\*\w*")
_RESTATED = re.compile(r"(?<=[a-z]) \(\d+\)(?= [a-z])")  # "one (1) fleet"
_BRACKETED = re.compile(r"[(\[][^()\[\]\n]*[)\]]?|[:;]-?\)")
_CHARACTERS = str.maketrans(
    dict.fromkeys("‘’‚‛′´ʼ", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("⇒⇨⇾⟶⟹➔➙➛➜➝➞➟➠➡⮕⭢↦🡒🡢⏩", "→")
    | dict.fromkeys("⇐⇦⟵⟸⬅⭠◀⏪", "←")
    | dict.fromkeys("●○◦▪▫■□‣⁃·∙►▸▶➤➢✓✔✅☑🔹🔸", "•")
    | dict.fromkeys("❌❎✗✘🚫⛔👎", " not ")
    | dict.fromkeys("🚩⚑⚐⛳", " flag ")
    | dict.fromkeys("×✕✖", "x")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | {"。": ".", "、": ",", "¿": "", "¡": "", "❓": "?", "❔": "?"}
)
_TAGS = "b|i|u|color|colour|size|font|spoiler|code|center|left|right|list|ul|ol|url|indent|h[1-6]|em|strong|hr|p"
_SAID_OF_A_PIECE = "moves|goes|marches|advances|retreats|attacks|fires|stays|holds|will|is|to"
"""In "#2 moves north", the number is a name and no list's."""
_Replacement = str | Callable[[re.Match[str]], str]
_REWRITES: list[tuple[re.Pattern[str], _Replacement]] = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\[\*\]|[\[<]li[\]>]", "\n• "),
        (r"<br ?/?>", "\n"),
        (rf"\[/?(?:{_TAGS}|li)(?:=[^\]\n]*)?\]|</?(?:{_TAGS}|li)>", ""),
        (r"\[([^\[\]\n]*)\]\(https?://[^)\s]*\)", r"\1"),
        (r"https?://\S+", " link "),
        (r"<a?:\w+:\d+>|(?<!\S):[a-z_]{2,}:(?!\S)", " "),
        (r"^[ \t]*(?:(?:<@[!&]?\d+>|@everyone|@here)[ \t,:]*)+", ""),
        (r"<[@#][!&]?\d+>", " @someone "),
        (r"```(?:[a-z]{1,10}\n(?<!build\n)(?<!move\n))?", "\n"),
        (r"^[ \t]*(?:>+|#{1,3}(?!\d)|-#)[ \t]*", ""),
        (r"^[ \t]*(?:[-=_*] ?){3,}$", ""),
        (r"^[ \t]*\*[ \t]+", "• "),
        (r"\A\*(?=\w[^*\n]*\Z)", "typo: "),  # in chat, a lone leading star corrects the last message
        (r"(?<=\w)[*_](?=\w)", " "),
        (r"\|\||[*_`\\\"]", ""),
        (r"<-+>|<=+>", " ↔ "),
        (r"[-=]*>+", " → "),
        (r"<[-=]+", " ← "),
        (
            rf"^[ \t]*(?:(?!\+\d)[-+•→]+|#\d+(?!\d| +(?:{_SAID_OF_A_PIECE})\b)[.):]?"
            r"|\(?(?!\d{4})\d+(?:\.(?!\d)|\)|:|\ufe0f?\u20e3|[ \t]+-(?= ))"
            r"|\[[\dx ]\]|\(?[a-h]\))",
            "• ",
        ),
        (r"^(?:order|action|step) ?#?\d+ ?[:.)]", "• "),
        (_RESTATED.pattern, ""),
        (r"(?<=\w) \((\w+(?: \w+)?)\):$", r" in \1:"),  # the heading "3rd Army (Aldren):"
        (r"\$(\d+)", r"\1$"),
        (r"\b(?!e\.g|i\.e)[a-z](?:\.[a-z]\b)+(?:\.(?= (?-i:[a-z])))?", lambda initials: initials[0].replace(".", "")),
        (r"[^\S\n]+", " "),
        (r" $", ""),
    )
]
_BETWEEN_WORDS = re.compile(r"(?<=\w)[ \t]*([👉👈🔄🔁🤝⇄⇆])[\ufe0f🏻-🏿]*[ \t]*(?=\w)")
"""These mean something only there. Elsewhere they are bullets or cheer."""
_BETWEEN_PHRASES = re.compile(r"(?<=\w )[^\x00-\u2000]+(?= \w)")
_CORRECTING = re.compile(r"(?<=[^\s:*])\s+\*(?=\w)|(?<=[^\W\d])\*(?![^\W\d]|\*)|(?<=\d)\*\Z")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 ,']*\.?")
_UNUSUAL = re.compile(r"[^ -~]")
_LABEL = re.compile(r"^[ \t*]*#?(\d{1,3})(?::\**| +-(?= )|(?<=#\d)(?= )|(?<=#\d\d)(?= ))", re.MULTILINE)
_NUMBERED = re.compile(r"(?<![^\s,;])\(?(\d+)[.)](?= ?[^\W\d])")


class Normalised(NamedTuple):
    text: str
    withdrawn: list[str]
    unread: list[str]
    """What was dropped, though it might change a meaning: emoji, quotations, mentions, brackets and stray stars."""


def normalise(text: str) -> Normalised:
    if _PLAIN.fullmatch(text):
        return Normalised(text, [], [])
    withdrawn: list[str] = []
    unread: list[str] = []

    def withdraw(match: re.Match[str]) -> str:
        if words := _fold("".join(filter(None, match.groups()))).strip():
            withdrawn.append(words)
            unread.extend([words] if match["quoted"] or _UNCLOSED.fullmatch(match[0]) else [])
        return " "

    text = _STRUCK.sub(withdraw, text.replace("\r\n", "\n"))
    text = re.sub(r"(?m)^[ \t]*(\d)\ufe0f?\u20e3", r"\1) ", text)
    text = _BETWEEN_WORDS.sub(lambda sign: {"👉": " → ", "👈": " ← "}.get(sign[1], " ↔ "), text)
    unread += _dropped(text)
    text = _BETWEEN_PHRASES.sub(
        lambda sign: PICTURE if _is_a_picture(sign[0][0].translate(_CHARACTERS)[0]) else sign[0], text
    )
    text = "\n".join(_unfold_list(line) for line in _mark_correction(_fold(text)).split("\n"))
    text = _keep_names(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return Normalised(text.strip(), withdrawn, unread + _BRACKETED.findall(_RESTATED.sub("", text)))


def _dropped(text: str) -> list[str]:
    signs = [sign for sign in _UNUSUAL.findall(text.translate(_CHARACTERS)) if _is_a_picture(sign)]
    return [*dict.fromkeys(signs), *_SILENCED.findall(text), *_STARRED.findall(_EMPHASIS.sub(" ", text))]


def _is_a_picture(sign: str) -> bool:
    return unicodedata.category(sign) == "So" and not _fold(sign).strip() and sign not in "👉👈°"


def _fold(text: str) -> str:
    """Drops accents, invisible characters and emoji, and gives each kind of quote, dash and arrow one form."""
    letters = unicodedata.normalize("NFKD", text.translate(_CHARACTERS))
    return _UNUSUAL.sub(lambda letter: _plain(letter[0]), letters)


def _plain(letter: str) -> str:
    if letter in "\n→←•↔":
        return letter
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return ""
    return " " if category in ("So", "Cc", "Cs", "Co") or (category == "Sk" and letter > "~") else letter


def _mark_correction(text: str) -> str:
    """In chat, "rent out Stain *Querious" corrects a word. Stars in pairs are emphasis, and others are bullets."""
    if re.sub(r"\*\*|(?m:^[ \t]*\* )", "", text).count("*") != 1:
        return text
    return _CORRECTING.sub(lambda star: f"{star[0][:-1]} {STAR}", text)


def _keep_names(text: str) -> str:
    """Numbers that head lines are a list's if they count from 1. In "3: entrench", the number is a name."""
    numbers = [int(label[1]) for label in _LABEL.finditer(text)]
    return text if numbers == list(range(1, len(numbers) + 1)) else _LABEL.sub(r"• \1: ", text)


def _unfold_list(line: str) -> str:
    """A slash command has one line, so a pasted list arrives as `1. this 2. that`."""
    items = list(_NUMBERED.finditer(line))
    if len(items) < 2 or [int(item[1][:4]) for item in items] != list(range(1, len(items) + 1)):
        return line
    if line[: items[0].start()].strip(" *_")[-1:] not in ("", ":"):
        return line
    return _NUMBERED.sub("\n• ", line)
