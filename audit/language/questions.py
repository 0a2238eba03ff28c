"""Whether an answer asks the user for something."""

import re

_PLEASANTRY = re.compile(
    r"(?:还有|有没有|是否还|还需要).{0,4}(?:什么|其他|其它|别的)[^？?。]{0,20}[？?]"
    r"|(?:如有|如需|如果|若)[^。！!]{0,40}请(?:随时)?告(?:诉|知)"
    r"|(?:anything|something) else[^?.]{0,40}\?|https?://\S+",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"[?？]|[请請麻][烦您你先再]{0,3}(?:问|問|告诉|告訴|告知|提供|确认|確認|补充|说明|指定|选择|给出)"
    r"|please (?:tell|provide|confirm|specify|give|share|clarify)|let me know (?:wh|the |how|your )",
    re.IGNORECASE,
)


def asks(answer: str) -> bool:
    """Whether the model is waiting for the user to tell it something."""
    return _QUESTION.search(_PLEASANTRY.sub("", answer)) is not None
