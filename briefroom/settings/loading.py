"""Merging settings, lowest to highest: defaults, the saved set-up, config.yaml, .env, the environment, flags."""

import os
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from operator import attrgetter
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from briefroom.models import InputError
from briefroom.settings.files import read_env, read_yaml
from briefroom.settings.providers import KEY_VARIABLES, OPENAI_KEY, PRESETS, issuer_of, provider_at
from briefroom.settings.saved import PLACE, Saved, SavedModel, read_saved
from briefroom.settings.schema import Entry, GivenSettings, Section, Settings

PREFIX = "BRIEFROOM_"
CONFIG_VARIABLE = "BRIEFROOM_CONFIG"
# Firms set these for every program, so they rank below Briefroom's own web.ca_file.
CERTIFICATE_VARIABLES = ("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")
# These add up: a variable that is meant to add a term must not lift the protection of those in config.yaml.
JOINED_LISTS = ("privacy.terms", "privacy.local_only_clients")
_SERVER = ("openai.provider", "openai.base_url")
_FOR_A_SERVER = ("openai.api_key", "openai.model")
SHORT_NAMES = {
    "OPENAI_API_KEY": "openai.api_key",
    "OPENAI_BASE_URL": "openai.base_url",
    "OPENAI_MODEL": "openai.model",
    "TAVILY_API_KEY": "tavily.api_key",
    "MAX_ROUNDS": "execution.max_rounds",
    "MAX_SEARCHES_TOTAL": "execution.max_searches_total",
    "USE_MONGO": "mongo.enabled",
    "MONGO_HOST": "mongo.host",
    "MONGO_PORT": "mongo.port",
    "MONGO_USER": "mongo.user",
    "MONGO_PASS": "mongo.password",
}


def known_keys() -> list[str]:
    keys = []
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, Section):
            keys += [f"{name}.{key}" for key, own in type(field.default).model_fields.items() if not own.exclude]
        elif not field.exclude:
            keys.append(name)
    return keys


def load_settings(config: Path | str | None = None, overrides: Mapping[str, Any] | None = None) -> Settings:
    """Read the settings. `overrides` maps keys such as `openai.model` to values that outrank every other."""
    named = config or os.environ.get(CONFIG_VARIABLE)
    config_file, env_file = Path(named or "config.yaml").absolute(), Path(".env").absolute()
    dotenv = read_env(env_file) if env_file.is_file() else {}
    variables = {**dotenv, **{name: value for name, value in os.environ.items() if value}}
    entries = [
        *(Entry("web.ca_file", variables.get(name), name) for name in CERTIFICATE_VARIABLES),
        *(_flatten(read_yaml(config_file), config_file.name) if named or config_file.is_file() else ()),
        *_from_variables(dotenv, ".env"),
        *_from_variables(os.environ, "the environment"),
        *_flatten(overrides or {}, "the options"),
    ]
    keys = known_keys()
    given = [entry for entry in entries if entry.key in keys and entry.value not in (None, "")]
    vendor_keys = {
        name: Entry(
            "openai.api_key", variables[name], f"{name} in {'the environment' if os.environ.get(name) else '.env'}"
        )
        for name in KEY_VARIABLES
        if name in variables
    }
    home = _validate({entry.key: entry for entry in given if entry.key == "home"}).home
    settings = _merged(GivenSettings(given, vendor_keys), read_saved(home))
    settings.read_from = [config_file, env_file]
    settings.warnings = [*_unknown_keys(entries, keys), *_misspelt_names(dotenv)]
    settings.proxies = {name[:-6].lower(): value for name, value in dotenv.items() if name.endswith("_PROXY")}
    return settings


def refreshed(settings: Settings) -> Settings:
    """With the set-up as it is saved now, so that a process that is already running needs no restart."""
    saved = read_saved(settings.home) if settings.given else settings.saved
    return settings if saved == settings.saved else with_saved(settings, saved)


def with_saved(settings: Settings, saved: Saved) -> Settings:
    merged = _merged(settings.given or GivenSettings([], {}), saved)
    return settings.model_copy(update={name: getattr(merged, name) for name in ("openai", "tavily", "places", "saved")})


def _merged(given: GivenSettings, saved: Saved) -> Settings:
    entries, vendor_keys = _with_saved_model(given, saved.model)
    search = _validate({entry.key: entry for entry in entries if entry.key == "tavily.base_url"}).tavily
    if saved.search.api_key and saved.search.address == search.base_url:
        entries = [Entry("tavily.api_key", saved.search.api_key, PLACE), *entries]
    chosen = {entry.key: entry for entry in entries}
    for key in JOINED_LISTS:
        if len(lists := [entry for entry in entries if entry.key == key]) > 1:
            chosen[key] = _joined(lists)
    _choose_key(chosen, [entry for entry in entries if entry.key == "openai.api_key"], vendor_keys)
    settings = _validate(chosen)
    settings.given, settings.saved = given, saved
    settings.places = {key: _place_of(entry) for key, entry in chosen.items()}
    if own := {
        key.removeprefix("openai."): place for key, place in settings.places.items() if key.startswith("openai.")
    }:
        settings.openai.places = own
    return settings


