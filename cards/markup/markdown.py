"""The text round the formulas. Code and formulas are set aside, so no other rule touches them."""

import html
import re

from cards.markup import html as tags
from cards.markup.latex_symbols import FUNCTIONS
from cards.markup.patterns import CLOSE, DOLLARS, EMPHASIS, LINE_BREAK, LINK, OPEN

CLOSERS = {
    "\\\\(": "\\\\)",
    "\\\\[": "\\\\]",
    "\\(": "\\)",
    "\\[": "\\]",
    "$$": "$$",
    "[$]": "[/$]",
    "[$$]": "[/$$]",
    "[latex]": "[/latex]",
    "[[MATH]]": "[[/MATH]]",
}
BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,99}+\}){0,99}+\}){0,300}+\}"
FORMULA = (
    rf"(?P<opener>{'|'.join(map(re.escape, CLOSERS))}|\\begin\{{[A-Za-z*]{{1,12}}\}})"
    rf"|(?P<dollars>{DOLLARS})|(?P<fraction>\\[dt]?frac{BRACED}{BRACED})"
)
IN_HTML = re.compile(rf"(?P<element><(?:pre|code|script|style)\b)|<img\s[^<>]*>|{FORMULA}")
IN_MARKDOWN = re.compile(
    r"(?P<fence>^[ \t]*+(?:`{3,}+(?=[^`\n]*$)|~{3,}+(?=[^~\n]*$)))[^\n]*\n?|(?P<ticks>`++)"
    rf"|(?P<element><(?:pre|code|script|style)\b)|{FORMULA}|(?<!\\)\\(?P<escaped>[$*_`#])",
    re.MULTILINE,
)


class Kept:
    """Finished pieces. Each leaves its number behind, between characters that no card holds."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def add(self, piece: str) -> str:
        self.pieces.append(piece)
        return f"\x06{len(self.pieces) - 1}\x07"

    def restore(self, text: str) -> str:
        return re.sub("\x06([0-9]+)\x07", lambda found: self.pieces[int(found[1])], text)


def plain_text(written: str, *, in_html: bool) -> str:
    """Markdown may hold tags too, so both kinds end by being read as HTML."""
    kept = Kept()
    source = _set_aside(written, kept, in_html=in_html)
    keep_lines = not (in_html and re.search(LINE_BREAK, source))
    source = source if in_html else _without_markdown(source)
    source = re.sub(r"\[sound:(?=[^\s\]])", "[sound: ", source)
    try:
        text = tags.text_of(source, kept.restore, keep_lines=keep_lines)
    except tags.TooIntricate:
        return written
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    return kept.restore(re.sub(r"\n{3,}", "\n\n", text)).strip("\n")


def _without_markdown(source: str) -> str:
    source = re.sub(r"(?m)^#{1,6} +(?!of )", "", source)  # "# of leaves" is a count
    source = re.sub(rf"(?P<image>!)?{LINK}", _link, source)
    source = re.sub(r"!\[\[([^\[\]\n]+\.(?:png|jpe?g|gif|svg|webp))\]\]", r"[image: \1]", source)
    for _ in range(2):  # italics may stand inside bold
        source = re.sub(EMPHASIS, r"\g<stressed>", source)
    return source


def _link(found: re.Match[str]) -> str:
    label, target = found["label"], found["target"]
    if found["image"]:
        return tags.image(target)
    return target if label in ("", target) else f"{label} ({target})"


def _set_aside(text: str, kept: Kept, *, in_html: bool) -> str:
    parts, position = [], 0
    missing: set[str] = set()  # searching again for these would take quadratic time
    while found := (IN_HTML if in_html else IN_MARKDOWN).search(text, position):
        parts.append(text[position : found.start()])
        kind, position, closer = found.lastgroup, found.end(), _closer(found)
        body = ""
        if closer:
            end = -1 if closer in missing else text.find(closer, position)
            if end < 0:
                missing.add(closer)
                parts.append(found[0])
                continue
            body, position = text[position:end], end + len(closer)
        written = text[found.start() : position]
        if kind in ("element", None):
            parts.append(written.replace("*", "&#42;"))  # stars in code are not emphasis
        elif kind == "fence":
            parts.append(kept.add(body.rstrip()))
        elif kind in ("ticks", "escaped"):
            parts.append(kept.add(body or found[0][-1]))
        else:
            shown = _formula(found, _decoded(body, in_html), _decoded(written, in_html))
            if shown is None and in_html and tags.TAG.search(written):
                parts.append(written)
            else:
                parts.append(kept.add(shown or _decoded(written, in_html)))
    return "".join([*parts, text[position:]])


def _closer(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "opener":
            return CLOSERS.get(found[0]) or found[0].replace("begin", "end")
        case "element":
            return f"</{found[0][1:]}>"
        case "fence" | "ticks":
            return found[found.lastgroup].strip()
    return ""


def _decoded(text: str, in_html: bool) -> str:
    """Anki's editor leaves entities and line breaks inside formulas."""
    if not in_html:
        return text
    text = re.sub(r"<br ?/?>|</?div>", " ", text)
    return re.sub(r"&#?\w{1,30};", lambda found: html.unescape(found[0]), text).replace("\xa0", " ")


def _formula(found: re.Match[str], body: str, written: str) -> str | None:
    from cards.markup.latex import convert

    opener = found[0]
    if re.search(r"</[A-Za-z]|<img\s", written):
        return None
    if found["fraction"]:
        return _in_sentence(convert(written), found)
    if found["dollars"]:
        return convert(written[1:-1])
    if opener.startswith("\\begin"):
        return convert(written)
    if opener == "[[MATH]]" and "\\" not in body:
        return body  # typed as plain text, where `Sigma_intra` has a whole word as its index
    if opener == "[latex]" and (inner := re.fullmatch(r"\s*\$\$?([^$]+)\$\$?\s*", body)):
        return convert(inner[1])
    if opener == "$$" and body[:1].isdigit() and body[-1:].isspace():
        return None
    if opener.startswith("\\\\") and not re.search(r"(?<!\\)\\[A-Za-z]", body):
        body = re.sub(r"\\\\(\\\\|(?=\S))", lambda pair: pair[1] or "\\", body)
    return convert(body)


def _in_sentence(quotient: str | None, found: re.Match[str]) -> str | None:
    """Without delimiters, only the neighbours tell whether a fraction needs brackets."""
    from cards.markup.latex_terms import is_numeric

    before = found.string[max(found.start() - 12, 0) : found.start()]
    after = found.string[found.end() : found.end() + 12]
    before, after = (re.sub(f"[{OPEN}{CLOSE}]", "", side) for side in (before, after))
    if quotient is None or (is_numeric(quotient) and before.rstrip(" ")[-1:].isdecimal()):
        return None
    starts = re.search(r"(?:^|[\n=(+,:-]|[^\W\d]{2} |\. ) *$", before)
    ends = re.match(r" *(?:$|[\n=)+,.;?-])| +[^\W\d]{2}", after)
    beside = re.findall(r"[a-z]+", before)[-1:] + re.findall(r"[a-z]+", after)[:1]
    is_alone = starts and ends and not any(f"\\{word}" in FUNCTIONS for word in beside)
    return quotient if is_alone else f"({quotient})"
