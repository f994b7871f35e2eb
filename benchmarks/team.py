"""A team's load, on loopback, with a model that takes a second a call: python -m benchmarks.team [PART ...]

burst: 100 briefings at once on one server. workers: throughput by the number of workers. kills: 50 runs while
workers are killed. The last two need PostgreSQL's initdb on PATH. Memory is read from /proc, so only on Linux.
"""

import asyncio
import os
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import httpx
from sqlalchemy import text

from briefroom.settings import load_settings
from briefroom.store.database import close_databases, open_database
from briefroom.store.journal import Runs
from tests.support.command import command
from tests.support.company_sources import CompanySources, amount, entity, item, statement
from tests.support.postgres import running_postgres, why_missing
from tests.support.scripted_model import ScriptedModel, call, source_number, text_of
from tests.support.server import LoopbackServer
from tests.team.processes import Processes

MODEL_SECONDS = 1
BURST, WAVES, AMID_KILLS, KILLS = 100, 3, 50, 7
_SYLLABLES = "bar dem fil gon hul kas lor mip nev tux".split()
COMPANIES = [f"Q{a}{b}{c} Works" for c in ("ia", "on") for a in _SYLLABLES for b in _SYLLABLES]
_ANY_COMPANY = re.compile(r"Q[a-z]{8} Works")


def news_of(company):
    """Each company has a figure of its own, which shows any mix-up."""
    return f"{company} shipped {7000 + COMPANIES.index(company):,} turbines to its customers last year."


def company_in(body):
    return re.findall(rf"briefing for ({_ANY_COMPANY.pattern})", text_of(body))[-1]


def look_up(body):
    company = company_in(body)
    return [call("get_company_info", company_name=company), call("web_search", query=f"{company} news")]


def write(body):
    company = company_in(body)
    content = f"## Recent Developments\n\n- {news_of(company)[:-1]} [{source_number(body, f'News of {company}')}]."
    return [call("generate_document", company_name=company, content=content), call("report_completion", summary="Done")]


@contextmanager
def world(**settings):
    """A fresh home, the model, and Wikidata, Wikipedia and a search engine that know every company."""
    with tempfile.TemporaryDirectory() as folder, ScriptedModel() as model, LoopbackServer() as web:
        model.rounds, model.delay = [look_up, write], MODEL_SECONDS
        sources = CompanySources(web)
        for number, company in enumerate(COMPANIES, 1000):
            facts = {"P452": [statement(item(913))], "P1128": [statement(amount(number))]}
            sources.entities[f"Q{number}"] = entity(number, company, "turbine manufacturer", {"en": company}, **facts)
            sources.articles["en"][company] = f"{company} is a manufacturer of wind turbines."

        def search(request):
            company = _ANY_COMPANY.search(request.json["query"])[0]
            page = f"{news_of(company)} The figure comes from the trade association, which counts every delivery."
            hit = {"title": f"News of {company}", "url": f"{web.url}/news/{company[:9]}", "score": 0.9}
            return {"results": [hit | {"content": page, "raw_content": page}]}

        web.routes["/tavily/search"] = search
        # With no contact the SEC is not asked: its ten requests a second would be all that was measured.
        settings |= sources.settings | {"sources__contact": "", "web__allow_hosts": "127.0.0.1"}
        settings |= {"home": f"{folder}/home", "workspace": f"{folder}/workspace", "config": f"{folder}/config.yaml"}
        settings |= {"openai__base_url": model.base_url, "openai__model": "scripted", "openai__api_key": "none"}
        settings |= {"tavily__api_key": "tvly-none", "tavily__base_url": f"{web.url}/tavily"}
        settings |= {"search__provider": "tavily", "server__requests_per_minute": 100_000}
        Path(folder, "config.yaml").write_text("{}", encoding="utf-8")
        before, start = dict(os.environ), Path.cwd()
        os.environ.update({f"BRIEFROOM_{name.upper()}": str(value) for name, value in settings.items()})
        os.environ["no_proxy"] = "127.0.0.1"
        os.chdir(folder)
        try:
            with Processes() as processes:
                yield processes, model
        finally:
            os.chdir(start)
            close_databases()
            os.environ.clear()
            os.environ.update(before)


async def brief_all(url, companies):
    """For each company: the seconds that it took, what was wrong with it if anything, and its run."""

    async def brief(client, company):
        began = time.monotonic()
        started = await client.post("/v1/runs", json={"topic": f"Generate a company briefing for {company}"})
        if not started.is_success:
            return 0, f"refused with {started.status_code}", None
        run = f"/v1/runs/{started.json()['run_id']}"
        result = (await client.get(f"{run}/result")).json()
        seconds = time.monotonic() - began
        if result.get("status") != "completed" or len(result["files"]) != 1:
            return seconds, f"lost: {str(result)[:200]}", result.get("run_id")
        texts = result["answer"], (await client.get(f"{run}/files/{result['files'][0]}")).text
        is_own = all(news_of(company)[:-1] in t and set(_ANY_COMPANY.findall(t)) == {company} for t in texts)
        fault = "mixed up" if not is_own else "degraded" if len(result["notices"]) > 1 else ""
        return seconds, fault, result["run_id"]

    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=url, timeout=600, limits=limits, trust_env=False) as client:
        return await asyncio.gather(*(brief(client, company) for company in companies))