def _place_of(entry: Entry) -> str:
    """A variable's origin has its name already."""
    return entry.origin if entry.origin == PLACE or " in " in entry.origin else f"{entry.key} in {entry.origin}"


def _with_saved_model(given: GivenSettings, saved: SavedModel) -> GivenSettings:
    """A key and a model's name are meant for one address, and are left out when another place names another."""

    def address_by(entries: list[Entry]) -> str:
        return _validate({one.key: one for one in entries if one.key in (*_SERVER, "openai.api_key")}).openai.address

    def saved_entries(keys: tuple[str, ...]) -> list[Entry]:
        return [Entry(key, value, PLACE) for key in keys if (value := getattr(saved, key.removeprefix("openai.")))]

    entries, vendor_keys = given
    if (server := saved_entries(_SERVER)) and not any(entry.key in _SERVER for entry in entries):
        address = address_by(server)
        if address != address_by(entries):
            entries = [entry for entry in entries if entry.key not in _FOR_A_SERVER]
        entries, vendor_keys = [*server, *entries], vendor_keys if provider_at(address) else {}
    if saved.address and saved.address == address_by(entries):
        entries = [*saved_entries(_FOR_A_SERVER), *entries]
    return GivenSettings(entries, vendor_keys)


def _flatten(tree: Mapping[str, Any], origin: str) -> Iterator[Entry]:
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield from (Entry(f"{name}.{key}".lower(), item, origin) for key, item in value.items())
        elif value is not None:
            yield Entry(str(name).lower(), value, origin)


def _from_variables(variables: Mapping[str, str], origin: str) -> Iterator[Entry]:
    for name, key in SHORT_NAMES.items():
        if name in variables:
            yield Entry(key, variables[name], f"{name} in {origin}")
    for name, value in variables.items():
        if name.startswith(PREFIX) and name != CONFIG_VARIABLE and not name.startswith(f"{PREFIX}TEST_"):
            yield Entry(name.removeprefix(PREFIX).lower().replace("__", "."), value, f"{name} in {origin}")


def _joined(lists: list[Entry]) -> Entry:
    """Each list is validated alone, so that an error names the place where it stands."""
    words = (word for entry in lists for word in attrgetter(entry.key)(_validate({entry.key: entry})))
    return lists[-1]._replace(value=list(dict.fromkeys(words)))


def _choose_key(chosen: dict[str, Entry], keys: list[Entry], vendor_keys: Mapping[str, Entry]) -> None:
    """A key goes only to its own vendor: OPENAI_API_KEY is often set for other programs."""
    server: dict[str, Entry] = {key: chosen[key] for key in _SERVER if key in chosen}
    provider = _validate(server).openai.known_provider
    if not provider or OPENAI_KEY in PRESETS[provider].key_variables:
        return
    own_variables = PRESETS[provider].key_variables

    def is_for_provider(key: Entry) -> bool:
        issuer = issuer_of(str(key.value).strip())
        # A server of one's own may be started with any key, so only a vendor's is kept from it.
        return not key.origin.startswith(OPENAI_KEY) or issuer == (provider if own_variables else None)

    own = [vendor_keys[name] for name in own_variables if name in vendor_keys]
    chosen.pop("openai.api_key", None)
    if usable := [*filter(is_for_provider, keys), *own[:1]]:
        chosen["openai.api_key"] = usable[-1]


def _validate(chosen: Mapping[str, Entry]) -> Settings:
    tree: dict[str, Any] = {}
    for key, entry in chosen.items():
        section, _, name = key.rpartition(".")
        (tree.setdefault(section, {}) if section else tree)[name] = entry.value
    try:
        return Settings.model_validate(tree)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"][:2]))
        cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise InputError(f"The setting {key} ({chosen[key].origin}) is wrong: {cause}.") from None


def _unknown_keys(entries: list[Entry], keys: list[str]) -> Iterator[str]:
    for key, _, origin in entries:
        if key in keys:
            continue
        if inside := [known for known in keys if known.startswith(f"{key}.")]:
            raise InputError(f"{key} ({origin}) is a section, with settings such as {inside[0]}; it takes no value.")
        nearest = get_close_matches(key, keys, n=1, cutoff=0)[0]
        yield f"Unknown setting {key} ({origin}); did you mean {nearest}?"


def _misspelt_names(dotenv: Mapping[str, str]) -> Iterator[str]:
    for name in dotenv:
        nearest = get_close_matches(name, [*SHORT_NAMES, *KEY_VARIABLES], n=1, cutoff=0.88)
        if nearest and nearest != [name]:
            yield f"Unknown setting {name} (.env); did you mean {nearest[0]}?"
