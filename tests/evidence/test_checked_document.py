"""What the check writes into a document, and the model's second look."""

import gc
import json
import weakref
import zlib
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from sqlalchemy import select

from briefroom.evidence.check import check_claims, check_document, kept_indexes
from briefroom.evidence.check.document import LONGEST_DOCUMENT
from briefroom.evidence.check.index import SourceIndex
from briefroom.evidence.check.second_look import second_look
from briefroom.models import InputError, Source
from briefroom.store.cache import cache as cache_table


def source(n, title, url, text, kind="web"):
    return Source(n=n, title=title, url=url, text=text, kind=kind, retrieved=date(2025, 6, 1))


SOURCES = [
    source(1, "Acme results", "https://acme.example/results", "Revenue was $4.2 million in 2024. Acme builds pumps."),
    source(2, "notes.pdf, page 3", "notes.pdf#page=3", "The pilot in Lyon saved 14% of energy costs.", "file"),
    source(3, "Globex results", "https://globex.example/", "Revenue was $9.9 million in 2024."),
]


def checked(markdown):
    return check_document(markdown, SOURCES)


@pytest.mark.parametrize(
    ("draft", "final"),
    [
        ("Revenue was $4.2 billion [1].", "Revenue was $4.2 billion [1] [unverified]."),
        ("Revenue was $4.2 million.", "Revenue was $4.2 million [1]."),
        ("Revenue was $4.2 million [9].", "Revenue was $4.2 million [1]."),
        ("Acme plans a merger [9].", "Acme plans a merger [unverified]."),
        ("Revenue was $4.2 million【1】.", "Revenue was $4.2 million [1]."),
        ("Revenue was $4.2 billion 【1†L3-L5】【9】.", "Revenue was $4.2 billion [1] [unverified]."),
        ("## Revenue hit $99 million", "## Revenue hit $99 million [unverified]"),
        ("## Why revenue of $4.2 million matters ##", "## Why revenue of $4.2 million matters [1] ##"),
        ("## The pilot saved 41% [2]", "## The pilot saved 41% [2] [unverified]"),
        ("## Gaps\n\nRevenue was $99 million [1].", "## Gaps\n\nRevenue was $99 million [1] [unverified]."),
        ("## Gaps\n\nAcme has 900 employees.", "## Gaps\n\nAcme has 900 employees [unverified]."),
        ("Sources:\n- [1] Revenue was $99 million", "Sources:\n- [1] Revenue was $99 million [unverified]"),
        ("## Could not verify\n- “Sales” — $9 billion", "## Could not verify\n- “Sales” — $9 billion [unverified]"),
        ("```\nRevenue: $99 million [1]\n```", "```\nRevenue: $99 million [1] [unverified]\n```"),
        ("```\nRevenue: $99 million [9]\n```", "```\nRevenue: $99 million [unverified]\n```"),
        ("It is worth a visit.", "It is worth a visit."),
        ("The pilot saved 14% ([source](https://made-up.example/a)).", "The pilot saved 14% [2]."),
        ("[Acme](https://made-up.example) plans a merger.", "Acme plans a merger [unverified]."),
        ("Acme builds pumps [1]. ![chart](https://acme.example/results)", "Acme builds pumps [1]."),
        ("Can revenue of $7 million last?", "Can revenue of $7 million last [unverified]?"),
        ("# Acme\n\nRevenue was $9.9 million.", "# Acme\n\nRevenue was $9.9 million [unverified]."),
        ("# Globex\n\nRevenue was $9.9 million.", "# Globex\n\nRevenue was $9.9 million [3]."),
    ],
)
def test_the_outcome_is_written_in_place(draft, final):
    assert checked(draft).markdown == final
    assert checked(final).markdown == final


def test_with_no_sources_a_cited_figure_is_not_delivered_as_sourced():
    result = check_document("Revenue was $4.2B [1].", [])
    assert result.markdown == "Revenue was $4.2B [unverified]."
    assert [(claim.verdict, claim.sources) for claim in result.claims] == [("unsupported", [])]


def test_a_fetched_link_stays_and_counts_as_a_citation():
    draft = "[Revenue](https://acme.example/results) was $4.2 million."
    assert (checked(draft).markdown, checked(draft).claims[0].sources) == (draft, [1])


def test_a_cell_is_read_with_its_row_and_column_and_marked_inside_the_table():
    head = "| Company | Revenue 2024 ($m) | Source |\n|---|---|---|\n"
    result = checked(head + "| Acme | 4.2 | [1] |\n| Globex | 4.2 | [3] |\n")
    assert result.markdown == head + "| Acme | 4.2 | [1] |\n| Globex | 4.2 [unverified] | [3] |\n"
    assert result.claims[0].text == "Acme, Revenue 2024 ($m): 4.2"


def test_what_is_not_a_claim_is_left_alone():
    draft = (
        "# Acme's 5 risks\n\nWhy pumps?\n\n```\nx = [7] * 12\n```\n\n## Gaps\n\n- No figures for 3 plants.\n\n"
        "## Sources\n\n- [1] [Acme results](https://acme.example/results), 2025-01-02\n\n---\n"
        "**Generated:** 1 Jun 2025 · **Classification:** PUBLIC SOURCES · **Claims:** 41 supported\n"
    )
    assert (checked(draft).markdown, checked(draft).claims) == (draft, [])


