import os
from contextlib import asynccontextmanager

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.types import ElicitResult

from tests.support.command import briefroom, command
from tests.support.scripted_model import call


@asynccontextmanager
async def connected(**options):
    program, *arguments = command("mcp")
    server = StdioServerParameters(command=program, args=arguments, env=dict(os.environ))
    with open("mcp.log", "w") as log:  # noqa: PTH123
        async with stdio_client(server, log) as streams, ClientSession(*streams, **options) as session:
            await session.initialize()
            yield session


async def result_of(session, tool, **arguments):
    result = await session.call_tool(tool, arguments)
    assert not result.isError, result.content
    return result.structuredContent


async def test_every_tool_through_the_official_client(sources, folder):
    steps = []

    async def on_progress(progress, total, message):
        steps.append(message)

    async with connected() as session:
        briefing = await session.call_tool("company_briefing", {"company": "HLDR"}, progress_callback=on_progress)
        assert "Ostrava Gear" in briefing.structuredContent["answer"]
        assert (folder / briefing.structuredContent["files"][0]).is_file()
        assert any("get_company_info" in step for step in steps)

        research = await result_of(session, "research", question="How many containers does Vestmark port handle?")
        assert "4.2 million containers" in research["answer"]

        facts = await result_of(session, "look_up_company", company="Nordlicht Werke")
        assert "Kiel [" in facts["facts"]
        assert facts["sources"]
        figures = await result_of(session, "get_financials", company="HLDR", metrics=["net margin"], last=1)
        assert [fact["value"] for fact in figures["facts"]] == [15]
        filed = await result_of(session, "read_filing", company="HLDR", question="gearboxes", section="business")
        assert "Ostrava Gear" in filed["facts"]
        assert "halt production" not in filed["facts"]
        options = (await result_of(session, "look_up_company", company="Tidewater"))["question"]["options"]
        assert len(options) == 3

        asked = await result_of(session, "company_briefing", company="Tidewater")
        replied = await result_of(session, "reply", session_id=asked["session_id"], text="None of these")
        assert (asked["status"], replied["run_id"]) == ("needs_input", asked["run_id"])

        text, source = "Sales rose 4% [1]. Costs rose 9% [1].", "Sales rose 4%. Costs rose 2%."
        claims = (await result_of(session, "check_claims", text=text, sources=[source]))["claims"]
        assert [claim["verdict"] for claim in claims] == ["supported", "unsupported"]

        safe = await result_of(session, "redact", text="Call +44 20 7946 0958 about Zebrafish", terms=["Zebrafish"])
        assert safe["text"] == "Call [REDACTED] about [REDACTED]"

        unknown = await session.call_tool("look_up_company", {"company": "Qqqq Zzzz"})
        assert unknown.isError
        assert "Nothing was found" in unknown.content[0].text


async def test_only_the_person_can_give_a_confirmation(model, configure):
    configure(openai__hosted=True)
    model.rounds = [[call("simple_answer", answer="Done.")]]
    request = {"question": "Finish this", "draft": "Our private draft"}

    async def agree(context, parameters):
        assert "hosted model" in parameters.message
        return ElicitResult(action="accept", content={"allow": True})

    async with connected() as session:
        assert (await session.call_tool("research", request)).isError
    assert not model.requests
    async with connected(elicitation_callback=agree) as session:
        assert (await result_of(session, "research", **request))["status"] == "completed"


async def test_a_reply_neither_starts_a_task_nor_grants_what_the_console_left_waiting(search, folder):
    assert briefroom("--session", "deal", "--instruction", "Create a directory called bids").returncode == 3
    async with connected() as session:
        assert (await session.call_tool("reply", {"session_id": "mistyped", "text": "The Oslo one"})).isError
        assert (await session.call_tool("reply", {"session_id": "deal", "text": "Yes"})).isError
        assert (await session.call_tool("research", {"session_id": "deal", "question": "Yes"})).isError
    assert (search.requests, list(folder.iterdir())) == ([], [])
