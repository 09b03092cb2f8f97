"""Progress by topic, and the page for going through one."""

from functools import partial

from rich.text import Text

from cards.queues import Scope
from cards.statistics import TopicProgress, by_topic
from quiz.agenda import Selection
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host
from quiz.tui.study import study


def topic_name(topic: TopicProgress, topics: list[TopicProgress]) -> str:
    """Topics outside the first deck carry their deck's name."""
    if topic.deck == topics[0].deck and topic.topic:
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


class TopicsPage(MenuPage):
    title = "Go through a topic"
    about = "Shows every card of a topic in order, due or not. Your grades count as reviews."

    def __init__(self, host: Host) -> None:
        topics = by_topic(host.collection.queues())
        options = [
            Option(topic_name(topic, topics), partial(self.start, topic), topic_bar(topic, 20))
            for topic in topics
        ]
        super().__init__(host, options=options)

    def start(self, topic: TopicProgress) -> None:
        self.host.replace(study(self.host, Selection(Scope(topic.deck, topic.topic), again=True)))
