"""Owning up to a bug of ours, without showing a key that its traceback may quote."""

import os
import sys
import traceback

from audit.privacy.keys import without_keys


def our_bug(error: Exception) -> str:
    """The message for an exception that nothing expected. With AUDIT_DEBUG=1, the traceback is printed too."""
    message = f"audit failed with {type(error).__name__}. This is a bug in audit, and no fault of your files"
    if os.environ.get("AUDIT_DEBUG", "0") in ("", "0"):
        return f"{message}: please report it, with the traceback that AUDIT_DEBUG=1 prints."
    print(without_keys("".join(traceback.format_exception(error))), file=sys.stderr)
    return f"{message}: please report it."
