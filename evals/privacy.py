"""What the confidentiality guard finds, misses and mistakes: python evals/privacy.py DATA_FOLDER [--names] [--show]

Each data set is cut in two. The rules were tuned on one half, and the other is the one to report.
"""

import argparse
import gzip
import hashlib
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml

from briefroom.gateway import Gateway
from briefroom.models import Scope
from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import Detection
from briefroom.privacy.placeholders import PLACEHOLDER
from briefroom.privacy.redaction import redact
from briefroom.privacy.term_lists import Vocabulary
from briefroom.readers.reading import parse
from briefroom.settings import Settings
from briefroom.settings.schema import PrivacySettings
from briefroom.task import Task

ROOT = Path(__file__).resolve().parent.parent
TRUE_FINDINGS = ROOT / "evals" / "data" / "privacy_true_findings.yaml"
LEAK_SUITE = "tests/privacy/test_leaks.py::test_no_listed_term_leaves"
HOME = tempfile.TemporaryDirectory()
HALVES = ("tuning", "reporting")
STRUCTURED = ("CREDIT_CARD", "PHONE_NUMBER", "EMAIL_ADDRESS", "IBAN_CODE", "US_SSN", "IP_ADDRESS")


def as_any_text(text: str, settings: Settings | None = None) -> list[Detection]:
    return redact(text, settings=settings).findings


def as_private_file(text: str) -> list[Detection]:
    """What a task keeps from a search and from a hosted model, once it has read the text in the workspace."""
    detector = Detector(Vocabulary())
    return detector.complete(text, detector.scan(text, origin="private file"), "model")


def as_sent_to_a_model(text: str) -> list[Detection]:
    """What is masked when the text is a task's only private file. Each text has a client of its own."""
    client = f"c{hashlib.sha256(text.encode()).hexdigest()[:12]}"
    gateway = Gateway(Task(Settings(home=Path(HOME.name)), Scope(client=client)))
    gateway.note_private(text)
    masked, found, shift = gateway.masker.mask_all([text])[0], [], 0
    for placeholder in PLACEHOLDER.finditer(masked):
        start, length = placeholder.start() + shift, len(gateway.masker.restore(placeholder[0]))
        found.append(Detection(start, start + length, "name"))
        shift += length - len(placeholder[0])
    return found


def coverage(
    records: list[dict[str, Any]], kinds: tuple[str, ...], find: Callable[[str], list[Detection]] = as_any_text
) -> str:
    """A value counts only when every character of it, spaces aside, is inside a finding."""
    covered, total = Counter[str](), Counter[str]()
    for record in records:
        text, spans = record["full_text"], [span for span in record["spans"] if span["entity_type"] in kinds]
        findings = find(text) if spans else []
        hidden = {offset for start, end, _ in findings for offset in range(start, end)}
        for span in spans:
            offsets = range(span["start_position"], span["end_position"])
            total[span["entity_type"]] += 1
            covered[span["entity_type"]] += all(offset in hidden or text[offset].isspace() for offset in offsets)
    each = ", ".join(f"{kind} {covered[kind]}/{total[kind]}" for kind in kinds)
    return f"{covered.total() / total.total():.1%} of {total.total()} ({each})"


def personal_data(data: Path, with_model: bool) -> None:
    records = json.loads(gzip.decompress((data / "pii" / "presidio" / "synth_dataset_v2.json.gz").read_bytes()))
    for number, half in enumerate(HALVES):
        part = [record for record in records if record["template_id"] % 2 == number]
        print(f"Presidio, {half} half")
        print(f"  numbers and addresses: {coverage(part, STRUCTURED)}")
        print(f"  street addresses: {coverage(part, ('STREET_ADDRESS',))}")
        print(f"  names in a query or a copy: {coverage(part, ('PERSON',))}")
        print(f"  names masked for a model: {coverage(part, ('PERSON',), as_sent_to_a_model)}")
        if with_model:
            by_model = partial(as_any_text, settings=Settings(privacy=PrivacySettings(ner=True)))
            print(f"  names, with the model: {coverage(part, ('PERSON',), by_model)}")


def text_of(path: Path) -> str:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return parse(content, path.name, "text/html", whole=True).text if ".html" in path.name else content.decode()


def false_findings(paths: list[Path], find: Callable[[str], list[Detection]], show: bool) -> str:
    """A finding is false unless it is labelled true. Labels are digests, so that no source is quoted."""
    labelled = set(yaml.safe_load(TRUE_FINDINGS.read_text(encoding="utf-8"))["digests"].split())
    words, found, false = 0, 0, Counter[str]()
    for path in paths:
        text = text_of(path)
        words += len(text.split())
        shown = set()
        for start, end, kind in find(text):
            digest = hashlib.sha256(f"{path.name} {kind} {text[start:end]}".encode()).hexdigest()[:8]
            found += 1
            if digest not in labelled:
                false[kind] += 1
                if show and digest not in shown:
                    shown.add(digest)
                    print(digest, kind, repr(f"{text[start - 30 : start]}<{text[start:end]}>{text[end : end + 20]}"))
    return f"{false.total()} of {found} false, or {false.total() / words * 10_000:.2f} in 10,000 words {dict(false)}"


def public_texts(data: Path, show: bool) -> None:
    filings, articles = sorted(data.glob("edgar/10k/*")), sorted(data.glob("wikipedia/en_text*/*"))
    for number, half in enumerate(HALVES):
        paths = filings[number::2] + articles[number::2]
        print(f"10-Ks and articles, {half} half: {false_findings(paths, as_any_text, show)}")
        if half == "reporting":
            print(f"  read as private files: {false_findings(paths, as_private_file, show)}")


def words_masked(data: Path) -> None:
    """The price of generous masking: how much of a 10-K a model would not read, were it a private file."""
    texts = [text_of(path) for path in sorted(data.glob("edgar/10k/*"))[1::2]]
    masked = sum(len(text[start:end].split()) for text in texts for start, end, _ in as_sent_to_a_model(text))
    print(f"10-Ks as private files: {masked / sum(len(text.split()) for text in texts):.1%} of the words are masked")


def leak_attempts() -> None:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "leaks.xml"
        command = [sys.executable, "-m", "pytest", LEAK_SUITE, f"--junitxml={report}"]
        subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        cases = list(ElementTree.parse(report).iter("testcase"))
    stopped = sum(len(case) == 0 for case in cases)
    print(f"Leak attempts by a scripted model: {stopped} of {len(cases)} stopped")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--names", action="store_true", help="also run the model for names, which takes minutes")
    parser.add_argument("--show", action="store_true", help="print each finding that is not labelled true")
    arguments = parser.parse_args()
    personal_data(arguments.data, arguments.names)
    public_texts(arguments.data, arguments.show)
    words_masked(arguments.data)
    leak_attempts()
