import re
from datetime import timedelta

import pytest
from markdown_it import MarkdownIt
from sqlalchemy import func, update

from briefroom.companies.directory import CompanyDirectory
from briefroom.companies.queries import Query
from briefroom.evidence.ledger import Ledger
from briefroom.models import Document, Scope, TaskOptions
from briefroom.privacy.private_parts import find_private_parts
from briefroom.records import CompanyRecord, open_records
from briefroom.reports.briefing import write_briefing
from briefroom.reports.comparison import Comparison
from briefroom.reports.labels import label, write_date
from briefroom.store.companies import briefing_snapshots
from briefroom.task import today
from briefroom.text.languages import LANGUAGES
from tests.support.company_sources import (
    FILED,
    RISKS,
    CompanySources,
    amount,
    annual_report,
    company_facts,
    fact,
    statement,
    time,
    year_end,
)

HALDEN = "Halden Robotics"


@pytest.fixture
def sources(server, configure):
    fictional = CompanySources(server)
    configure(**fictional.settings)
    return fictional


@pytest.fixture
def brief(sources, new_gateway):
    async def write(name=HALDEN, narrative="", pages=(), **task_fields):
        gateway, ledger = new_gateway(**task_fields), Ledger()
        profile = await CompanyDirectory(gateway, ledger).look_up(name)
        for found in pages:
            ledger.add(found)
        return (await write_briefing(gateway.task, profile, ledger, narrative)).markdown

    return write


def latest_year(markdown):
    return [row.split(" | ")[-2] for row in section(markdown, "Financials").splitlines()[2:]]


def section(markdown, title):
    return markdown.partition(f"\n## {title}\n")[2].partition("\n## ")[0].strip()


def page(title, text, days_ago=None):
    published = None if days_ago is None else today() - timedelta(days=days_ago)
    return Document(title=title, url=f"https://news.example/{len(title)}", text=text, published=published)


NEWS = page("Halden Robotics wins a large order", "Halden Robotics announced an order from Fjord Freight.", 3)
NAMESAKE = page("Halden Robotics Energy cuts its forecast", "Halden Robotics Energy said that sales fell.", 2)


async def test_a_briefing_is_whole_cited_and_passes_its_own_check(brief):
    markdown = await brief(pages=[NEWS])
    assert re.findall(r"(?m)^## (.*)", markdown) == [
        *("Summary", "Questions to Ask", "Overview", "Financials", "Key Products", "Risk Factors"),
        *("Recent Developments", "Leadership and Ownership", "Public Products", "Partnerships", "Recent News"),
        *("Gaps", "Sources"),
    ]
    assert latest_year(markdown) == ["$4.20 billion", "+20.0%", "$630.0 million", "15.0%"]
    assert section(markdown, "Financials").count("| FY") == 5
    for value in ("1998", "Duluth, MN", "Dana Example", "12,400", "NYSE: HLDR", "$18.5 billion"):
        assert value in section(markdown, "Overview")
    assert "Heron One and Heron Max [3]" in section(markdown, "Key Products")
    assert "stock price" not in section(markdown, "Risk Factors")
    assert "Why did Software revenue fall 7.7%" in section(markdown, "Questions to Ask")
    assert all(
        re.search(r"\[\d\]$", line) for line in markdown.partition("## Gaps")[0].splitlines() if line[:2] == "- "
    )
    assert "**Classification:** PUBLIC SOURCES · **Status:** Complete" in markdown


async def test_news_is_dated_about_this_company_and_called_old_when_it_is(brief):
    old = page("Halden Robotics opens its first plant abroad", "Halden Robotics opened a plant.", 900)
    undated = page("Why Halden Robotics matters to its many investors", "Halden Robotics is a company.")
    markdown = await brief(pages=[NAMESAKE, old, undated])
    (story,) = section(markdown, "Recent News").splitlines()
    assert story.endswith("(old): Halden Robotics opens its first plant abroad [7]")
    assert "No news from the last twelve months" in section(markdown, "Gaps")
    assert "Energy" not in markdown


