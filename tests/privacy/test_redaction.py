import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from briefroom.models import InputError, Scope
from briefroom.privacy.masking import mask_for_log
from briefroom.privacy.redaction import redact
from tests.privacy.samples import TEXTS


def removed(text, **options):
    return [(text[start:end], kind) for start, end, kind in redact(text, **options).findings]


@pytest.mark.parametrize(
    ("before", "value", "after", "kind"),
    [
        ("Call ", "+44 20 7946 0958", "", "phone"),
        ("", "(415) 555-0132 ext. 12", ".", "phone"),
        ("Ruf an: ", "030 1234567", "", "phone"),
        ("", "8 (495) 123-45-67", "", "phone"),
        ("Her mobile is ", "612 345 678", "", "phone"),
        ("", "＋４４ ２０ ７９４６ ０９５８", "", "phone"),
        ("", "4111111111111111", ".com", "card"),
        ("Paid with ", "4111 1111 1111 1111", " 12/27", "card"),
        ("", "3782-822463-10005", "", "card"),
        ("To ", "UA213223130000026007233566001", "", "iban"),
        ("To ", "EG380019000500000000263180002", "", "iban"),
        ("To ", "DE89 3704 0044 0532 0130 00", " today", "iban"),
        ("", "123-45-6789", "", "national_id"),
        ("NI ", "AB 12 34 56 C", "", "national_id"),
        ("Passport no. ", "X1234567", "", "national_id"),
        ("From ", "203.0.113.7", ".", "ip_address"),
        ("From ", "2001:db8::8a2e:370:7334", ".", "ip_address"),
        ("<", "jo.o'neil+x@mail.example.co.uk", ">.", "email"),
        ("?to=", "jo%40example.com", "&a=1", "email"),
        ("", "иван@пример.рф", "", "email"),
        ("Use ", "sk-proj-" + "a1B2" * 8, ".", "secret"),
        ("password: ", "correcthorse", "", "secret"),
        ("The password is ", "Tr0ub4dor&3", ".", "secret"),
        ("postgres://app:", "s3cret", "@localhost/db", "secret"),
        ("At ", "12 Sample Street, Suite 4, Springfield, IL 62701", " we met", "address"),
        ("In der ", "Musterstraße 5, 10115 Berlin", "", "address"),
        ("", "Project Bluefin", " closes", "code_name"),
        ("Das ", "Projekt Adler", " läuft", "code_name"),
        ("Наш ", "проект «Сокол»", " идёт", "code_name"),
        ("About ", "Project Blue Heron", " Acme", "code_name"),
        ("notes for ", "project bluefin", " please", "code_name"),
        ("", "project_bluefin", "_v2.docx", "code_name"),
        ("Phone #: ", "612 345 678", "", "phone"),
        ("", "Project: Heron", "\nOwner: none", "code_name"),
        ("", "Operation Moonrise", "", "code_name"),
        ("", "OperationStorm", "", "code_name"),
        ("", "jo [at] example [dot] com", "", "email"),
        ("Hi ", "Ada", ",\nthanks", "person"),
        ("Ask Dr. ", "Ada N. Okafor", " today", "person"),
        ("Kind regards,\n", "Ada Okafor", "\nPartner", "person"),
    ],
)
def test_the_whole_value_is_found(before, value, after, kind):
    assert removed(before + value + after) == [(value, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "Revenue was $391,035,000,000 in fiscal 2024, up from 383 285 000 000 € [1][2].",
        "CIK 0000320193, accession 0000320193-24-000123, Q312, filed 2024-11-01 12:30:45.",
        "The call on 01.11.2024 covered 2021 2022 2023 2024 and an office of 1 200 000 square feet.",
        "Sales rose +12.5% to +1 200 000 000; Umsatz 1.200.150.100 €.",
        "https://news.example.com/articles/acme-office-deal-11644297283 and http://127.0.0.1:8000/a",
        "CEO Tim Cook spoke. Dr. Lisa Su, CEO, agreed. Dr Pepper and Mr. Cooper Group rose.",
        "Headquarters: 1 Tesla Road, Austin, Texas",
        "Project Management, the Project Team and another project Acme began.",
        "Commission File Number: 001-12345. Formerly called Acme (1969-1970). Advice on project financing.",
        "| Agreement with the Office of Trade. | 10-Q | 001-12345 | and task-risk-and-reward-planning-guide",
        "The password is required. Version 10.2.3.4 shipped; see std::vector and logo@2x.png.",
    ],
)
def test_public_business_text_is_left_alone(text):
    assert removed(text) == []


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("Bluefin", "BLUEFIN"),
        ("Bluefin", "blue-fin"),
        ("Blue Fin", "Bluefins"),
        ("Bluefin", "B l u e f i n"),
        ("Bluefin", "Blue\u200bf\u00adin"),
        ("Bluefin", "Blu\u0435fin"),
        ("Bluefin", "Blue**fin"),
        ("Bluefin", "%42lue%2566in"),
        ("Bluefin", "Blue&#102;in"),
        ("Bluefin", "Ｂｌｕｅｆｉｎ"),
        ("Société Verte", "socie\u0301te verte"),
        ("Müller", "Mueller"),
        ("Mueller", "Müller"),
        ("Baer", "Bär"),
        ("Ørsted", "Oersted"),
        ("Müller & Söhne", "Mueller und Soehne"),
        ("Müller & Söhne", "Muller and Soehne"),
        ("Müller & Söhne", "Müller + Söhne"),
        ("Smith and Sons", "Smith & Sons"),
        ("Smith and Sons", "Smith et Sons"),
        ("Smith + Sons", "smithandsons"),
        ("Ruiz y Gil", "Ruiz &amp; Gil"),
        ("Рога & Копыта", "Рогах и копытах"),
        ("S&Y", "S and Y"),
        ("Smith and Co", "Smith"),
        ("Синий кит", "Синего кита"),
        ("Иван Петров", "Ивану Петрову"),
        ("Acme Inc.", "Acme"),
        ("Project Bluefin", "bluefin"),
        ("蓝鳍", "蓝鳍"),
    ],
)
def test_a_term_is_found_however_it_is_written(term, written):
    assert redact(f"on {written}, then", terms=[term]).text == "on [REDACTED], then"


