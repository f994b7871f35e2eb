"""Ranking with the embedding model."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from briefroom.evidence.semantic import MODEL_FILES, local_model
from briefroom.models import Document
from briefroom.research.ranking import rank

MEANINGS = [Document(title="", url="", text=text) for text in ("Lunch is soup.", "The physician cured her illness.")]


@pytest.fixture
def model_folder(new_task):
    if not find_spec("onnxruntime"):
        pytest.skip("needs the semantic extra")
    name = new_task().settings.search.embedding_model
    return local_model(name) or pytest.skip(f"needs the embedding model: hf download {name} {' '.join(MODEL_FILES)}")


@pytest.mark.usefixtures("model_folder")
async def test_the_embedding_model_finds_what_shares_no_word(new_task, configure):
    assert await rank(new_task(), "doctor treats disease", MEANINGS, 40) == []
    configure(search__semantic=True)
    assert [passage.n for passage in await rank(new_task(), "doctor treats disease", MEANINGS, 40)] == [1]


def test_the_runtime_keeps_no_usage_reports_for_its_maker(model_folder, tmp_path, dead_url):
    home = tmp_path / "user"
    home.mkdir()
    code = "import pathlib, sys, briefroom.evidence.semantic as s; s.Embedder(pathlib.Path(sys.argv[1])).embed(['a'])"
    environment = {"HOME": str(home), "https_proxy": dead_url}
    subprocess.run([sys.executable, "-c", code, model_folder], env=environment, check=True)
    assert list(home.rglob("*")) == []


async def test_without_its_model_ranking_uses_words_and_says_so(new_task, configure):
    configure(search__semantic=True, search__embedding_model="no/such-model")
    task = new_task()
    task.options.offline = True
    assert [passage.n for passage in await rank(task, "soup", MEANINGS, 40)] == [0]
    assert "by their words alone" in task.notices[0]
