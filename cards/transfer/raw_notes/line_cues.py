"""What one line of a student's notes sounds like, before its neighbours are considered."""

import re

MAX_QUESTION = 600
MAX_HEADING_WORDS = 9
MAX_TERM_WORDS = 5


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ASKING = "what|why|how|when|where|which|who|whom|whose"
HELPING = "is|are|was|were|do|does|did|can|could|should|would|will|has|have|must"
COUNTS = ("two", "three", "four", "five", "six", "seven", "eight")
INSTRUCTION = _words(
    r"(?:briefly |now )?(?:(?:define|explain|describe|discuss|summari[sz]e|distinguish|justify)\b"
    # These are nouns too: "State machines", "List slicing".
    r"|(?:state|list|name|outline|contrast|sketch|give|compare and contrast) "
    rf"(?:an?|the|one|some|all|any|at|each|both|examples?|\d+|{'|'.join(COUNTS)}|{ASKING}"
    r"|(?-i:[A-Z])\S*|\S+'s)\b)"
)
# These may as well be a step of an answer.
TASK = _words(
    r"(?:compare|contrast|calculate|compute|derive|prove|show|draw|write|identify|evaluate|find"
    r"|differentiate|illustrate|interpret|determine|solve|translate|provide|suggest|analy[sz]e) "
)
UNMARKED_QUESTION = _words(rf"(?:(?:{ASKING}) (?:{HELPING})|what's|how (?:to|many|much)) [^.:!]*$")
INTERROGATIVE = _words(rf"(?:{ASKING}|{HELPING})\b")
RHETORICAL = _words(
    r"(?:but|so|and|or|then|well|after all)[ ,]"
    rf"|(?:{ASKING})(?: not| so| come| then| bother| care| exactly)?\?"
    rf"|(?:{ASKING}) (?:(?:{HELPING}) )?(?:this|that|it)(?: \w+)?\?"
    r"|why (?:should|do) (?:we|you|i) care\?|(?:the |what's the |what is the )(?:catch|result)\?"
)
REFERS_BACK = _words(r"\b(?:it|its|they|them|their|this|these|each|your answer|examples?)\b")
ASPECT = _words(
    r"(?:(?:key|main|some|other|common|worked|an?|the) )?"
    r"(?:(?:dis)?advantage|pro|con|benefit|drawback|limitation|strength|weakness|downside|example"
    r"|note|step|use|application|formula|definition|intuition|cause|effect|consequence|symptom"
    r"|treatment|type|feature|characteristic|similaritie|difference|summary|proof|reason|stage"
    r"|phase|propertie|assumption|exception|point|result|solution|problem|risk)(?:e?s)?:?$"
)
DIVISION = _words(
    r"(?:ch|chap|chapter|part|section|unit|week|lecture|lesson|module|topic)\.? ?(?:\d+|[IVX]+)\b"
)
STATEMENT = _words(
    rf"^(?:it|they|this|these|we|you|there|see|also|e\.g|i\.e|because|both|usually|often)\b"
    rf"|(?<![\w-])(?:{HELPING}|means|may)\b|[=→<>≈]|: |, (?:like|such|but|so|which|e\.g)"
)
DEFINITION = re.compile(
    r"(?P<term>[^\W_][^:=?!,;]{0,59}?)(?: ?:| [-–—]| --|—)(?:(?<=—) *| +)(?=\S)"
)
# These label a remark, where a term would name a thing.
ASIDE = _words(
    r"(?:n\.?b\.?|p\.?s\.?|to[ -]?do|reminder|remember|hint|tip|warning|important|homework|exam"
    r"|deadline|due|date|author|lecturer|source|reading|e\.g\.?|i\.e\.?)$"
)
GLOSSARY = _words(r"(?:key |some |new )?(?:glossary|terms|terminology|definitions|vocab\w*):?$")
CONNECTIVE = _words(
    r"(?:in|for|on|at|by|with|as|to|if|when|where|such|like|including|and|but|or|so|then|other"
    r"|more|further|however|(?:especial|specifical|particular|name|main|typical|formal)ly)\b"
)
MARKS = _words(r" ?[(\[][^()\[\]]{1,60}[)\]]$")
SENTENCE_END = re.compile(r"(?<=[.?!])(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)\s+(?=\w)")


def sentences(text: str) -> list[str]:
    return SENTENCE_END.split(text)


def is_question(text: str) -> bool:
    """It ends by asking or instructing, perhaps after a sentence that sets the scene."""
    if len(text) > MAX_QUESTION:
        return False
    *before, last = sentences(MARKS.sub("", text))
    return bool(
        last.rstrip("\"'”’*_ ").endswith(("?", "？"))
        or INSTRUCTION.match(last)
        or INSTRUCTION.match(text)
        or (before and before[-1].endswith("?") and (TASK.match(last) or INTERROGATIVE.match(last)))
        or (not before and UNMARKED_QUESTION.match(last))
    )


def is_task(text: str) -> bool:
    return len(text) <= MAX_QUESTION and bool(TASK.match(text)) and len(sentences(text)) <= 2


def is_heading(text: str) -> bool:
    """A short phrase that names something and says nothing about it."""
    return (
        0 < len(text.split()) <= MAX_HEADING_WORDS
        and text[0].isalnum()
        and (not text.split()[0].islower() or text[1:2] == "-")  # as in "t-test"
        and any(map(str.isalpha, text))
        and not text.endswith((".", "!", "?", ",", ";"))
        and not STATEMENT.search(text)
    )


def promised(question: str) -> int:
    """How many parts the answer has, going by "the three kinds of"; at least a pair."""
    words = question.lower().split()
    counts = enumerate(COUNTS, 2)
    return max((count for count, word in counts if word in words or str(count) in words), default=2)


def mentions(question: str, heading: str) -> bool:
    words = [word for word in re.findall(r"\w+", heading.lower()) if word not in ("the", "a", "an")]
    return bool(words) and words[0] in re.findall(r"\w+", question.lower())


def definition(text: str) -> re.Match[str] | None:
    """The start of `Term: meaning` or `Term - meaning`, up to where the meaning begins."""
    match = DEFINITION.match(text)
    if not match or len(match["term"].split()) > MAX_TERM_WORDS or is_question(text):
        return None
    others = (ASIDE, ASPECT, DIVISION, CONNECTIVE)
    term = match["term"]
    named = any(map(str.isalpha, term)) and term.count("(") == term.count(")")
    # Hyphens bind, so that "In-order" is not taken for "In".
    remark = any(other.match(term.replace("-", "_")) for other in others)
    return match if named and not remark and not STATEMENT.search(term) else None


def subjects(text: str) -> set[str]:
    """Rough stems of the words that say what a line is about."""
    empty = f"{ASKING}|{HELPING}|the|and|for|with|from".split("|")
    words = re.findall(r"\w{3,}", text.lower())
    return {word.removesuffix("s")[:6] for word in words if word not in empty}