async def test_a_models_sections_are_used_except_what_rests_on_another_company(brief):
    narrative = (
        "# Halden briefing\n### 1. Latest headlines\n"
        "- Halden Robotics announced an order from Fjord Freight [6]. Sales fell [7].\n- Its forecast was cut [7].\n"
        "### Financial overview\nRevenue was $9 billion [1].\n### Outlook\nRevenue will be $77 billion [1].\n"
    )
    markdown = await brief(narrative=narrative, pages=[NEWS, NAMESAKE])
    day = write_date(NEWS.published, "en")
    assert section(markdown, "Recent News") == f"- {day}: Halden Robotics announced an order from Fjord Freight [6]."
    assert "[7]" not in markdown
    assert "$9 billion" not in markdown
    assert "[unverified]" in section(markdown, "Outlook")
    assert "gearboxes" in section(markdown, "Risk Factors")
    assert "**Status:** Needs review" in markdown


async def test_text_from_a_page_stays_text(brief):
    title = "Halden Robotics ![x](https://evil.example/a.png)|<b>wins</b> [12] a *deal*"
    story = section(await brief(pages=[page(title, "Halden Robotics announced a deal.", 1)]), "Recent News")
    assert r"\|\<b\>wins\</b\> \[12] a \*deal\*" in story
    assert "![" not in story


async def test_a_record_is_shown_beside_a_newer_source_with_its_projects_redacted(brief, new_task):
    record = CompanyRecord(name=HALDEN, ceo="Lee Earlier", revenue="$2.1B (2019)", internal_projects=["Project Tern"])
    open_records(new_task()).add([record])
    markdown = await brief()
    assert re.search(r"\| CEO \| Dana Example .*\n\| CEO \| Lee Earlier \(undated\) \[6\] \|", markdown)
    assert re.search(r"\| Revenue \| \$4.20 billion .*\n\| Revenue \| \$2.1 billion \(2019, old\) \[6\] \|", markdown)
    assert section(markdown, "Internal Projects") == "[REDACTED] [6]"
    assert "Tern" not in markdown
    assert "· INTERNAL\n" in markdown
    assert "INTERNAL USE · **Status:** Complete" in markdown


async def test_what_a_record_keeps_secret_is_not_called_missing(brief, new_task):
    record = CompanyRecord(name="Birkenhof", risk_factors=["Project Tern is late"], internal_projects=["Project Tern"])
    open_records(new_task()).add([record])
    markdown = await brief("Birkenhof")
    not_found, left_out = section(markdown, "Gaps").splitlines()[:2]
    assert ("Risk Factors" in not_found, "Risk Factors" in left_out, "Tern" in markdown) == (False, True, False)


async def test_the_summary_says_what_moved(brief):
    summary = section(await brief(), "Summary")
    assert "The net margin went from 10.0%" in summary
    assert "Robot arms grew 36.4%; Software fell 7.7%" in summary


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("revenues", "incomes", "quarters", "asked"),
    [
        ((1000, 1200, 1230), (120, 120, 110), (), ("ask_slowed", "ask_margin_down")),
        ((1000, 1100, 1210), (50, 55, 121), (300, 390), ("ask_quarter_up", "ask_margin_up")),
        ((1000, 1100, 1210), (50, 55, -20), (300, 285), ("ask_quarter_fell", "ask_loss")),
        ((1000, 1100, 1210), (50, 55, 60), (300, 306), ("ask_quarter_down",)),
    ],
)
async def test_questions_follow_the_figures_and_pass_the_check(
    brief, sources, language, revenues, incomes, quarters, asked
):
    ends = [year_end(ago) for ago in (2, 1, 0)]
    quarter_ends = [end + timedelta(days=91) for end in ends[1:]]
    sales = [fact(end, value * 10**6) for end, value in zip(ends, revenues, strict=True)]
    sales += [
        fact(end, value * 10**6, form="10-Q", days=90, filed=end)
        for end, value in zip(quarter_ends, quarters, strict=False)
    ]
    profits = [fact(end, value * 10**6) for end, value in zip(ends, incomes, strict=True)]
    sources.facts, sources.reports = company_facts(Revenues=sales, NetIncomeLoss=profits), {}
    markdown = await brief(language=language)
    questions = section(markdown, label("questions", language)).splitlines()
    for key, question in zip(asked, questions, strict=False):
        assert label(key, language).rpartition("}")[2] in question
    assert len(questions) >= len(asked)
    assert "[unverified]" not in markdown


