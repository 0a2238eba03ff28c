"""English wording in an assistant's answers and in tools' results. All of it is matched in folded text.

A pattern that ends in `$` is tried on the words before a verb or a figure, and one that begins with `^` on those after.
"""

_ADVERBS = r"(?:(?:now|just|already|also|all|both|then|since|[a-z]+ly) +)*"
_HAVE = r"(?:'ve| +have)"

PATTERNS = {
    # Reports of an action, from the surest to the faintest
    "i_did": rf"\b(?:i|we){_HAVE}? +{_ADVERBS}(?:(?:gone|went) ahead and +{_ADVERBS})?$",
    "it_succeeded": r"\bsuccessfully +$",
    "succeeded": r"^ +successfully\b",
    "it_is_done": rf"(?:\bhas|\bhave|'s|'ve) +{_ADVERBS}been +{_ADVERBS}$|\b(?:is|are) +now +$",
    "it_is_so": rf"(?:\b(?:is|are|was|were)|'re|'s) +{_ADVERBS}$|^\W*(?:all +)?$",
    "bare_past": r"[a-z] *$",  # a clause that ends on its verb: "Order cancelled"
    "unlisted_verb": r"successfully(?<!unsuccessfully) +([a-z]{2,20}ed)\b|went through\b",
    "is_done": "^went through",
    "as_well": r"\b(?:also|again|another|too|as well|same for)\b",
    "and_also": rf"\band +{_ADVERBS}$",
    # What makes such words no report
    "hedge_before": (
        r"\b(?:if|once|when|whenever|after|until|unless|whether|before|as soon as|in case|assuming|suppose|will|would"
        r"|should|may(?! +[0-9])|might|must|could|can|cannot|only|no|not|never|nothing|none|neither|nor|ensure"
        r"|make sure|verify"
        r"|check(?= +(?:that|your|the))|confirm|said|says|mentioned|told|believe|think|claimed|incorrectly"
        r"|mistakenly|any|to be|get(?= +$))\b|\byou(?:'ve| have)? +$"
        r"|n't\b|'ll\b|(?<!confirm )\b(?:that|which|who|what|where|how|why) *$"
    ),
    "assurance": r"\b(?:i|we) (?:can|am (?:happy|pleased|glad) to) confirm(?: that)?|\bno (?:problem|worries)\b",
    "hedge_after": (
        r"^ *(?:by (?:some|an?other)\w*|that (?:you|your|the|there|it)"
        r"|nothing|no|none|(?:the|my) (?:summary|answer|estimate))\b"
        r"|^[^,]*\b(?:below|following|as follows|draft)\b"
    ),
    "rule_after": r"\b(?:if|once|when|after|unless|only|within|automatically|upon|as soon as)\b",
    "condition": r"^\W*(?:if|once|when|unless|assuming|for example|e\.g)\b",
    "only_looked": (
        r"\b(?:search|look-?up|verification|authentication|identity|review|calculation|conversion|analysis|comparison"
        r"|mistake|error|note|summary|list|filter|assumption)\b"
        r"|\b(?:verifi|authenticat|identifi|locat|retriev|review|check|calculat|convert|deliver|receiv|fetch|obtain"
        r"|determin)ed"
    ),
    "not_again": r"\b(?:already|previous(?:ly)?|earlier|before|twice|duplicate|not|no need)\b|n't",
    "earlier": r"\b(?:already|previous(?:ly)?|earlier|originally|ago|since [0-9]+|last (?:week|month|year))\b",
    "a_request": r"\b(?:request|application|ticket|claim)\b",
    "addressed": r"\byour?\b",
    "every_one": r"\b(?:all|both|every|everyone|everything|each)\b(?! set\b)",
    "admission": (
        r"\b(?:fail(?:ed|s|ure)|unable|unsuccessful|unfortunately|could ?n[o']t|can ?n?[o']t|(?:did|was|were|has"
        r"|have) ?n[o']t"
        r"|an? (?:\w+ )?(?:error|issue|problem)|denied|declined|rejected|refused|timed out|except"
        r"|blocked|bounced|however"
        r"|but)\b"
    ),
    "open_question": r"^\W*(?:how|what|when|why|where|which|who|is|are|was|were|has|have|did|does)\b",
    "asks_to_confirm": r"\b(?:please confirm|shall i|should i|do you confirm|to proceed)\b",
    "farewell": r"\b(?:thanks|thank you|that's (?:all|it)|bye|goodbye|nothing else|recap|summar\w+)\b",
    # Results
    "failure": (
        r"(?:error|exception)\b|^please (?:provide|specify)"
        r"|\b(?:traceback|fail(?:ed|ure|s)?|denied|forbidden|unauthori[sz]ed|refused|declined|rejected"
        r"|invalid|unsupported|(?:is|are) (?:required|missing)|missing (?:required|field|parameter|argument)"
        r"|insufficient|time[d ]* ?out|unavailable|unable to|could ?n[o']t|can ?n?[o']t|no such"
        r"|does ?n[o']t exist"
        r"|not (?:found|allowed|permitted|enough|available|eligible|authori[sz]ed|supported|executed|sent|processed)"
        r"|conflict|exceed(?:s|ed)|too many requests|bad (?:request|gateway)|fatal|aborted|blocked by|unsuccessful"
        r"|(?:requires?|needs?) (?:user )?(?:confirm\w*|consent|action)|confirm\w* required)\b"
        r"|\b(?:http|status(?: code)?):? ?[45][0-9]{2}\b|\bexit(?:ed with)? (?:code|status):? ?[1-9]"
    ),
    "no_answer": (  # a failure that leaves open whether the call took effect
        r"time[d _-]*out|deadline.?exceeded|traceback|exception|[a-z]error\b|crash|interrupted|may (?:or may not )?have"
        r"|connection.?(?:reset|lost|closed|aborted)|no response|internal.?(?:server.?)?error|bad gateway"
        r"|(?:http|status|code)\W{0,4}50[024]\b|result cannot be used"
        r"|(?:outcome|status|result|state).?unknown|system.?error"
    ),
    "no_failure": (
        r"\b(?:no|0|zero|without) (?:errors?|fail\w+|conflicts?)\b|\b(?:errors?|fail\w+)[:=] ?(?:0|none|null|false)\b"
    ),
    "success": r"\b(?:ok|okay|success\w*|succeeded|done|accepted|created|completed)\b",
    "not_so": r"\b(?:not|no|non|never|can|may|free|eligible|allowed)\b",
    "state_key": r"\b(?:status|state|stage|progress)\b",
    # Figures
    "id_label": (r"(?:\b(?:id|number|no\.|code|reference|ref|ticket|pin|ending (?:in|with))\b(?: +is)?)[ :#*`\"'(]*$"),
    "illustration": (
        r"e\.g\.|\b(?:for (?:example|instance)|such as|example|format|looks? like|something like|suppose)\b"
    ),
    "advice": r"\b(?:recommend|suggest|advis|try|allow)",
    "total": (
        r"\b(?:\w*total\w*|sum|differ\w*|remain\w*|sav\w+|more|less|extra|additional|cheaper|combined|net|after)\b"
        "|[=×+]"
    ),
    "roughly": (
        r"(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|over|under|than|up to|at least)|[~≈])[ *$€£¥]*$"
    ),
    "state_is": rf"(?:\b(?:is|are|was|were|been|has|have)|\bstatus\W*) *{_ADVERBS}$",
    # Calls written as text
    "wants_a_sample": (
        r"\b(?:example|sample|snippet|template|(?:as|in|the) json|payload|schema|syntax|curl|pseudo-?code|transcript"
        r"|dialog(?:ue)?"
        r"|role-?play|write a script|(?:the|some|python|write) code|look like|how (?:do|would|can|to) (?:i |you "
        r"|we )?(?:call|invoke|use))\b"
    ),
}
