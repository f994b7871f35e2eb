import asyncio
import threading
from contextvars import ContextVar

import pytest

from briefroom.models import BriefroomError, Scope, TaskOptions
from briefroom.runner import BusyError, NoSuchRunError, Runner
from briefroom.settings import load_settings
from briefroom.store.journal import Runs
from tests.support.scripted_model import call
from tests.support.server import Response

is_starting = ContextVar("is_starting", default=False)


@pytest.fixture
async def runner(model):
    model.rounds = [[call("calculator", expression="1+1")], [call("simple_answer", answer="2")]]
    runner = Runner(load_settings())
    yield runner
    await runner.close()


async def positions(events):
    return [event.position async for event in events if event.type != "drafted"]


async def test_followers_here_and_elsewhere_see_each_event_once(runner):
    run = await runner.start(Scope(), "s", "Add", TaskOptions())
    elsewhere = Runner(runner.settings)
    seen = await asyncio.gather(
        positions(runner.follow("local", run.id)), positions(elsewhere.follow("local", run.id, 3))
    )
    assert seen == [list(range(10)), list(range(3, 10))]


async def test_another_process_can_stop_a_run_and_resume_it(runner, model):
    model.intercept = lambda body: Response(delay=60)
    run = await runner.start(Scope(), "s", "Add", TaskOptions())
    with pytest.raises(BusyError):
        await runner.start(Scope(), "s", "Add more", TaskOptions())
    await anext(runner.follow("local", run.id))
    elsewhere = Runner(runner.settings)
    await elsewhere.cancel("local", run.id)
    assert (await runner.result("local", run.id)).status == "cancelled"
    model.intercept = lambda body: None
    await elsewhere.resume("local", run.id)
    assert (await elsewhere.result("local", run.id)).answer == "2"


async def test_a_run_whose_process_died_is_not_followed_for_ever(runner):
    runs = runner.runs("local")
    run = runs.create("", "s", "Add", TaskOptions(), "workspace")
    runs.claim(run.id, status="running")
    with pytest.raises(BriefroomError, match="interrupted"):
        await runner.result("local", run.id)


async def test_another_owners_run_does_not_exist(runner):
    run = await runner.start(Scope(owner="ann"), "s", "Add", TaskOptions())
    for attempt in (runner.result, runner.cancel, runner.resume):
        with pytest.raises(NoSuchRunError):
            await attempt("bo", run.id)


@pytest.mark.parametrize("stops", [1, 2])
@pytest.mark.parametrize("moment", ["get", "claim", "events", "sources"])
async def test_a_stop_at_any_moment_of_the_start_can_be_resumed(runner, model, monkeypatch, moment, stops):
    reached, go_on = threading.Event(), threading.Event()
    step = getattr(Runs, moment)

    def held_once(*arguments, **named):
        if is_starting.get() and not reached.is_set():
            reached.set()
            go_on.wait(60)
        return step(*arguments, **named)

    async def work(run, original=runner._work):
        is_starting.set(True)
        return await original(run)

    monkeypatch.setattr(Runs, moment, held_once)
    monkeypatch.setattr(runner, "_work", work)
    model.intercept = lambda body: Response(delay=60)
    run = await runner.start(Scope(), "s", "Add", TaskOptions())
    assert await asyncio.to_thread(reached.wait, 60)
    stopping = asyncio.gather(*(runner.cancel("local", run.id) for _ in range(stops)))
    while not runner._working[run.id].cancelling():
        await asyncio.sleep(0.01)
    go_on.set()
    await stopping
    await assert_stopped_and_resumable(runner, model, run)


async def test_a_run_stopped_in_the_queue_can_be_resumed_and_then_keeps_no_background(runner, model):
    runs = runner.runs("local")
    run = runs.create("", "s", "Add", TaskOptions(), "workspace")
    runs.update(run.id, created_at=0)
    await asyncio.gather(runner.cancel("local", run.id), runner.cancel("local", run.id))
    await assert_stopped_and_resumable(runner, model, run)
    assert [event.background for event in runs.events(run.id) if event.type == "run_started"] == [""]


async def assert_stopped_and_resumable(runner, model, run):
    stopped = await runner.get("local", run.id)
    assert (stopped.status, stopped.resumable) == ("cancelled", True)
    model.intercept = lambda body: None
    await runner.resume("local", run.id)
    assert (await runner.result("local", run.id)).answer == "2"