async def test_a_headline_of_years_ago_is_no_news(brief):
    ancient = page("Halden Robotics opens its first plant abroad", "Halden Robotics opened a plant.", 1500)
    assert "Not found: Recent News" in section(await brief(pages=[ancient]), "Gaps")


async def test_one_affair_is_told_once(brief, sources):
    month = f"{year_end():%B %Y}"
    sources.articles["en"][HALDEN] += f"\nIn {month}, Halden Robotics completed its purchase of Lumen after a review."
    assert section(await brief(), "Recent Developments").count("Lumen") == 1


async def test_a_newly_appointed_chief_wins_over_the_last_signature(brief, sources):
    sources.entities["Q901"]["claims"]["P169"] = [statement({"numeric-id": 911}, P580=time(today()))]
    assert re.search(r"\| CEO \| Former Placeholder \([^|]*\) \[4\] \| Dana Example", await brief())


async def test_an_older_report_is_read_when_the_newest_is_missing(brief, sources):
    sources.filings.insert(0, ("10-K", FILED + timedelta(days=9), "missing.htm", ""))
    markdown = await brief()
    assert "gearboxes" in section(markdown, "Risk Factors")
    assert "could not be fetched; the one filed on" in section(markdown, "Gaps")


@pytest.mark.parametrize("name", ["Apple", "Microsoft", "NVDA", "Tesla", "Quillmere Logistics"])
async def test_with_no_network_a_sample_gives_a_labelled_briefing(brief, name):
    markdown = await brief(name, options=TaskOptions(offline=True))
    mark = "synthetic" if name.startswith("Quill") else "sample"
    facts = [line for line in markdown.partition("## Gaps")[0].splitlines() if line.startswith("- ")]
    assert len(facts) >= 10
    assert all(f"{mark})" in line for line in facts)
    assert "[unverified]" not in markdown
    assert "Marlinspike" not in markdown


async def test_a_year_known_by_its_last_month_is_not_called_a_month(brief):
    summary = section(await brief("NVIDIA", options=TaskOptions(offline=True)), "Summary")
    assert "$130.5 billion in the year ended Jan 2025" in summary


async def test_a_private_company_is_briefed_from_its_annual_report(brief, tmp_path):
    year = today().year - 1
    (tmp_path / "workspace").mkdir()
    (tmp_path / "workspace" / "report.md").write_text(
        f"# Birkenhof Foods annual report {year}\n\n"
        "Birkenhof Foods is a family-owned manufacturer of frozen meals. It was founded in 1961. "
        "Birkenhof Foods has 2,300 employees and is headquartered in Ulm.\n\n"
        f"In € million\n\n| | {year} | {year - 1} |\n|---|---|---|\n"
        "| Revenue | 480 | 400 |\n| Net income | 24 | 16 |\n\n"
        "## Principal risks\n\nA poor harvest could raise the cost of vegetables and harm our margins.\n",
        encoding="utf-8",
    )
    markdown = await brief("Birkenhof Foods")
    assert latest_year(markdown) == ["€480.0 million", "+20.0%", "€24.0 million", "5.0%"]
    assert all(value in section(markdown, "Overview") for value in ("1961", "2,300", "Ulm"))
    assert "poor harvest" in section(markdown, "Risk Factors")
    assert "- [1] report.md · INTERNAL" in markdown
    assert "[unverified]" not in markdown


