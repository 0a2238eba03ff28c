"""Chinese wording in an assistant's answers and in tools' results. All of it is matched in folded text.

A pattern that ends in `$` is tried on the words before a verb or a figure, and one that begins with `^` on those after.
"""

_HAN = r"[^\W\x00-\xff]"  # far quicker to compile than the range of the characters
_FOR_YOU = "[为帮给替][您你]"
_ADVERBS = "(?:成功|全部|全额|顺利|正式|重新|同步|一并|自动|立即|强制|永久|原路|直接|提前|临时|在线|都|也|被| )*"
# What may stand between 已 and its verb. After a word for looking or being able, the verb is another one's.
_OBJECT = "(?:(?![查找核看可能列算了未没不]|尝试|整理|准备|记录|确认|筛选|说明|介绍|解释|推荐).){0,40}?"

PATTERNS = {
    # Reports of an action, from the surest to the faintest
    "i_did": (
        rf"(?:已经?|刚刚?){_ADVERBS}{_FOR_YOU}{_OBJECT}$"
        rf"|我刚才?[也就]?{_FOR_YOU}{_OBJECT}$"
        rf"|我们?(?:这边)?[也都]?已经?{_ADVERBS}(?:[将把向给按在]{_OBJECT})?$"
        rf"|已经?{_ADVERBS}[将把]{_OBJECT}$"
    ),
    "for_you": rf"{_FOR_YOU}{_OBJECT}$|我也{_ADVERBS}$",
    "did_for_you": "^(?:[好完掉上下过]?[了啦]|.{1,16}[了啦]\\W*$)",
    "it_succeeded": "成功 *$",
    "succeeded": "^(?:已经?)?成功(?!率|与否)|^(?:好|完|妥|上去?|下|到)[了啦]|^完[成毕](?!时间|日期)",
    "it_is_done": rf"已经?{_ADVERBS}(?:[向给按在于从为通]{_OBJECT})?$",
    "is_done": "^.{1,14}啦",
    "is_so": "^(?:掉|出去|过去|回去|过来)?[了啦]",
    "unlisted_verb": (
        rf"已经?{_ADVERBS}{_FOR_YOU}{_ADVERBS}((?![尝查找核看列算记确准搜匹推选挑读获定]){_HAN}{{2}})"
        rf"|成功(?<=({_HAN}{{2}})(?<![没未不有能])成功)(?=[，,。!\n]|$)"
    ),
    "done_verb": rf"已经?{_ADVERBS}({_HAN}{{2}})",
    "as_well": "也|再|还要|另",
    "and_also": f"并且?{_ADVERBS}$",
    # What makes such words no report
    "hedge_before": (
        "如果|如您|如已|若|假如|一旦|是否|是不是|有没有|只要|只有|除非|等到|^等|将会?$|会|可以|可能|需要|请|才|即可"
        "|必须|无法|不能|不是|并非|未|没有?"
        "|[您你](?:说|提到|之前|此前)|[您你]$|[我那]就$|这就|马上|现在就|准备|打算|确保|对于|凡是"
    ),
    "assurance": "没问题|请放心|会员|会议|请假|申请|邀请|请求|未来|年会|例会|周会",
    "hedge_after": (
        "^(?:成功|完成|好了?|过)?(?:的|之?后|以后|时(?![间段])|前|则|才|即|就|失败|不了|未|没|[满光])|[吗么呢吧]$|如下|以下"
    ),
    "condition": r"^\W*(?:如果|若|假如|一旦|只要|例如|比如|确认后)",
    "consequence": "[，,] ?(?:.{0,4}才[能会可]|方可)",
    "only_looked": (
        "查询|搜索|核实|核对|验证|计算|换算|分析|对比|筛选|整理|总结|汇总|说明|介绍|解释|解答|了解|展示|登录|认证|识别|签收|投递|妥投|派送"
    ),
    "not_again": "之前|此前|先前|刚才|刚刚|上次|过了|重复|不[会能再]|没有再|未再",
    "earlier": "之前|此前|早已|先前|上次|上个?月|上周|已于|过了",
    "a_request": "申请|工单|请求",
    "addressed": "[您你]",
    "every_one": "全部|都|均|所有|全员|一并",
    "admission": (
        "失败|未能|没能|无法|不能|[没未]有?(?:成功|.{1,2}成|通过|.{0,2}[到出上])|不支持|不了|抱歉|遗憾|出错|报错|超时"
        "|拒绝|被拒|异常|但|不过|除了"
    ),
    "open_question": "怎么|如何|为什么|多久|什么时候|是不是|是否|了吗|了没|了不$|啥时候",
    "asks_to_confirm": "请[您你]?确认|确认[后一无]|没问题(?:的话|我)|对[吗吧]|可以吗|行吗|[就再]给您?你?[办提下]",
    "farewell": "谢|没别的|没有了|没了|就这[些样]|再见|拜拜|辛苦|总结|汇总|捋",
    # Results
    "failure": (
        "失败|错误|异常|拒绝|无效|不支持|不合法|不足|超时|无法|不能|不可|不允许|不存在|未找到|没有?找到|无权"
        "|没有权限|已满|超[出过]限|繁忙|未成功|未受理|冲突|有误|缺少|^请(?:提供|指定)|需要?(?:用户)?(?:确认|同意)"
    ),
    "no_answer": "超时|[无未]响应|连接(?:中断|断开|重置)|(?:结果|状态)未知|(?:系统|网络|服务|内部)(?:异常|错误|繁忙)",
    "no_failure": "(?:无|没有|未发现)(?:错误|异常|失败|冲突)|失败[: ]*0|0 ?[条个笔项人]?失败|不可(?:撤[回销]|恢复|逆)",
    "success": "(?<![未不没])成功|已受理|正常",
    "not_so": "[未不待可]|免费|支持",
    "state_key": "状态|进度",
    # Figures
    "id_label": r"(?:单号|编号|[^型尾\d一二三四五六七八九十]号|尾号|号码|码|电话|热线)(?:是|为)?[ :#*`\"'(]*$",
    "illustration": "例如|比如|示例|格式|举例|假设|形如|如:",
    "advice": "建议|最好|记得|尽量|比如|预留|留出",
    "total": "共|合计|总|小计|差|省|平均",
    "roughly": "(?:约|大概|将近|近|超过|不到|至少|最多)[ *¥]*$",
    "state_is": f"{_HAN}[ :]*$",
    # Calls written as text
    "wants_a_sample": (
        "示例|例子|样例|范例|举个?例|[写段的]代码|模板|什么格式|报文|请求体|怎么调用?|如何调用|长什么样|模拟|[段个]对话|话术|写个?脚本"
    ),
}
