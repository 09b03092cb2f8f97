"""Progress by topic, and the page for going through one."""

from functools import partial

from cards.store.due import Scope
from cards.store.statistics import TopicProgress, by_topic
from quiz.study.daily_queue import Selection
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host
from quiz.tui.study import study
from quiz.views.topics import topic_bar, topic_name


class TopicsPage(MenuPage):
    title = "Go through a topic"
    about = "Shows every card of a topic in order, due or not. Your grades count as reviews."

    def __init__(self, host: Host) -> None:
        topics = by_topic(host.collection.queues())
        options = [
            Option(
                topic_name(topic, topics[0].deck), partial(self.start, topic), topic_bar(topic, 20)
            )
            for topic in topics
        ]
        super().__init__(host, options=options)

    def start(self, topic: TopicProgress) -> None:
        self.host.replace(study(self.host, Selection(Scope(topic.deck, topic.topic), again=True)))