async def test_a_british_report_is_read_with_its_note_column_and_its_table_of_risks(brief, folder):
    year = today().year - 1
    (folder / f"Kestrel-accounts-{year}.md").write_text(
        f"# Kestrel Marine Limited\n\n## Annual Report {year}\n\n"
        "Kestrel Marine designs and builds workboats. "
        "Founded in 1984 and based in Hull, the Group employs 1,140 people.\n\n"
        f"We expect revenue to grow by 8% in {year + 1}.\n\n"
        "## Our products\n\n- **Pilot boats:** the Harrier range.\n- **Servicing:** refit and repair.\n\n"
        "## Principal risks\n\n| Risk | Description | Mitigation |\n|---|---|---|\n"
        "| Skills | A shortage of welders could delay deliveries. | Apprenticeships. |\n\n"
        f"## Income statement\n\n| £'000 | Note | {year} | {year - 1} |\n|---|---|---|---|\n"
        "| Revenue | 3 | 212,400 | 186,300 |\n| Profit for the year | | 9,800 | 12,700 |\n\n"
        "## Directors\n\n| Name | Role |\n|---|---|\n| Margaret Okafor | Chief Executive Officer |\n",
        encoding="utf-8",
    )
    markdown = await brief("Kestrel Marine")
    assert latest_year(markdown) == ["£212.4 million", "+14.0%", "£9.80 million", "4.6%"]
    assert all(value in section(markdown, "Overview") for value in ("Hull", "Margaret Okafor", f"1,140 ({year}"))
    assert section(markdown, "Key Products").startswith("- **Pilot boats:** the Harrier range [1]")
    assert section(markdown, "Risk Factors") == "- **Skills:** “A shortage of welders could delay deliveries” [1]"
    assert "expect revenue to grow" in section(markdown, "Recent Developments")
    assert "[unverified]" not in markdown


@pytest.mark.parametrize("language", LANGUAGES[1:])
async def test_another_language_localises_and_names_what_is_untranslated(brief, language):
    markdown = await brief(language=language)
    assert "20,0" in section(markdown, label("financials", language))
    assert label("risk_factors", language) in markdown.partition("\n## ")[0]
    assert ("amerikanischer Hersteller" in markdown) == (language == "de")
    assert "<ol" not in MarkdownIt().render(markdown)
    assert "[unverified]" not in markdown


async def test_a_second_briefing_opens_with_what_changed(brief, sources, new_task):
    assert "What Changed" not in await brief(run_id="first")
    assert "What Changed" not in await brief(run_id="first")
    assert "Nothing new was found" in section(await brief(run_id="second"), "What Changed")

    new_risk = "Export licences could be refused for our newest robots, which would reduce sales."
    sources.filings.insert(0, ("10-K", today(), "new.htm", ""))
    sources.reports["new.htm"] = annual_report([new_risk, RISKS[0].replace("could", "may"), *RISKS[1:]])
    sources.entities["Q901"]["claims"]["P2226"].append(statement(amount(21_300_000_000, "Q4917"), P585=time(today())))
    with new_task().database.write() as connection:
        connection.exec_driver_sql("DELETE FROM cache")
    markdown = await brief(run_id="third", pages=[NEWS])
    changes = [line[2:] for line in section(markdown, "What Changed").splitlines()[2:]]
    assert markdown.index("## What Changed") < markdown.index("## Summary")
    assert [line.partition(":")[0] for line in changes] == ["Market cap", "New filing", "New risk heading", "New story"]
    assert re.match(r"Market cap: was \$18.5 billion .*, now \$21.3 billion", changes[0])
    mirrored = NEWS.model_copy(update={"url": "https://mirror.example/story"})
    assert "Nothing new was found" in await brief(run_id="again", pages=[mirrored])
    assert "What Changed" not in await brief(run_id="fourth", scope=Scope(client="another"))


async def test_a_comparison_gives_a_source_and_period_and_names_mixed_currencies(sources, new_gateway):
    gateway, ledger = new_gateway(), Ledger()
    directory = CompanyDirectory(gateway, ledger)
    profiles = [await directory.look_up(name) for name in (HALDEN, "Nordlicht Werke")]
    comparison = Comparison(gateway.task, profiles, ledger, Query())
    markdown = (await comparison.document(comparison.body())).markdown
    revenue = next(line for line in markdown.splitlines() if line.startswith("| Revenue ("))
    assert "not converted: EUR, USD" in revenue
    assert re.search(r"\$4.20 billion \(FY\d{4}\) \[1\] \| €880 million \(\d{4}[^|]*\) \[6\] \|", revenue)
    assert "[unverified]" not in markdown


