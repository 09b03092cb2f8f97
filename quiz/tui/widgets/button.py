"""A button of one line."""

from textual.content import Content
from textual.widgets import Button


class FlatButton(Button, inherit_css=False):
    """Button's own styles are many, and would slow the first frame."""

    def __init__(
        self,
        label: str | Content,
        *,
        id: str | None = None,
        name: str | None = None,
        action: str | None = None,
    ) -> None:
        super().__init__(label, id=id, name=name, action=action)
        self.can_focus, self.active_effect_duration = bool(action), 0