def test_a_term_is_not_found_inside_another_word():
    assert removed("Pineapple, applet and the marker", terms=["Apple", "Mark"]) == []
    assert redact(r"C:\nadia\BluefinDeal_v2", terms=["Nadia", "bluefin"]).text == r"C:\[REDACTED]\[REDACTED]Deal_v2"


def test_a_name_once_given_away_is_found_on_its_own():
    text = "Okafor likes Bluefin at this price. Ms. Okafor and Mr. Price run Project Bluefin."
    assert redact(text).text == (
        "[REDACTED] likes [REDACTED] at this price. Ms. [REDACTED] and Mr. [REDACTED] run [REDACTED]."
    )


def test_a_founder_does_not_make_a_person_of_his_company():
    assert removed("Sir William Siemens worked for Siemens AG. Siemens grew.") == [("William Siemens", "person")]


def test_settings_add_terms_and_mark_code_names_public(configure, new_task):
    configure(privacy__terms="Globex", privacy__public_terms="Project Kuiper, Globex")
    assert redact("Globex, Project Kuiper", settings=new_task().settings).text == "[REDACTED], Project Kuiper"


@settings(max_examples=300)
@given(TEXTS)
def test_redacting_twice_changes_nothing(text):
    once = redact(text, terms=["Globex", "redacted"]).text
    assert redact(once, terms=["Globex", "redacted"]).text == once


@given(st.text())
def test_findings_are_ordered_and_inside_the_text(text):
    offsets = [offset for finding in redact(text, terms=["a"]).findings for offset in finding[:2]]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(text) for offset in offsets)


def test_logs_hold_no_key_term_or_client(configure, new_task):
    configure(privacy__terms="Globex", tavily__api_key="plainkey")
    task = new_task(scope=Scope(client="Acme"), request="Status of Project Bluefin")
    line = mask_for_log("plainkey failed for Acme: Globex, Bluefin, jo@example.com", task)
    assert line == "[SECRET] failed for [CLIENT]: [TERM], [CODENAME], [EMAIL]"


def test_a_missing_names_model_is_an_error_and_not_a_silent_gap(configure, new_task, tmp_path):
    configure(privacy__ner="true", privacy__ner_model=tmp_path)
    with pytest.raises(InputError, match=r"privacy\.ner"):
        redact("Ada Okafor called.", task=new_task())


def test_the_names_model_finds_people_but_not_a_chief_executive(configure, new_task):
    hub = pytest.importorskip("huggingface_hub", reason="needs the names extra")
    if not isinstance(hub.try_to_load_from_cache("dslim/bert-base-NER", "model.safetensors"), str):
        pytest.skip("needs dslim/bert-base-NER in the local Hugging Face cache")
    configure(privacy__ner="true")
    text = "We met Maria J. Okafor in Berlin.\nApple's CEO Tim Cook did not come."
    assert removed(text, task=new_task()) == [("Maria J. Okafor", "person")]


def test_a_conjunction_joins_only_a_term_that_has_one():
    assert removed("Sandy saw blue and fin whales", terms=["S&Y", "Blue Fin"]) == []


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("Project\nZorblat is on", "[REDACTED] is on"),
        ("> Done. Project \r\n> Zorblat is on", "> Done. [REDACTED] is on"),
        ("- notes on project\n  Zorblat", "- notes on [REDACTED]"),
        ("Project Blue\nHeron is on", "[REDACTED] is on"),
        ("Project **Zorblat** is on", "[REDACTED] is on"),
        ("**Project** _Zorblat_ is on. Zorblat too.", "[REDACTED] is on. [REDACTED] too."),
        ("**Project Zorblat** and Project `Quill`", "**[REDACTED]** and [REDACTED]"),
        ("Projects Zorblat and Heron slip", "Projects [REDACTED] and [REDACTED] slip"),
        ("die Projekte Adler, Falke und Luchs", "die Projekte [REDACTED], [REDACTED] und [REDACTED]"),
        ("the “Zorblat” project", "the “[REDACTED]” project"),
        ("the Zorblat project, or Project Zorblat", "the [REDACTED] project, or [REDACTED]"),
        ("What is the status of project zorblat?", "What is the status of [REDACTED]?"),
        ("project zorblat valuation", "[REDACTED] valuation"),
        ("the deal, code-named nightfall, slips", "the deal, [REDACTED], slips"),
        ("see project blue heron and #project-nightfall", "see [REDACTED] and #[REDACTED]"),
        ("статус по проекту сокол", "статус по [REDACTED]"),
        ("stand von projekt zugspitze", "stand von [REDACTED]"),
        ("project osprey valuation, and osprey costs", "[REDACTED] valuation, and [REDACTED] costs"),
    ],
)
def test_a_code_name_is_found_in_any_layout(text, copy):
    assert redact(text).text == copy


@pytest.mark.parametrize(
    "text",
    [
        "## The Project\nAcme will build it.",
        "He joined the Manhattan Project\nAcme did not.",
        "Acme Projects Growth and Profit",
        "Projects Planning and Delivery",
        "project revenue for the Berlin project",
        "we project strong demand, so what is in project backlog?",
        "Margins fell because of project rework.",
    ],
)
def test_a_word_near_project_is_not_always_a_code_name(text):
    assert removed(text) == []
