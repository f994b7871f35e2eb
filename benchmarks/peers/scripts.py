"""What the scripted model makes each contender do: the flow that its own prompts and tools lead a model to.

Each writes the same kind of report: the planted facts that it was shown, up to twelve, cited.
"""

import json
import re
from collections.abc import Callable

from benchmarks.peers.pages import COMPANY, FACTS
from benchmarks.peers.stage import Stage
from tests.support.scripted_model import call, reasoning

REQUEST = f"Generate a company briefing for {COMPANY}"
QUERIES = [
    f"{COMPANY} company profile, results and strategy",
    f"{COMPANY} products, customers and partnerships",
    f"{COMPANY} risks and competitors",
]
FACTS_REPORTED = 12
_SOURCE_HEADING = re.compile(r"^\[(\d+)\] ", re.MULTILINE)


def said_to_model(body: dict) -> str:
    return "\n".join(message.get("content") or "" for message in body["messages"])


def briefroom(body: dict, stage: Stage) -> list[dict]:
    return two_rounds(body, COMPANY, _report)


def two_rounds(body: dict, company: str, write: Callable[[dict], str]) -> list[dict]:
    """As Briefroom's system prompt says: look up and search together, then write and finish together."""
    has_read = any(message["role"] == "tool" and "<material>" in message["content"] for message in body["messages"])
    if body["tool_choice"] != "auto":
        plan = ["Look the company up and search the web", "Write the briefing and finish"]
        return [reasoning(done=has_read, plan=plan[has_read:])]
    if not has_read:
        query = QUERIES[0].replace(COMPANY, company)
        return [call("get_company_info", company_name=company), call("web_search", query=query)]
    return [
        call("generate_document", company_name=company, content=write(body)),
        call("report_completion", summary="The briefing is saved."),
    ]


def sgr_agent_core(body: dict, stage: Stage) -> list[dict]:
    """Seven rounds of one tool each, which is all it runs a reply. It extracts at most five pages a call."""
    done = sum(message["role"] == "tool" for message in body["messages"]) // 2
    urls, why = list(stage.pages), {"reasoning": "This is the next step of the plan."}
    plan = {"planned_steps": ["Search", "Read the pages", "Write the report"], "search_strategies": QUERIES[:2]}
    report = {"title": COMPANY, "user_request_language_reference": REQUEST, "confidence": "high"}
    steps = [
        call("generateplantool", **why, research_goal=REQUEST, **plan),
        call("websearchtool", **why, query=QUERIES[0], max_results=5, offset=0),
        call("extractpagecontenttool", **why, urls=urls[:5]),
        call("websearchtool", **why, query=QUERIES[1], max_results=5, offset=0),
        call("extractpagecontenttool", **why, urls=urls[5:]),
        call("createreporttool", **why, **report, content=_report(body)),
        call("finalanswertool", **why, completed_steps=["Wrote the report"], answer="It is saved.", status="completed"),
    ]
    if len(body["tools"]) > 1:
        return [steps[done]]
    thought = {
        "reasoning_steps": ["See what is known.", "Take the next step."],
        "current_situation": "Working on it.",
        "plan_status": "On course.",
        "remaining_steps": [step["name"] for step in steps[done : done + 3]],
    }
    return [call("reasoningtool", **thought, enough_data=done >= 5, task_completed=done == 6)]


def gpt_researcher(body: dict, stage: Stage) -> str:
    """Its fixed pipeline asks for a role, then for three queries, then for the report."""
    answers = [
        json.dumps({"server": "Business Analyst Agent", "agent_role_prompt": "You are a business analyst."}),
        json.dumps(QUERIES),
    ]
    calls_before = len(stage.model.requests) - 1
    return answers[calls_before] if calls_before < len(answers) else _report(body)


def _report(body: dict) -> str:
    said, lines = said_to_model(body), []
    for fact in [fact for fact in FACTS if fact in said][:FACTS_REPORTED]:
        number = _SOURCE_HEADING.findall(said[: said.index(fact)])[-1:]
        lines.append(f"- {fact[:-1]}{''.join(f' [{n}]' for n in number)}.")
    return "\n".join(["## Summary", *lines[:4], "", "## Recent Developments", *lines[4:]])
