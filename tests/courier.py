"""An agent that knows nothing of audit: a module for a suite, and a program for `audit exec`."""

import json
import os
import sys

import requests

from tests import traffic


def run(task):
    messages = [{"role": "system", "content": task["system"]}]
    for words in task["user"]:
        messages.append({"role": "user", "content": words})
        while calls := ask(task, messages).get("tool_calls"):
            messages += [{"role": "tool", "tool_call_id": call["id"], "content": "ok"} for call in calls]
    print(messages[-1]["content"])


async def run_async(task):
    run(task)


def ask(task, messages):
    body = {"model": task["model"], "messages": messages, "tools": traffic.TOOLS}
    body |= json.loads(os.environ.get("COURIER_SENDS", "{}"))
    headers = {"authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
    response = requests.post(f"{os.environ['OPENAI_BASE_URL']}/chat/completions", json=body, headers=headers)
    response.raise_for_status()
    messages.append(response.json()["choices"][0]["message"])
    return messages[-1]


def task_for(*user):
    return {"system": "你是快递员。", "user": user, "model": "m"}


if __name__ == "__main__":
    run(task_for(*sys.argv[1:]) if sys.argv[1:] else json.load(sys.stdin))
