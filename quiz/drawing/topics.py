"""A topic's name and bar."""

from rich.text import Text

from cards.statistics import TopicProgress


def topic_name(topic: TopicProgress, first_deck: str) -> str:
    """Topics outside the first deck carry their deck's name."""
    if topic.deck == first_deck and topic.topic:
        return topic.topic.capitalize()
    return " · ".join(filter(None, (topic.deck, topic.topic)))


def topic_bar(topic: TopicProgress, width: int) -> Text:
    learnt, seen = (-(-count * width // topic.total) for count in (topic.learnt, topic.seen))
    return Text.assemble(
        ("■" * learnt, "accent"),
        ("□" * (seen - learnt), "accent"),
        ("·" * (width - seen), "faint"),
        (f"{topic.learnt:>4}/{topic.total}", "muted"),
    )
