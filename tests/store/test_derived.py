"""What was worked out from a source is reused from the cache, and an entry there is only ever data."""

import os
import pathlib
import pickle
from dataclasses import replace
from datetime import date

import pytest

from briefroom.companies.profile import AsOf
from briefroom.models import Scope
from briefroom.readers.workers import _Worker
from briefroom.store import derived as module
from briefroom.store.derived import derived, digest_of

FIRST, SECOND = AsOf(date(2024, 1, 1)), AsOf(date(2025, 1, 1))


def test_a_result_is_reused_for_the_same_inputs_in_the_same_scope(new_task):
    cache = new_task().cache
    assert derived(cache, digest_of(["ab", "c"]), lambda: FIRST) == FIRST
    assert derived(cache, digest_of(["ab", "c"]), lambda: SECOND) == FIRST
    assert derived(cache, digest_of(["a", "bc"]), lambda: SECOND) == SECOND
    assert derived(replace(cache, scope=Scope(client="Acme")), digest_of(["ab", "c"]), lambda: SECOND) == SECOND


def test_what_other_code_worked_out_is_not_reused(new_task, monkeypatch):
    cache = new_task().cache
    derived(cache, "digest", lambda: FIRST)
    monkeypatch.setattr(module, "_ANALYSERS", ("companies",))
    assert derived(cache, "digest", lambda: SECOND) == SECOND


class Calling:
    def __init__(self, *call):
        self.call = call

    def __reduce__(self):
        return self.call


@pytest.mark.parametrize(
    "entry",
    [
        pickle.dumps(Calling(os.mkdir, ("made",))),
        pickle.dumps(Calling(_Worker, ())),
        # A function, and another module's class, reached through a module of data.
        b"\x80\x04cbriefroom.companies.profile\ntoday\n)R.",
        b"\x80\x04cbriefroom.companies.meeting\nPath\n)R.",
    ],
)
def test_an_entry_that_calls_anything_but_a_class_of_data_is_worked_out_again(new_task, entry):
    cache = new_task().cache
    cache.put(module._name("digest"), entry)
    assert derived(cache, "digest", lambda: FIRST) == FIRST
    assert not pathlib.Path("made").exists()
