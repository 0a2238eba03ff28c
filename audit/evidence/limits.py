"""Every window and cap of the evidence and of the checks. They keep the time for one value or figure constant."""

# How far back a rule looks, in exchanges or in the messages of one role.
OPEN = 2  # a request or a proposal is still being dealt with
RECENT = 4  # words and numbers are at hand, to be reworded, corrected or calculated with
BINDING = 8  # a choice, a wish or a direction still holds

# How much of one message is read, in characters, where a rule has no word to look up.
TURN_OPENING = 2000
SHORT_TURN = 500  # a longer one is a document, which mentions much in passing

# How many things are compared with one value.
MOST_MENTIONS = 64  # in one message, or under one key in the messages of one role
MOST_NEIGHBOURS = 64  # values of its call, calls of its reply, earlier calls, members of its enum, rival records
MOST_SIBLINGS = 16  # values of one sort in its object, and the fields that name a record
MOST_FIELDS = 256  # of results, for one look-up
MOST_CHARACTERS = 16_000  # likewise

# Arithmetic. Among more numbers than these, some sum would always fit.
MOST_TERMS = 6
MOST_OPERANDS = 24
OPERANDS = 12  # for a figure in an answer, from each kind of source

# What an answer is held against. Past `MOST_VERDICTS`, the rest is named as not checked.
MOST_VERDICTS = 1000  # of one check on one answer
RECENT_WRITES = 64
RECENT_RESULTS = 32
RECENT_ANSWERS = 32  # that a recap may repeat
RESULT_FIELDS = 2000
RESULT_CHARACTERS = 20_000  # of a write's result, searched for what it touched
MOST_RIVALS = 200  # ids, dates or times that a figure is compared with
LABEL_REACH = 40  # characters beside a figure
QUOTE = 120  # characters of an answer or a result that a finding shows

# What is searched without an index.
UNINDEXED = 24  # messages of one role, or pages of results
LONGEST_WHOLE_RESULT = 64_000  # characters; a longer result is read in pages
PAGE = 8000
