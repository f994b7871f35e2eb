"""Each rule of the check decides the example in its docstring."""

import re
from datetime import date

import pytest

from briefroom.evidence.calculations import calculation_document
from briefroom.evidence.check import check_document, claim_rules, figure_rules
from briefroom.models import Document, Source
from briefroom.text.citations import write_citations

RULES = [*claim_rules.CLAIM_RULES, *figure_rules.FIGURE_RULES]


def source(n: int, text: str) -> Source:
    document = Document(title="", url=f"source-{n}", text=text)
    if text.startswith("calculation: "):
        document = calculation_document(*text.removeprefix("calculation: ").split(" = "), is_private=False)
    return Source.model_validate({**dict(document), "n": n, "retrieved": date(2026, 1, 1)})


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
def test_a_rule_decides_its_example(rule):
    rules = claim_rules.CLAIM_RULES if rule in claim_rules.CLAIM_RULES else figure_rules.FIGURE_RULES
    findings, at = [], rules.index(rule)

    def noting(*arguments):
        findings.append(rule(*arguments))
        return findings[-1]

    claim, *texts = re.findall(r'"(.*?)"(?= ←|$)', rule.__doc__.partition("\n\n")[2].strip(), re.DOTALL)
    sources = [source(n, text.replace("\\n", "\n")) for n, text in enumerate(texts, 1)]
    rules[at] = noting
    try:
        check_document(f"{claim[:-1]} {write_citations(one.n for one in sources)}.", sources)
    finally:
        rules[at] = rule
    assert any(findings)