def faults(done):
    found = Counter(fault for _, fault, _ in done if fault)
    return f"FAULTS {dict(found)}" if found else "none lost or mixed up"


def megabytes(process, field):
    status = Path(f"/proc/{process.pid}/status")
    return int(re.search(rf"{field}:\s+(\d+)", status.read_text(encoding="ascii"))[1]) / 1000 if status.exists() else 0


def burst():
    everything = []
    with world() as (processes, _):
        server, url = processes.server()
        asyncio.run(brief_all(url, COMPANIES[-1:]))
        idle = megabytes(server, "VmRSS")
        for state in ("not yet cached", "cached"):
            singles = [asyncio.run(brief_all(url, [company]))[0] for company in COMPANIES[-4:-1]]
            single = statistics.median(seconds for seconds, *_ in singles)
            done = asyncio.run(brief_all(url, COMPANIES[:BURST]))
            times = [seconds for seconds, *_ in done]
            print(f"Sources {state}. One briefing: {single:.1f} s. {BURST} at once: {faults(done + singles)}")
            for name, seconds in (("median", statistics.median(times)), ("slowest", max(times))):
                print(f"  {name} {seconds:.1f} s, {seconds / single:.1f} times a single one")
            everything += done + singles
        print(f"Memory: {idle:.0f} MB after one briefing, {megabytes(server, 'VmHWM'):.0f} MB at its peak")
    return everything


def workers():
    rates, everything = {}, []
    with running_postgres(durable=True) as postgres:
        for each, count in product((4, 10), (1, 2, 4)):
            limits = {"worker__concurrency": each, "server__max_concurrent_runs": 1000}
            with world(database__url=postgres.new_database(), **limits) as (processes, _):
                (_, url), _ = processes.server(), processes.workers(count)
                # This loads each worker's libraries, and fills the cache so that no rate limit is measured.
                companies = COMPANIES[: each * count]
                asyncio.run(brief_all(url, companies))
                done = asyncio.run(brief_all(url, companies * WAVES))
            rate = rates[count] = 60 * len(done) / max(seconds for seconds, *_ in done)
            print(f"{count} x {each} at once: {rate:.0f} a minute, {rate / rates[1]:.1f} times one; {faults(done)}")
            everything += done
    return everything


def kills():
    async def with_kills(url, alive):
        """Each time the model has had another 25 calls, the oldest worker is killed and a new one started."""
        # A worker that is killed in mid-request leaves half a body, which the model's server would report.
        model.handle_error = lambda *_: None
        killed, briefing = 0, asyncio.create_task(brief_all(url, COMPANIES[:AMID_KILLS]))
        while not (await asyncio.wait([briefing], timeout=0.1))[0]:
            if killed < KILLS and len(model.requests) >= 25 * (killed + 1):
                alive.pop(0).kill()
                alive.append(processes.start(command("worker")))
                killed += 1
        return briefing.result(), killed

    with (
        running_postgres(durable=True) as postgres,
        world(database__url=postgres.new_database(), worker__dead_after_seconds=5) as (processes, model),
    ):
        done, killed = asyncio.run(with_kills(processes.server()[1], processes.workers(3)))
        settings = load_settings()
        runs = Runs(open_database(settings), "local")
        endings = [sum(event.type == "run_ended" for event in runs.events(run_id)) for *_, run_id in done]
        files = len(list((settings.workspace / "briefings").glob("*.md")))
        with runs.database.read() as connection:
            taken_over = connection.scalar(text("SELECT count(*) FROM runs WHERE lease > 1"))
    print(f"{AMID_KILLS} runs, {killed} workers killed, {taken_over} runs taken over: {faults(done)}")
    print(
        f"  {endings.count(1)} ended exactly once, {files} files, {len(model.requests) - 4 * AMID_KILLS} calls repeated"
    )
    return done if endings == [1] * AMID_KILLS and files == AMID_KILLS else [(0, "not exactly once", None)]


def main():
    parts = {part.__name__: part for part in (burst, workers, kills)}
    wanted = sys.argv[1:] or list(parts)
    if unknown := set(wanted) - set(parts):
        sys.exit(f"There is no part {min(unknown)}. Choose from {', '.join(parts)}.")
    if wanted != ["burst"] and why_missing():
        sys.exit(f"This {why_missing()}.")
    done = [outcome for name in wanted for outcome in parts[name]()]
    sys.exit(any(fault for _, fault, _ in done))


if __name__ == "__main__":
    main()
