import pytest

from briefroom.models import InputError
from briefroom.settings import load_settings
from briefroom.task import scope_for


@pytest.mark.parametrize("name", ["caf\udce9", "Acme\0"])
def test_a_client_name_that_cannot_be_stored_is_refused(name):
    with pytest.raises(InputError, match="client's name"):
        scope_for(load_settings(), name)


@pytest.mark.parametrize("name", ["Café", "漢字", "ره\u200cآورد"])
def test_a_client_may_be_named_in_any_script(name):
    assert scope_for(load_settings(), name).client == name
