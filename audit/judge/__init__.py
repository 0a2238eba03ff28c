"""A model reads a conversation once, code verifies its quotes, and every replay looks the opinion up.

`case` is what is asked, `prompt` how, `verify` what is believed, `opinions` where that is kept, and `merge` what it
changes. Nothing here opens a socket: `record/` sends the questions.
"""

from pathlib import Path

USUAL_NAME = "audit.opinions"


def opinions_file(named: Path | None, suite: Path | None) -> Path:
    """The one that the user named, or else the usual one: beside the suite, or in this folder."""
    return named or (suite.with_name(USUAL_NAME) if suite else Path(USUAL_NAME))
