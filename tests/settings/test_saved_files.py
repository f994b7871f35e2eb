"""config.yaml and .env in the forms in which people save and paste them."""

import pytest

from briefroom.settings import load_settings
from briefroom.settings.files import read_env, read_yaml

YAML = "sources:\n  contact: Zoé Sample zoe@example.org\nprivacy:\n  terms:\n    - Möwe\n"
ENV = 'BRIEFROOM_SOURCES__CONTACT="Zoé Sample zoe@example.org"\nBRIEFROOM_PRIVACY__TERMS=Möwe\n'
FORMS = {
    "code fence": lambda text: f"```yaml\n{text}```\n".encode(),
    "no-break spaces": lambda text: (
        text.replace(": ", ":\xa0").replace("- ", "-\xa0").replace("  ", "\xa0\xa0").encode()
    ),
    "tab after the colon": lambda text: text.replace(": ", ":\t").encode(),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("name", "text"), [("config.yaml", YAML), (".env", ENV)], ids=["yaml", "env"])
def test_every_form_gives_the_same_settings(tmp_path, name, text, form):
    (tmp_path / name).write_bytes(FORMS[form](text))
    settings = load_settings()
    assert (settings.sources.contact, settings.privacy.terms) == ("Zoé Sample zoe@example.org", ["Möwe"])


@pytest.mark.parametrize(
    "written",
    [
        pytest.param(r'"C:\Users\new\templates"', id="quoted"),
        pytest.param(r'"C:\\Users\\new\\templates"', id="escaped"),
        pytest.param(r"C:\Users\new\templates", id="bare"),
    ],
)
def test_a_windows_path_keeps_its_backslashes(tmp_path, written):
    (tmp_path / "yaml").write_text(f"workspace: {written}\n", encoding="utf-8")
    (tmp_path / "env").write_text(f"WORKSPACE={written}\n", encoding="utf-8")
    assert (
        read_yaml(tmp_path / "yaml")["workspace"]
        == read_env(tmp_path / "env")["WORKSPACE"]
        == r"C:\Users\new\templates"
    )
