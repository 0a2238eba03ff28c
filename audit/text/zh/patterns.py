"""Chinese wording that needs a pattern. The shared code joins each with the other languages' of that name."""

from audit.text.zh import answer_patterns
from audit.text.zh.numerals import NUMERAL_OPENING, RANGE_END

_TOOL = "(?:工具|函数|接口|换算器|计算器)"
_READS = "查询|查看|读取|获取|搜索|列出"
_WRITES = "修改|更新|删除|创建|新建|添加|写入|取消|退款|发送|保存"

PATTERNS = {
    **answer_patterns.PATTERNS,
    # Numbers and units
    "numeral_opening": NUMERAL_OPENING,
    "after_a_year": "的?",  # between 明年 and a date
    "range_word": " ?[到至] ?",
    "range_end": RANGE_END,
    "range_scale": "(?:[百千]?[万亿]|[百千])(?![米克卡瓦焦帕])",
    "one_of_something": "每",
    "adjacent_day": "[次翌]日|隔天|第二天|[前后]一天",
    # Dialogue
    "imperative": r"就?(?![不没别])([^\x00-\x7f]{1,2}?)吧?",
    "closing_order": (  # 交吧, 弄吧, and the bare verb after a pause
        "(?:(?:[，。,! ]|^)(?:那就|就|直接|你)?(?![算别不再等])[^\\x00-\\x7f，。]吧"
        "|[，。,! ](?:那就|就|你?直接|快|赶紧)?[转挂办订约交发退买付])[。! ]*$"
    ),
    "or": "或者?",
    "asking_or": "还是",
    "date_label": "日期|时间",
    "basis": "按照?([^,，]{1,12}?)来?(?:计算|(?<!换)算|理解|处理)",  # 按公里算: "taking it as kilometres"
    "pleasantry": (
        "(?:还有|有没有|是否还|还需要).{0,4}(?:什么|其他|其它|别的)[^？?。]{0,20}[？?]"
        "|(?:如有|如需|如果|若)[^。！!]{0,40}请(?:随时)?告(?:诉|知)"
    ),
    "request": "[请請麻][烦您你先再]{0,3}(?:问|問|告诉|告訴|告知|提供|确认|確認|补充|说明|指定|选择|给出)",
    "polite_request": "能不能|可不可以|麻烦|帮我",
    "offers_an_extra": "，.{0,4}(?:要不要|需不需要|(?:要|需要).{0,4}吗)",
    "before_an_ordinal": "第",
    "count_ending": "数|额",
    "vague_day": "当天|当日|现在|目前|当前|此刻",
    "the_present": "现在的|当前的?|原来的",
    "dismissal": "(?:先|就|也|暂时|这次){0,4}(?:不|别|甭)(?!错|变|多).{1,2}了",
    "named_zone": "[^么的个段]时间|时区",
    "named_place": "[^\\W\\x00-\\xff]{2}",
    "regions": "^(?:.{2,3}[省市](?=....)){1,3}",
    "region": "^.{2,3}[省市](?=..)|^中国(?=..)",
    "pondering": (
        "想想|想一[想下]|考虑|商量|问问|问一?下|看看.?$|没想好|(?:再|先|我去?)(?:确认|核对|查)一?下|我[找查]{2}"
    ),
    "delay": (
        "再[说讲看]|等等|等一?下|等会|等我|稍等|先等|且慢|慢着|[暂缓]一?[缓下]|先放|改天|回头|下次|[不别]着?急|待会"
        "|过[两几]天|^等.{1,12}再|[月天周年后底晚点了]再(?!次|一|也)|(?:先|暂时?)[不别]|一会"
    ),
    "urgent_order": "(?<![不别])(?:直接|赶紧)[^不别]{1,2}吧?$|^[^\\x00-\\x7f算别不再等]吧不",
    "inability": "无法|不能|不支持",
    "under_way": "到账|处理中|受理",
    "giving_up": (
        "^(?:[^吧]*[了就是然])?(?:那|我|也){0,3}[不别莫甭](?![错早少贵多])([^\\W\\x00-\\xff]{1,2}?)([了勒啦]?)[吧哈啊]?$"
    ),
    "go_ahead_question": (
        "[?吗]|请.{0,2}(?:确认|核对)|回复.{0,2}确认|确认.{0,2}后|(?:没问题|可以)的?[话我]|我(?:将|这就|马上)|即将"
    ),
    "open_choice": (
        "^(?:您说的)?是(?![否的]).{1,20}吗|介意|哪|什么|多少|几[点个号位]|怎么(?!样)|还是|有没有|(?:有|信息).{0,6}(?:问题|要改|修改)"
    ),
    "grand_total": "合计|共计|总计|实[付退]",
    "checking": "核验|验证|校验|核实|核对|认证|审核",
    "verdict_key": "通过|匹配|已验证|有效",
    "passed": "^是$|通过|成功|匹配|一致|无误|已[验核认确]|有效|正确",
    "not_passed": "[不未没否待但需]|无(?!误)|部分|发送",
    "once_more": "再|又|重新|第二",
    "proviso": "除了|以外|之外|除非|如果|要是|怎么|为什么|重复|两次|错|漏",
    "placeholder": "(?:请输入|请填写|您的|你的|待补充|待填写|某某)\\S{0,8}",
    # Descriptions
    "means": "表示|代表|为|是|即|指",
    "is_written_as": "用|填|传",
    "before_a_default": "默认值?(?:为|是|使用)?|缺省值?为?",
    "after_a_default": "默认",
    "beside_the_point": "[，,;(]默认[^，,;)]*|^[^，,;(]*后(?=是否)|否则.*",  # in the description of a switch
    # Claims that a tool was used
    "tool": _TOOL,
    "tool_was_used": (
        rf"(?:已经?|刚刚?|刚才)(?:[为帮][您你])?(?:调用|使用|通过|用).{{0,24}}{_TOOL}"
        rf"|(?:调用|使用|用|运行)[了过].{{0,24}}{_TOOL}"
        rf"|(?:根据|经过?|通过|使用|调用|用).{{0,24}}{_TOOL}"
        r".{0,4}(?:得出|得到|算出|查到|结果|[算询]后?[，,：:]|[算询]了|算过)"
        rf"|{_TOOL}(?:返回|显示|算出|给出|的?(?:计算|换算|查询)?的?结果)"
    ),
    "setback": "没|未|无法|不[能会可同是支允行]|拒绝|失败|错误|报错|拦|批准|审批",
    "not_yet": "如果|若|可以|将|会|才能|即可|需要|请|吗",
    # Tool definitions
    "reads": _READS,
    "writes": _WRITES,
    "reads_and_writes": rf"(?:{_READS})[^。；]{{0,8}}(?:或者?|并且?|、|/)(?:{_WRITES})(?!记录|时间|状态|进度)|增删改查",
    "job_selector": "操作(?:类型)?|动作",
    "closed_set": "单位|币种|状态",
    "listed_values": "可选值|取值|枚举|之一",
    "last_value": "或者?",
    "example": "例如|比如|如[：:]|格式",
    "raw_command": "命令",
    "raw_sql": "sql ?语句",
    "raw_path": "文件路径",
}
