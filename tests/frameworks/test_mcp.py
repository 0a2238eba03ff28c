"""An agent whose tool is on a real MCP server, with the real client."""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager

import openai
import pytest
import uvicorn
from mcp import ClientSession
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.mcpserver import MCPServer

import audit
from tests.standin import KEY, Say, StandIn


@contextmanager
def depot(app_name):
    server = MCPServer("depot")

    @server.tool()
    def fee() -> str:
        return "12 yuan"

    with socket.create_server(("127.0.0.1", 0)) as listening:
        web = uvicorn.Server(uvicorn.Config(getattr(server, app_name)(), log_level="critical"))
        thread = threading.Thread(target=web.run, args=([listening],), daemon=True)
        thread.start()
        while thread.is_alive() and not web.started:
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        finally:
            web.should_exit = True
            thread.join(10)


def agent(transport, model):
    async def ask_the_depot():
        async with asyncio.timeout(20), transport as (read, write, *_), ClientSession(read, write) as session:
            await session.initialize()
            return (await session.call_tool("fee", {})).content[0].text

    messages = [{"role": "user", "content": asyncio.run(ask_the_depot())}]
    openai.OpenAI(api_key=KEY, base_url=model.url).chat.completions.create(model="m", messages=messages)


def test_streamable_http_is_recorded_and_played():
    with depot("streamable_http_app") as url, StandIn([Say("好")]) as model, audit.recording("a.yaml"):
        agent(streamable_http_client(f"{url}/mcp"), model)
    with audit.playback("a.yaml") as played:
        agent(streamable_http_client(f"{url}/mcp"), model)
    assert played.session.answer == "好"


def test_sse_fails_at_once_with_the_cause():
    refused = pytest.raises(audit.AuditError, match="streamable HTTP or stdio")
    with depot("sse_app") as url, StandIn() as model, refused, audit.recording("a.yaml"):
        agent(sse_client(f"{url}/sse"), model)
