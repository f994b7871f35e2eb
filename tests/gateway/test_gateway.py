import asyncio

import pytest

from briefroom.gateway import Service, StatusError
from briefroom.models import Scope, SourceError, TaskOptions
from briefroom.store.audit import AuditLog
from tests.support.server import Response, whole

REGISTER = Service("The register", max_bytes=1000)


async def test_a_reply_is_fetched_once_even_when_wanted_twice_at_once(server, new_gateway):
    server.routes["/a"] = Response({"value": 1}, delay=0.1)
    replies = await asyncio.gather(*(new_gateway().get_json(REGISTER, f"{server.url}/a", dict) for _ in range(2)))
    assert replies == [{"value": 1}] * 2
    assert len(server.requests) == 1


async def test_clients_do_not_share_a_cache(server, new_gateway):
    server.routes["/a"] = {}
    for client in ("north", "south"):
        await new_gateway(scope=Scope(client=client)).get_json(REGISTER, f"{server.url}/a", dict)
    assert len(server.requests) == 2


async def test_offline_answers_from_an_expired_cache_and_sends_nothing(server, new_gateway):
    server.routes["/*"] = {"value": 1}
    fleeting = Service("The register", max_age=0)
    await new_gateway().get_json(fleeting, f"{server.url}/a", dict)
    offline = new_gateway(options=TaskOptions(offline=True))
    assert await offline.get_json(fleeting, f"{server.url}/a", dict) == {"value": 1}
    with pytest.raises(SourceError, match="offline"):
        await offline.get_json(fleeting, f"{server.url}/b", dict)
    assert len(server.requests) == 1


async def test_429_is_retried_after_the_pause_it_asks_for(server, new_gateway):
    replies = iter([Response(status=429, headers={"Retry-After": "1"}), Response({"value": 1})])
    server.routes["/a"] = lambda _: next(replies)
    assert await new_gateway().get_json(REGISTER, f"{server.url}/a", dict) == {"value": 1}
    assert server.requests[1].at - server.requests[0].at >= 1


async def test_404_is_not_retried(server, new_gateway):
    with pytest.raises(StatusError, match="HTTP 404"):
        await new_gateway().get(REGISTER, f"{server.url}/a", whole)
    assert len(server.requests) == 1


async def test_a_slow_service_costs_one_time_out_a_task(server, new_gateway, configure):
    configure(execution__fetch_timeout_seconds=0.5)
    server.routes["/*"] = Response({}, delay=30)
    gateway = new_gateway()
    for path in ("a", "b"):
        with pytest.raises(SourceError, match=r"The register did not answer within 0\.5 s"):
            await gateway.get(REGISTER, f"{server.url}/{path}", whole)
    assert not server.requests_to("/b")


async def test_a_malformed_reply_is_not_cached(server, new_gateway):
    server.routes["/a"] = "<html>"
    with pytest.raises(SourceError, match="not valid JSON"):
        await new_gateway().get_json(REGISTER, f"{server.url}/a", dict)
    server.routes["/a"] = {"value": 1}
    assert await new_gateway().get_json(REGISTER, f"{server.url}/a", dict) == {"value": 1}


async def test_a_stream_past_the_size_cap_is_refused(server, new_gateway):
    server.routes["/a"] = lambda _: Response(iter([b"x" * 600] * 3))
    with pytest.raises(SourceError, match="which is the limit"):
        await new_gateway().get(REGISTER, f"{server.url}/a", whole)


async def test_every_request_is_audited(server, new_gateway):
    server.routes["/a"] = {}
    gateway = new_gateway()
    await gateway.get(REGISTER, f"{server.url}/a", whole, {"q": "pears"})
    [entry] = AuditLog(gateway.task.database, Scope()).latest()
    assert (entry.service, entry.sent) == ("The register", "/a?q=pears")


async def test_a_long_query_is_cut_between_words(new_gateway):
    assert await new_gateway().query("market " * 130) == ("market " * 57).strip()


async def test_after_two_time_outs_in_silence_the_next_service_gets_less_time(server, new_gateway, configure):
    configure(execution__fetch_timeout_seconds=0.6)
    server.routes["/*"] = Response({}, delay=30)
    gateway = new_gateway()
    for name, seconds in (("First", "0.6"), ("Second", "0.6"), ("Third", "0.2")):
        with pytest.raises(SourceError, match=f"{name} did not answer within {seconds} s"):
            await gateway.get(Service(name), f"{server.url}/a", whole)


async def test_once_any_service_has_answered_a_slow_one_gets_its_whole_time(server, new_gateway, configure):
    configure(execution__fetch_timeout_seconds=1.5)
    server.routes["/slow"] = Response({}, delay=30)
    gateway = new_gateway()
    with pytest.raises(StatusError):
        await gateway.get(REGISTER, f"{server.url}/missing", whole)
    for name in ("First", "Second", "Third"):
        with pytest.raises(SourceError, match=rf"{name} did not answer within 1\.5 s"):
            await gateway.get(Service(name), f"{server.url}/slow", whole)
