"""A photo, as each framework spells it, does not switch the gate off."""

import pytest

import audit

WORDS = "Refund what the receipt says."
URL = "http://127.0.0.1/receipt.png"


def qwen_agent():
    from qwen_agent.llm.schema import ContentItem, Message

    return Message("user", [ContentItem(text=WORDS), ContentItem(image=URL)])


def agentscope():
    from agentscope.message import DataBlock, TextBlock, URLSource, UserMsg

    return UserMsg("user", [TextBlock(text=WORDS), DataBlock(source=URLSource(url=URL, media_type="image/png"))])


def langchain():
    from langchain_core.messages import HumanMessage

    return HumanMessage(content_blocks=[{"type": "text", "text": WORDS}, {"type": "image", "url": URL}])


def pydantic_ai():
    from pydantic_ai.messages import BinaryContent, ModelRequest, UserPromptPart

    return ModelRequest([UserPromptPart([WORDS, BinaryContent(b"\x89PNG", media_type="image/png")])])


@pytest.mark.parametrize("message", [qwen_agent, agentscope, langchain, pydantic_ai])
def test_a_value_that_may_be_in_a_photo_is_to_be_confirmed(message):
    @audit.tool(effect="pure", stop_on_guess=True)
    def refund(amount: float):
        return "Refunded."

    result = audit.Toolbox([refund]).dispatcher().dispatch("refund", {"amount": 83}, [message()])
    assert result.stopped_by == "provenance"
    assert "images" in result.content
