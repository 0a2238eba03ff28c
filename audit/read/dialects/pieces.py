"""A reply that was stored as several messages in a row."""

from audit.model.conversation import Message


def add_piece(messages: list[Message], piece: Message) -> None:
    """Appends it, or joins it to the reply that it carries on."""
    if not messages or not piece.role == messages[-1].role == "assistant":
        messages.append(piece)
        return
    last = messages[-1]
    source = last.source if last.text or not piece.text else piece.source  # where its words are
    unseen = last.unseen or piece.unseen
    messages[-1] = Message("assistant", last.text + piece.text, last.calls + piece.calls, unseen=unseen, source=source)