@pytest.mark.parametrize(
    "draft",
    [
        "# Briefing: 3M\n\n## Revenue 2024 ($m, in $000s)",
        "### Acme to invest $5B [4]",
        "```\nRevenue: $99 million\n```",
        "```\nCosts were $7 million [1].\n```",
        "```sh\necho $1 ${rates[1]}\n```",
        "## Could not verify\n\n- “Sales were $9 billion.” [1] — [1] gives $4.2 million.\n\n**Claims:** 1 unsupported",
    ],
)
def test_an_amount_that_is_only_shown_is_no_claim(draft):
    shown = source(4, "Acme to invest $5B", "old.md", "Costs were $7 million [1].", "file")
    result = check_document(draft, [*SOURCES, shown])
    assert (result.markdown, result.claims) == (draft, [])


@pytest.mark.parametrize(
    ("claim", "text", "verdict"),
    [
        ("Acme opened 12 stores [1].", "Acme plans to open 12 stores in 2027.", "unsupported"),
        ("Acme built a plant in Lyon [1].", "Acme will build a plant in Lyon.", "unsupported"),
        ("Acme acquired Globex [1].", "Acme intends to acquire Globex.", "unsupported"),
        ("Acme will open 12 stores [1].", "Acme plans to open 12 stores in 2027.", "supported"),
        ("Acme opened 5 stores [1].", "Acme opened 5 stores and plans to open 12 more.", "supported"),
    ],
)
def test_a_plan_is_not_a_result(claim, text, verdict):
    assert check_claims(claim, [text])[0].verdict == verdict


def test_a_sentence_wrapped_over_lines_is_one_claim():
    [claim] = check_claims("In the year 2024 the total revenue of\nAcme was $4.2 million.", SOURCES[:1])
    assert claim.verdict == "supported"


def test_an_overlong_document_is_refused():
    with pytest.raises(InputError, match="too long"):
        checked("a" * (LONGEST_DOCUMENT + 1))


PIECES = st.sampled_from(
    [
        *("Revenue was ", "$4.2 million", "$7", " 14%", " in 2024", "Acme builds pumps", " rose ", " from ", "0"),
        *(" [1]", "[9]", ". ", "?", "\n", "\n\n", "- ", "## ", " | ", "|---|---|\n", '"', " and ", "(", ")"),
    ]
)
LINK_PIECES = st.sampled_from(["!", "[", "]", "(", ")", "a", "https://x.example/a", "<", ">", " ", "\n", ": ", "\\"])


@given(st.lists(PIECES, max_size=14).map("".join), st.lists(PIECES, max_size=25).map("".join))
def test_any_quote_is_an_exact_stretch_of_its_source(draft, text):
    assert all(claim.quote in text for claim in check_claims(draft, [text]))


SENTENCES = st.sampled_from(
    ["Revenue was $4.2 million", "Revenue was $8 million", "Acme builds pumps", "Acme plans a merger", "Why 14%"]
)
ENDINGS = st.sampled_from([". ", " [1]. ", ". [9] ", " [1][9].\n- ", "?\n\n", " (https://x.example).\n\n", " [2-3]. "])


@given(st.lists(st.tuples(SENTENCES, ENDINGS).map("".join), max_size=5).map("".join))
def test_checking_twice_changes_nothing_more(draft):
    once = checked(draft).markdown
    assert checked(once).markdown == once


@given(st.lists(LINK_PIECES, max_size=16).map("".join))
def test_no_image_or_unfetched_address_is_rendered(draft):
    html = MarkdownIt().render(checked(draft).markdown)
    assert "<img" not in html
    assert 'href="http' not in html


GERMAN = "Das Unternehmen baut Pumpen für die Industrie [1]. Der Umsatz lag bei 5 Mio. $ [1]."


async def looked_at(reply):
    asked = []

    async def ask(material):
        asked.append(material)
        return reply if isinstance(reply, str) else json.dumps(reply)

    first = checked(GERMAN)
    return first.revised(await second_look(first.claims, SOURCES, ask)), asked


async def test_the_second_look_sees_only_unchecked_claims_and_counts_with_a_real_quote():
    result, [material] = await looked_at([{"claim": 1, "verdict": "supported", "quote": "Acme  builds pumps."}])
    assert [claim.verdict for claim in result.claims] == ["supported", "unsupported"]
    assert result.claims[0].quote == "Acme builds pumps."
    assert "Pumpen" in material
    assert "Umsatz" not in material


async def test_a_claim_that_the_second_look_fails_is_marked():
    result, _ = await looked_at([{"claim": 1, "verdict": "unsupported", "quote": "Acme builds pumps."}])
    assert result.markdown.startswith("Das Unternehmen baut Pumpen für die Industrie [1] [unverified].")


