import json

import pytest

from briefroom.memory.forgetting import SearchPhrase
from briefroom.models import TaskOptions
from briefroom.research.providers import ask_sources
from briefroom.settings import load_settings
from briefroom.sources.searching import SearchRequest
from briefroom.store.database import close_databases, open_database
from briefroom.store.journal import Runs
from briefroom.store.users import Users
from tests.support.command import briefroom
from tests.support.scripted_model import call, source_number, text_of
from tests.support.search import serve_search

FACT = "The port of Vestmark handled 4.2 million containers in 2025"
RESEARCH = [[call("web_search", query="Vestmark port")], [call("simple_answer", answer=f"{FACT} [1].")]]
NOTED = [[call("simple_answer", answer="Noted.")]]


def stored_bytes(tmp_path):
    # Closing a file drops this process's locks on it, which an open connection would still count on.
    close_databases()
    return b"".join(path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()).lower()


def test_requests_and_files_are_remembered_by_another_process(ask):
    ask("Create todo.md with: call Ann")
    assert "Create todo.md" in briefroom("--instruction", "What did I ask before?").stdout
    assert "todo.md" in ask("What files did we create?").answer


def test_a_follow_up_cites_an_earlier_source_without_fetching_it(model, search, ask):
    model.rounds = RESEARCH
    ask("Research the port of Vestmark")
    search.requests.clear()
    model.rounds = [lambda body: [call("simple_answer", answer=f"{FACT} [{source_number(body, 'Port of Vestmark')}].")]]
    result = ask("Now compare with Nordhavn")
    assert ([claim.verdict for claim in result.claims], search.requests) == (["supported"], [])


def test_the_built_in_planner_compares_with_earlier_research(server, configure, ask):
    serve_search(server, configure, {"Aurora S": "The Aurora S sedan has a range of 610 kilometres on one charge."})
    ask("Research the Aurora S sedan")
    serve_search(server, configure, {"Borealis 7": "The Borealis 7 sedan has a range of 540 kilometres on one charge."})
    server.routes["/tavily/search"]["results"][0]["url"] += "-borealis"
    result = ask("Now compare with Borealis 7")
    assert "610 kilometres" in result.answer
    assert "540 kilometres" in result.answer
    assert [source.title for source in result.sources] == ["Aurora S", "Borealis 7"]


def test_an_old_relevant_task_is_recalled_past_newer_ones(model, search, ask):
    model.rounds = RESEARCH
    ask("Research the port of Vestmark")
    model.rounds = NOTED
    for number in range(7):
        ask(f"Unrelated chore number {number}")
    assert "4.2 million" not in text_of(model.bodies[-1])
    ask("How busy is Vestmark?")
    assert "4.2 million" in text_of(model.bodies[-1])


def test_a_long_conversation_is_folded(model, ask):
    model.rounds = NOTED
    for number in range(1, 6):
        ask(f"Point{number} {'filler ' * 40}end{number}", session_id="s")
        if number == 4:
            assert "Summary of this conversation" not in text_of(model.bodies[-1])
    folded, _, whole = text_of(model.bodies[-1]).partition("latest messages:")
    assert all(f"Point{number}" in folded for number in (1, 2, 3))
    assert "end1" not in folded
    assert (whole.count("\nUser: "), whole.count("\nYou: "), "end4" in whole) == (1, 2, True)


def test_one_clients_memory_is_absent_under_another_and_under_none(model, search, ask):
    model.rounds = RESEARCH
    ask("Research the port of Vestmark", client="north", session_id="s")
    model.rounds = [[call("recall_memory", query="port")], *NOTED]
    for client, remembered in (("south", False), (None, False), ("NORTH", True)):
        ask("What do we know of the port?", client=client, session_id="s")
        assert ("Vestmark" in text_of(model.bodies[-1])) == remembered


def test_private_findings_are_not_recalled_to_a_hosted_model_without_consent(model, ask, folder, configure):
    (folder / "deal.txt").write_text("The offer values the yard at 77 million crowns.")
    model.rounds = [
        [call("read_local_file", path="deal.txt")],
        [call("simple_answer", answer="The offer values the yard at 77 million crowns [1].")],
    ]
    ask("What is the offer for the yard?", session_id="s")
    configure(openai__hosted=True)
    model.rounds = NOTED
    ask("Tell me that offer again", session_id="s")
    assert "77" not in text_of(model.bodies[-1])


@pytest.mark.parametrize("how", ["words", "id", "all"])
def test_forgetting_leaves_no_trace_on_disk(model, search, ask, tmp_path, how):
    model.rounds = RESEARCH
    first = ask("Research the port of Vestmark")
    model.rounds = NOTED
    ask("Now think about that")
    model.rounds = [[call("recall_memory", query="port")], *NOTED]
    ask("What do we know?")
    assert b"vestmark" in stored_bytes(tmp_path)
    assert (
        briefroom("memory", "forget", {"words": "vestmark", "id": first.run_id[:8], "all": "--all"}[how]).returncode
        == 0
    )
    assert b"vestmark" not in stored_bytes(tmp_path)
    left = [task["request"] for task in json.loads(briefroom("memory", "list", "--json").stdout)]
    assert left == ([] if how == "all" else ["What do we know?", "Now think about that"])
    model.rounds = RESEARCH
    assert ask("Research the port of Vestmark", offline=True).sources == []


