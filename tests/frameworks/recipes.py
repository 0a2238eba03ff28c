"""Each framework's agent, built by the recipe on docs/frameworks.md, and pointed at a stand-in."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field

import audit
from tests.standin import KEY, Say
from tests.support import ROOT, read

SYSTEM = "You work at an order desk. The goodwill payment is 15 yuan."
MODEL = "qwen-plus"


def sample(heading, language="py"):
    section = read(ROOT / "docs/frameworks.md").split(f"# {heading}\n")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def run_recipe(heading, **names):
    names |= {"audit": audit, "SYSTEM": SYSTEM}
    exec(compile(sample(heading), f"frameworks.md, {heading}", "exec", dont_inherit=True), names)
    return names


@dataclass
class Chat:
    """A conversation with one agent. `history` and `tools` are the framework's own objects."""

    say: Callable[[str], None]
    history: Callable[[], list]
    tools: list
    dump: Callable[[list], list] = field(default=lambda history: [each.model_dump(mode="json") for each in history])


def point_dashscope_at(server, patch):
    import dashscope

    patch.setattr(dashscope, "base_http_api_url", f"{server.root}/api/v1")
    patch.setattr(dashscope, "api_key", KEY)


def with_dashscope(server, patch, **gate):
    point_dashscope_at(server, patch)
    ask = run_recipe("dashscope", **gate)["ask"]
    messages = [{"role": "system", "content": SYSTEM}]

    def say(words):
        messages.append({"role": "user", "content": words})
        ask(MODEL, messages)

    return Chat(say, lambda: messages, gate["toolbox"].openai_tools(), list)


def with_qwen_agent(server, patch, **gate):
    """By default its calls and their results are markup in the text."""
    server.script = [Say(turn.text + "".join(map(markup, turn.calls))) for turn in server.script]
    return qwen_agent({"model": MODEL, "model_server": server.url, "api_key": KEY}, gate)


def markup(call):
    name, arguments = call
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>\n"


def with_qwen_agent_raw(server, patch, **gate):
    point_dashscope_at(server, patch)
    model = {"model": MODEL, "model_type": "qwen_dashscope", "api_key": KEY, "generate_cfg": {"use_raw_api": True}}
    return qwen_agent(model, gate)


def qwen_agent(model, gate):
    from qwen_agent.llm.schema import Message

    agent = run_recipe("Qwen-Agent", model=model, **gate)["agent"]
    messages = []

    def say(words):
        messages.append(Message("user", words))
        *_, added = agent.run(messages)
        messages.extend(added)

    return Chat(say, lambda: messages, list(agent.function_map.values()))


def with_agentscope(server, patch, **gate):
    from agentscope.credential import DashScopeCredential
    from agentscope.message import UserMsg
    from agentscope.model import DashScopeChatModel

    model = DashScopeChatModel(DashScopeCredential(api_key=KEY, base_url=server.url), MODEL, max_retries=0)
    names = run_recipe("AgentScope", model=model, **gate)
    agent = names["agent"]
    tools = [names["gate"].before(tool) for tool in gate["toolbox"].tools.values()]
    return Chat(lambda words: asyncio.run(agent.reply(UserMsg("user", words))), lambda: agent.state.context, tools)


def with_langchain(server, patch, **gate):
    from langchain_core.messages import HumanMessage
    from langchain_openai import ChatOpenAI

    model = ChatOpenAI(model=MODEL, base_url=server.url, api_key=KEY, max_retries=0)
    names = run_recipe("LangChain", model=model, **gate)
    messages = []

    def say(words):
        messages[:] = names["agent"].invoke({"messages": [*messages, HumanMessage(words)]})["messages"]

    return Chat(say, lambda: messages, list(map(names["gated"], gate["toolbox"].tools.values())))


def with_openai_agents(server, patch, **gate):
    from agents import OpenAIChatCompletionsModel, Runner
    from openai import AsyncOpenAI

    model = OpenAIChatCompletionsModel(MODEL, AsyncOpenAI(base_url=server.url, api_key=KEY, max_retries=0))
    agent = run_recipe("openai-agents", model=model, **gate)["agent"]
    items = []

    def say(words):
        items[:] = asyncio.run(Runner.run(agent, [*items, {"role": "user", "content": words}])).to_input_list()

    return Chat(say, lambda: items, agent.tools, list)


def with_pydantic_ai(server, patch, **gate):
    from pydantic_ai.messages import ModelMessagesTypeAdapter
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    model = OpenAIChatModel(MODEL, provider=OpenAIProvider(base_url=server.url, api_key=KEY))
    names = run_recipe("pydantic-ai", model=model, **gate)
    messages = []

    def say(words):
        messages[:] = asyncio.run(names["agent"].run(words, message_history=messages)).all_messages()

    tools = list(map(names["gated"], gate["toolbox"].tools.values()))
    return Chat(
        say, lambda: messages, tools, lambda history: ModelMessagesTypeAdapter.dump_python(history, mode="json")
    )


def with_anthropic(server, patch, **gate):
    from anthropic import Anthropic
    from pydantic_core import to_jsonable_python

    client = Anthropic(base_url=server.root, auth_token=KEY, max_retries=0)
    ask = run_recipe("Anthropic", **gate)["ask"]
    messages = []

    def say(words):
        messages.append({"role": "user", "content": words})
        ask(client, MODEL, messages)

    return Chat(say, lambda: messages, list(gate["toolbox"].tools.values()), to_jsonable_python)


FRAMEWORKS = {
    "dashscope": with_dashscope,
    "Qwen-Agent": with_qwen_agent,
    "Qwen-Agent-raw": with_qwen_agent_raw,
    "AgentScope": with_agentscope,
    "LangChain": with_langchain,
    "openai-agents": with_openai_agents,
    "pydantic-ai": with_pydantic_ai,
    "Anthropic": with_anthropic,
}
# What the page says that a playback needs.
PLAYBACK = {
    "Qwen-Agent": {"ignore": ["seed"]},
    "Qwen-Agent-raw": {"ignore": ["seed"]},
    "AgentScope": {"volatile": [r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d"]},
}
