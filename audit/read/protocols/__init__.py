"""HTTP exchanges to rounds of conversation, one file per protocol. Knows nothing of gates or grades."""
