import json
from pathlib import Path

from tests.support.command import briefroom


def test_a_translation_that_lacks_consent_says_so_in_json(model, configure):
    configure(openai__hosted=True)
    Path("memo.md").write_text("The harbour is busy.")
    done = briefroom("translate", "memo.md", "--to", "de", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["output"], model.requests) == (3, "needs_input", None, [])
    assert "--yes" in result["notices"][-1]
