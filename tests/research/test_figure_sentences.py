"""Figures about the query's subject reach the model even where the query has none of their words."""

import random

from briefroom.evidence.figure_sentences import figure_sentences
from briefroom.evidence.passages import choose_passages
from briefroom.evidence.scoring import score
from briefroom.models import Document

RECALL = "Vestmark recalled 2,130 cranes because of a wiring fault."


def chosen(*sentences, title="Vestmark"):
    documents = [Document(title=title, url="", text=" ".join(sentences))]
    return [each.text for each in figure_sentences("Vestmark plans", documents, score("Vestmark plans", documents))]


def talk(seed):
    chance = random.Random(seed)
    return " ".join(
        f"Vestmark strategy is {' '.join(''.join(chance.sample('abcdefgh', 5)) for _ in range(9))}." for _ in "abc"
    )


def test_a_figure_is_shown_beside_what_was_asked():
    buried = f"{'The weather was mild, and the harbour was calm all week. ' * 4}{RECALL}"
    text = "\n\n".join([*map(talk, range(40)), buried, *map(talk, range(40, 80))])
    passages = choose_passages("Vestmark strategy", [Document(title="Vestmark", url="", text=text)], 4000)
    shown = "".join(passage.text for passage in passages)
    assert (RECALL in shown, len(shown) <= 4000, shown.count("strategy") > 30) == (True, True, True)


def test_the_subjects_own_and_recent_figures_come_first():
    own = "The company set aside $58 million for a dispute."
    old = "In 1994, Vestmark paid $3 million for a quay."
    rival = "A rival in the north has sales of $830 million."
    assert chosen(rival, RECALL, own, old) == [own, RECALL, rival, old]


def test_a_year_or_a_model_number_is_no_figure():
    assert chosen("Vestmark showed the Crane 16 at a fair in 2024 and again later.") == []


def test_there_are_none_where_no_title_bears_the_name():
    assert chosen(RECALL, title="Ports of the north") == []
