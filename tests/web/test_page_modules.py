import json
import re
from graphlib import TopologicalSorter
from pathlib import Path

PAGE = Path(__file__).parents[2] / "public" / "page"


def test_the_pages_modules_have_no_import_circle():
    imports = {
        module.name: re.findall(r"""(?:from|import)\W{1,2}["']\./([\w.]+)["']""", module.read_text(encoding="utf-8"))
        for module in PAGE.glob("*.js")
    }
    assert "turn.js" in imports["main.js"]
    # A circle raises CycleError, which names its modules.
    assert set(TopologicalSorter(imports).static_order()) == set(imports)


def test_each_label_is_in_five_languages_with_the_same_blanks():
    catalogue = (PAGE / "translations.js").read_text(encoding="utf-8")
    translations = json.loads(catalogue[catalogue.index("{") : catalogue.rindex("}") + 1])
    code = "".join(module.read_text(encoding="utf-8") for module in PAGE.glob("*.js") if module.name != "labels.js")
    assert set(re.findall(r"""(?<![\w.])t\(\s*"([^"]*)\"""", code)) == set(translations)
    for english, others in translations.items():
        blanks = [set(re.findall(r"\{\w+\}", form)) for text in (english, *others) for form in text.split("|")]
        assert (len(others), blanks) == (4, blanks[:1] * len(blanks)), english