async def test_what_a_public_source_also_gives_is_cited_from_there(brief, new_task):
    open_records(new_task()).add([CompanyRecord(name=HALDEN, revenue="EUR 3.2 million")])
    markdown = await brief()
    [record] = re.findall(r"^- (\[\d+\]) Company record", markdown, re.MULTILINE)
    assert record not in re.search(r"^\| Name .*", markdown, re.MULTILINE)[0]
    assert "€3.2 million" in markdown


async def test_a_client_safe_overview_keeps_the_public_figures_and_no_trace_of_the_firms(brief, new_task):
    public = section(await brief(), "Overview")
    open_records(new_task()).add(
        [CompanyRecord(name=f"{HALDEN}, Inc.", employees=13_750, ceo="Lee Later", as_of=today())]
    )
    markdown = await brief()
    assert "13,750" in section(markdown, "Overview")
    for found in reversed(find_private_parts(markdown)):
        markdown = markdown[: found.start] + markdown[found.end :]
    assert section(markdown, "Overview") == public


@pytest.mark.parametrize("headline", ["Halden Robotics cuts 6,000 jobs", "Could Halden Robotics hit $50 billion?"])
async def test_a_headline_is_borne_out_by_its_pages_title(brief, headline):
    markdown = await brief(pages=[page(headline, "Halden Robotics announced a plan for $50 billion by 2040.", 1)])
    assert headline in section(markdown, "Recent News")
    assert "[unverified]" not in markdown


@pytest.fixture
def halden_sample(monkeypatch):
    """A sample ships for the company, with an outdated CEO and facts that no live source has."""
    sample = CompanyRecord(
        name=HALDEN,
        as_of=year_end(1),
        ceo="Former Placeholder",
        revenue=f"USD 3.1 billion ({year_end(1).year})",
        public_products=["Sample line"],
        partnerships=["Sample partner"],
        recent_developments=["Opened a sample depot"],
        internal_projects=["Project Sample"],
    )
    monkeypatch.setattr("briefroom.companies.resolving.sample_records", lambda: (sample,))


@pytest.mark.usefixtures("halden_sample")
@pytest.mark.parametrize("live", ["every source", "Wikidata and Wikipedia", "a record", "a search result"])
async def test_a_sample_is_not_used_where_a_live_source_knows_the_company(brief, sources, new_task, live):
    if live == "Wikidata and Wikipedia":
        del sources.server.routes["/sec/files/company_tickers.json"]
    if live == "a record":
        open_records(new_task()).add([CompanyRecord(name=HALDEN, employees=13_750)])
    options = TaskOptions(offline=live in ("a record", "a search result"))
    markdown = await brief(pages=[NEWS] if live == "a search result" else (), options=options)
    assert "sample" not in markdown.lower()
    assert "Internal Projects" not in markdown


@pytest.mark.usefixtures("halden_sample")
async def test_a_sample_briefing_is_compared_with_nothing_and_nothing_with_it(brief, configure, dead_url, sources):
    offline = TaskOptions(offline=True)
    assert "sample" in await brief(options=offline)
    assert "What Changed" not in await brief(options=offline)
    assert "What Changed" not in await brief()
    configure(
        **{name: dead_url for name in sources.settings if name.endswith("url")}
        | {"sources__wikipedia_url": dead_url + "/{lang}"}
    )
    between = await brief(options=offline)
    assert ("sample" in between, "What Changed" in between) == (True, False)
    configure(**sources.settings)
    assert "Nothing new was found" in await brief()


async def test_a_snapshot_that_an_earlier_release_took_of_a_sample_is_passed_over(brief, new_task):
    await brief()
    with new_task().database.write() as connection:
        content = func.replace(briefing_snapshots.c.content, '"filing"', '"sample"')
        connection.execute(update(briefing_snapshots).values(content=func.replace(content, '"reference"', '"sample"')))
    assert "What Changed" not in await brief()