@pytest.mark.parametrize(
    ("words", "text", "matches"),
    [
        ("Intel", "artificial intelligence", False),
        ("Ford", "Can Oxford afford it?", False),
        ("intel", "briefings/Intel-2026.md", True),
        ("Tesla", "two Teslas", True),
        ("Intel", '{"content": "Notes:\\nIntel"}', True),
        ("Project Falcon", "project_falcon.xlsx", True),
        ("Яндекс", "выручка Яндекса", True),
        ("丰田", "请介绍丰田公司", True),
        ("Nestle\u0301", "Nestlé", True),
        ("C++", "about C++ and C", True),
    ],
)
def test_what_counts_as_a_mention(words, text, matches):
    assert SearchPhrase(words).is_in(text) == matches


def test_forgetting_names_what_it_erases_and_what_it_leaves(model, ask):
    model.rounds = NOTED
    ask("Think about Intel")
    ask("Think about intelligence")
    ask("Think about Intel", client="Acme")
    done = briefroom("memory", "forget", "Intel", "--json")
    assert json.loads(done.stdout) == {"forgotten": 1}
    assert all(text in done.stderr for text in ("Think about Intel\n", "--inside-words", "--client Acme"))
    assert briefroom("memory", "forget", "Intel", "--inside-words").stdout.startswith("Erased 1 ")


async def test_a_look_up_outside_any_task_is_forgotten_too(search, new_gateway, tmp_path):
    request = SearchRequest(query="Vestmark port", source="web", depth="quick")
    await ask_sources(new_gateway(), request)
    assert b"vestmark" in stored_bytes(tmp_path)
    assert briefroom("memory", "forget", "Vestmark").returncode == 0
    assert b"vestmark" not in stored_bytes(tmp_path)
    await ask_sources(new_gateway(), request)
    assert len(search.requests_to("/tavily")) == 2


def test_a_team_members_unfinished_run_is_listed_and_forgotten(folder, tmp_path):
    users = Users(open_database(load_settings()))
    users.add("ann", "a long password")
    Runs(users.database, users.owner_of("ann")).create("", "s", "Research Zebrafish", TaskOptions(), str(folder))
    assert "Zebrafish" not in briefroom("memory", "list").stdout
    assert "not finished: Research Zebrafish" in briefroom("memory", "list", "--user", "ann").stdout
    assert briefroom("memory", "forget", "zebrafish", "--user", "ann").returncode == 0
    assert b"zebrafish" not in stored_bytes(tmp_path)


def test_a_running_task_is_not_erased_from_under_its_tools(model, ask):
    tries = []
    model.rounds = [lambda body: tries.append(briefroom("memory", "forget", "--all")) or NOTED[0]]
    assert ask("Think about Intel").status == "completed"
    assert [(done.returncode, "still running" in done.stderr) for done in tries] == [(2, True)]


def test_forgetting_a_word_spares_a_task_that_only_came_across_it(model, search, ask):
    model.rounds = RESEARCH
    ask("Research the port of Vestmark")
    assert "third terminal" in text_of(model.bodies[-1])
    assert briefroom("memory", "forget", "third terminal").returncode == 2
    assert len(json.loads(briefroom("memory", "list", "--json").stdout)) == 1


def stored_result(result):
    return Runs(open_database(load_settings()), "local").result(result.run_id)


def test_a_chat_that_listed_an_erased_one_loses_only_that_line(ask, tmp_path):
    ask("Create walrus.md with: call the zoo", session_id="erased")
    for number in range(9):
        ask(f"What is {number} + 1?")
    lists = [ask(request, session_id="kept") for request in ("What did I ask before?", "What files did we create?") * 2]
    assert all("walrus" in result.answer for result in lists)
    done = briefroom("memory", "forget", "--session", "erased")
    assert (done.stdout.startswith("Erased 1 "), done.stderr.count("stays, less the lines")) == (True, 4)
    after = stored_result(lists[0])
    assert after.answer.splitlines() == [line for line in lists[0].answer.splitlines() if "walrus" not in line]
    assert "were removed" in after.notices[0]
    assert b"walrus" not in stored_bytes(tmp_path)


def test_a_models_own_words_for_an_erased_task_go_and_its_other_lines_stay(model, search, ask, tmp_path):
    model.rounds = RESEARCH
    ask("Research the port of Vestmark", session_id="erased")
    model.rounds = NOTED
    ask("Think about Nordhavn")
    answer = f"You looked into Vestmark.\n\n{FACT} [1].\n\nYou also thought about Nordhavn."
    model.rounds = [[call("recall_memory", query="")], [call("simple_answer", answer=answer)]]
    recalling = ask("What did I ask before?")
    assert [source.title for source in recalling.sources] == ["Port of Vestmark"]
    assert briefroom("memory", "forget", "--session", "erased").returncode == 0
    after = stored_result(recalling)
    assert after.answer.strip().startswith("You also thought about Nordhavn")
    assert (after.sources, "[1]" in after.answer) == ([], False)
    assert all(word not in stored_bytes(tmp_path) for word in (b"vestmark", b"4.2 million"))


@pytest.mark.parametrize("how", [["--all"], ["Vestmark"]], ids=["all", "words"])
def test_the_audit_says_how_many_entries_were_erased(search, ask, how):
    ask("Research the port of Vestmark", client="Acme")
    count = len(json.loads(briefroom("audit", "--client", "Acme", "--json").stdout))
    for arguments in (how, ["--all"]):
        briefroom("memory", "forget", *arguments, "--client", "Acme")
    assert briefroom("audit", "--client", "Acme").stdout.endswith(f"  {count} entries were erased.\n")
    elsewhere = briefroom("audit")
    assert ("in work for no client" in elsewhere.stdout, "--client Acme" in elsewhere.stderr) == (True, True)
