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
