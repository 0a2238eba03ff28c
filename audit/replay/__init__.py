"""Files to graded sessions."""