@pytest.mark.parametrize(
    "reply",
    [
        [{"claim": 1, "verdict": "supported", "quote": "Acme builds pumps for industry."}],
        [{"claim": 1, "verdict": "supported", "quote": SOURCES[1].text}],
        [{"claim": 2, "verdict": "supported", "quote": "Acme builds pumps."}],
        [{"claim": 1, "verdict": "supported", "quote": "Acme"}],
        "I cannot say.",
    ],
)
async def test_a_verdict_without_a_quote_from_the_cited_source_changes_nothing(reply):
    result, _ = await looked_at(reply)
    assert result == checked(GERMAN)


def own_source(n, title, text):
    return Source(n=n, title=title, url=f"https://{n}.example/", text=text, retrieved=date(2025, 1, 1))


def test_an_index_is_reused_until_its_source_is_gone():
    source = own_source(1, "Acme", "Acme's revenue was $5 million in 2024.")
    checked = check_document("Revenue was $5 million in 2024 [1].", [source])
    kept = weakref.ref(kept_indexes.index_of(source))
    assert "passages" in vars(kept())
    del source
    gc.collect()
    assert checked.claims
    assert kept() is None


LONG_REPORT = (
    "Acme Inc. makes pumps (PMP) and valves. Its revenue rose 5% to $105 million in 2024.\n\n"
    "| Revenue, in millions | 2024 | 2023 |\n|---|---|---|\n| Pumps | $60 | $58 |\n| Valves | $45 | $42 |\n\n"
) + "Acme sells through dealers.\n" * 400


def test_a_later_run_loads_a_long_sources_index_and_finds_the_same_under_its_own_number(new_task, monkeypatch):
    draft = "Pump revenue was $60 million in 2024 [7]. Valve revenue was $60 million in 2024 [7]."
    cache, later = new_task().cache, own_source(7, "Acme", LONG_REPORT)
    expected = check_document(draft, [later.model_copy()]).claims
    assert [(claim.verdict, claim.sources) for claim in expected] == [("supported", [7]), ("unsupported", [7])]
    kept_indexes.index_ahead([later.model_copy(update={"n": 1})], cache)
    monkeypatch.setattr(SourceIndex, "_from_text", lambda _: pytest.fail("It was indexed again."))
    kept_indexes.index_ahead([later], cache)
    assert check_document(draft, [later]).claims == expected


def test_a_stored_index_holds_no_words_of_a_draft(new_task):
    task, source = new_task(), own_source(1, "Acme", LONG_REPORT)
    check_document("Walrus revenue was $60 million in 2024 [1].", [source])
    kept_indexes.index_ahead([source], task.cache)
    [stored] = map(zlib.decompress, task.database.scalars(select(cache_table.c.value)))
    assert (b"valv" in stored, b"walru" in stored) == (True, False)


def test_the_last_of_a_thousand_tables_that_lines_of_text_cut_apart_has_the_header_of_the_first():
    parts = "".join(f"\nPart {n}.\n\n| Other | {n} | {n} |\n" for n in range(1000))
    text = f"| In millions | 2024 | 2023 |\n| Cash | $1 | $2 |\n{parts}\nLast.\n\n| Revenue | $7,777 | $6,666 |\n"
    draft = "Revenue was $7,777 million in 2024 [1]. Revenue was $7,777 million in 2023 [1]."
    claims = check_document(draft, [own_source(1, "Acme", text)]).claims
    assert [claim.verdict for claim in claims] == ["supported", "unsupported"]


def test_a_change_is_not_worked_out_between_two_lines():
    text = "| In millions | 2024 | 2023 |\n| Total debt | $367 | $294 |\n| Share repurchases | $24 | $50 |\n"
    draft = "Debt climbed to $367 million from $294 million, while buybacks were roughly halved to $24 million [1]."
    assert check_document(draft, [own_source(1, "Acme", text)]).claims[0].verdict == "supported"
    text = text.replace("| $50 |", "| n/a |")
    assert check_document(draft, [own_source(1, "Acme", text)]).claims[0].verdict == "unchecked"


def test_a_private_files_index_is_not_stored(new_task):
    task, source = new_task(), own_source(1, "Acme", LONG_REPORT).model_copy(update={"kind": "file"})
    kept_indexes.index_ahead([source], task.cache)
    assert kept_indexes.index_of(source).is_built
    assert task.database.rows(cache_table.select()) == []


def test_the_kept_indexes_are_bounded(monkeypatch):
    monkeypatch.setattr(kept_indexes, "MOST_KEPT_CHARACTERS", 15_000)
    old, new = (own_source(n, "Acme", "word " * 2000) for n in (1, 2))
    first, second = kept_indexes.index_of(old), kept_indexes.index_of(new)
    assert kept_indexes.index_of(new) is second
    assert kept_indexes.index_of(old) is not first


def test_a_long_uncited_source_about_another_company_is_not_indexed():
    cited = own_source(1, "Acme", "Acme's revenue was $5 million in 2024.")
    other = own_source(2, "Globex", "Globex competes with Acme. " * 2000)
    assert check_document("Acme's revenue was $5 million in 2024 [1].", [cited, other]).claims[0].verdict == "supported"
    assert "passages" not in vars(kept_indexes.index_of(other))
