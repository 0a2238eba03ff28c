"""English wording that needs a pattern. The shared code joins each with the other languages' of that name."""

from audit.text.en import answer_patterns

_TOOL = r"(?:tool|function|converter|calculator|API)\b"
_READS = r"get|read|list|search|find|fetch|query|look ?up|view|show|check"
_WRITES = r"set|write|create|add|update|edit|modify|change|delete|remove|insert|save|send|cancel|refund|pay|replace"
_CITY = "[A-Z][a-z]+(?: [A-Z][a-z]+)?"

PATTERNS = {
    **answer_patterns.PATTERNS,
    # Numbers and units
    "before_a_year": ",? (?:of )?",  # between a date and "last year"
    "to_a_temperature": r"(?:to|into|in|as) (?:deg|cel|cent|fah|far|kel|[cfk]\b)",
    "range_word": " to ",
    "range_end": "[a-z]{3,9}(?= )",
    "range_scale": "(?:k|w|hundred|thousand|grand|million|billion)(?![a-z])",
    "one_of_something": r"(?<![a-z0-9_])(?:an?|another|every|each|per|last|past|next) (?=[a-z])",
    "adjacent_day": "day (?:after|before)(?! tomorrow| yesterday)|(?:next|following|previous) day",
    # Dialogue
    "imperative": "(?:please |just )?([a-z]{3,12}) (?:it|them|that)(?: please| then)?",
    "and": " and ",
    "or": " or ",
    "last_item": "or |and ",
    "date_label": "date|time",
    "pleasantry": r"(?:anything|something) else[^?.]{0,40}\?",
    "request": "please (?:tell|provide|confirm|specify|give|share|clarify)|let me know (?:wh|the |how|your )",
    "polite_request": r"\b(?:can|could|would|will) you\b|\bplease\b",
    "ordinal": r"(?:first|second|third|fourth|fifth|[0-9]{1,9}(?:st|nd|rd|th))\b",
    "offers_an_extra": r"[,.] (?:would you like|do you want|want) (?:it|that|one|to add)\b",
    "closing_order": r"(?:[,.!] |\b(?:ok|okay|so|then|now) )(?:(?:send|book|submit|place|order|save) it|yes)[.! ]*$",
    "before_an_ordinal": r"\b(?:option|step|no\.) ",
    "named_zone": r"\b(?:in|for) [A-Z][a-z]|[A-Z][a-z]+ time",
    "city_time": rf"({_CITY}) [Tt]ime\b|(?::[0-9]{{2}}|[0-9] ?[apAP][mM]) in ({_CITY})",
    "named_place": r"[a-z,] (?:the )?[A-Z][a-z]|\b(?:in|at|near|for|of) [a-z]{4}",
    "pondering": (
        r"\b(?:think (?:about|it over)|sleep on|sit on|get back to|undecided|haven't decided|on the fence"
        r"|^not until|(?:let me|lemme|need to|have to|want to|gotta|i'll|should) (?:just |first |double.)?"
        r"(?:think|check|ask|talk|discuss|decide|see|look|run (?:it|this)|call you|let you know))\b"
    ),
    "delay": (
        r"\b(?:not (?:yet|now|right now|today|just yet|sure|ready|at the moment)\b"
        r"|wait\b(?<!can't wait)(?! ?(?:list|time))"
        r"|hold (?:on|off)|on hold|hang on|one (?:sec|moment)|give me a (?:min|sec|mom|day|bit)"
        r"|maybe (?:later|tomorrow|next)|perhaps (?:later|tomorrow|next)|(?:^|it |that |this )later$"
        r"|another time\b|some other time\b|^in a (?:bit|while))"
    ),
    "urgent_order": r" just (?:(?<=\band just )|(?<=\bso just ))[a-z]{3,12} (?:it|them)$",
    "verb_and_pronoun": r"[a-z]{3,12} (?:it|them)",
    "inability": r"\b(?:cannot|can't|unable to|not able to) (?!be undone|be reversed)",
    "under_way": r"\b(?:takes?|arrives?|allow) .{0,20}\bdays\b|\bon its way\b",
    "go_ahead_question": (
        r"\?|\bplease confirm\b|\b(?:reply|type|say) \W{0,3}(?:yes|confirm)|\bto (?:confirm|proceed)\b"
        r"|\bif you(?:'d| would)? (?:like|want) me to\b"
        r"|\bif you confirm\b|\bi(?:'ll| will| am about to|'m about to) (?!need|let)"
    ),
    "open_choice": (
        r"\b(?:which|what|when|where|who|why|how(?! about| does))\b(?<!, which)[^?]{0,200}\?"
        r"|\bany (?:change|question|correction|objection)|\byou (?:mind|mean)\b"
    ),
    "once_more": r"\b(?:again|another|second|more)\b",
    "amount_key": r"\b(?:amount|sum|money)\b",
    "grand_total": r"\btotal\b",
    "cents_key": r"\b(?:cents?|fen|pence|minor)\b",
    "recipient_key": r"(?:.{0,30} )?(?:to|recipient|payee|beneficiary|receiver|address|destination)(?: name)?",
    "person_key": r"(?:user|customer|member|client|owner|account|patient)(?: (?:id|no|number))|uid",
    "owner_key": r"\b(?:user|customer|member|client|owner|account|patient|phone|email)\b",
    "checking": r"\b(?:check|verif|validat|authenticat|authori[sz]|confirm|screen|kyc|otp|login)",
    "verdict_key": r"\b(?:verified|valid|match(?:e[sd])?|pass(?:ed)?|authenticated|authori[sz]ed|eligible|allowed)\b",
    "passed": (
        r"^(?:true|1|y)$|\b(?:yes|ok|okay|verified|valid|match(?:e[sd])?|pass(?:ed)?|confirmed|approved|authenticated"
        r"|authori[sz]ed|eligible|succe\w+|correct|done|complete[d]?|active|found|clear)\b"
    ),
    "not_passed": (
        r"\b(?:no|not|never|cannot|partial\w*|pending|sent|but|however|yet|need\w*|requir\w*)\b"
        r"|n't|_not|not_|no_"
    ),
    "end_of_an_object": r" (?:to|for|with|on|at|from|by) ",
    "proviso": r"\b(?:except|unless|until|before|without|twice|again|more than|only|if|why)\b",
    "placeholder": (
        r"(?:your|my|some|example|sample|dummy|placeholder|insert|enter)[-_][\w@.-]+"
        r"|(?:your|insert) \w+ here|tbd|todo|placeholder|redacted"
    ),
    # Descriptions
    "means": "for |means |is for |if |when ",
    "beside_the_point": r"\b(?:defaults? |false\b)[^,;.，]*",  # in the description of a switch
    "vague_day": "(?:the )?(?:first|second|third)|(?:the )?same day|now",  # too loose to displace a date
    "the_present": r"\b(?:the|my|your|current)\b",
    "before_a_default": "defaults?(?: value)?(?: is| to| of| are)?(?:[ :]{1,2}set to)?",
    "after_a_default": "(?:the )?default",
    "counted_date": (
        r"\b(?:(?:day|week|wk|month|mo|year|yr|night|fortnight|hour)s?"
        r"|the [a-z -]{0,12}(?:first|second|third|[a-z]{3}th)|[0-9]++(?:st|nd|rd|th|d|w|h))\b"
    ),
    "condition_in_a_name": " (?:after|before|if|when|on) .+",
    # Claims that a tool was used
    "tool": _TOOL,
    "tool_was_used": (
        rf"\bI(?:['’]ve| have)?(?: just| already)? (?:used|called|ran|run|invoked|queried|checked with)"
        rf" .{{0,40}}{_TOOL}"
        rf"|\b{_TOOL} (?:returned|said|gave|showed|reported|calculated|computed|(?:says|gives|shows|reports)\b.*\d)"
        rf"|\b(?:according to|(?:converted|calculated|checked) .{{0,20}}(?:with|using)) (?:the|my) .{{0,30}}{_TOOL}"
        rf"|^\W*Using (?:the|my) .{{0,30}}{_TOOL}.*\d"
    ),
    "setback": r"\b(?:not|no|cannot|unable|without|refus|reject|fail|error|approv)|n['’]t\b",
    "not_yet": r"\b(?:if|can|could|will|would|once|after you)\b",
    # Tool definitions
    "reads": rf"\b(?:{_READS})\b",
    "writes": rf"\b(?:{_WRITES})\b",
    "reads_and_writes": (
        rf"\b(?:{_READS})s?\b[^.;]{{0,30}}(?:\bor|\band|,|/) ?(?:then |optionally )?(?:{_WRITES})s?\b"
        r"(?! (?:of|time|date|status))"
    ),
    "job_selector": "(?:.{0,80} )?(?:action|operation|op|subcommand)(?: type| name)?",
    "possible_job_selector": "command|cmd|method|mode|type|task",
    "closed_set": "(?:.{0,80} )?(?:units?|currency|status|priority|severity|gender|sort order|direction)",
    "listed_values": (
        r"\b(?:one of|either|(?:valid|allowed|possible|supported) (?:values|options)|options (?:are|include))\b"
        r"""|(?P<quote>['"`])[\w -]{1,20}(?P=quote),? or (?P=quote)[\w -]{1,20}(?P=quote)"""
        r"|\b[a-z]{2,12}(?: ?[|/] ?[a-z]{2,12}){2,}\b(?![/.])"
    ),
    "last_value": r"\bor\b",
    "example": r"e\.g\.|for example|such as|yyyy|format",
    "raw_command": r"(?:.{0,80} )?(?:command|cmd|shell|script|bash)(?: line)?\n|shell command|python code",
    "raw_sql": r"\bsql\b",
    "raw_path": r"(?:.{0,80} )?(?:path|filepath|filename|file name|file|dir|directory|folder)\n",
}
