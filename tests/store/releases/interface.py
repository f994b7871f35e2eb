"""What programs can rely on, one name a line. It runs on every release, so it uses only what 0.1.0 had."""

import asyncio
import inspect

import typer
from pydantic import TypeAdapter

import briefroom
from briefroom.api_server import create_app
from briefroom.cli.app import app
from briefroom.mcp_server import create_server
from briefroom.models import Event, TaskOptions
from briefroom.settings import Settings
from briefroom.task import Task
from briefroom.tool_schemas import TOOLS
from briefroom.web.routes import application


def interface(settings):
    api = create_app(settings).openapi()
    lines = [*exports(), *commands(typer.main.get_command(app), "briefroom")]
    lines += [*routes("api", api), *routes("page", application().openapi())]
    lines += fields("api", {"$defs": api["components"]["schemas"]})
    lines += fields("event", TypeAdapter(Event).json_schema(mode="serialization"))
    lines += fields("option", TaskOptions.model_json_schema())
    for name, tool in TOOLS.items():
        lines += [f"tool {name}", *fields(f"tool {name}", {"properties": tool.model_json_schema()["properties"]})]
    for tool in asyncio.run(create_server(Task(settings)).list_tools()):
        lines += [f"mcp {tool.name}", *fields(f"mcp {tool.name}", {"properties": tool.inputSchema["properties"]})]
    for name, field in Settings.model_fields.items():
        keys = getattr(field.annotation, "model_fields", {"": field})
        lines += [
            f"setting {name} {key}".strip() for key, inner in keys.items() if not (field.exclude or inner.exclude)
        ]
    return sorted(set(lines))


def exports():
    for name in briefroom.__all__:
        exported = getattr(briefroom, name)
        yield f"export {name}"
        if inspect.isfunction(exported):
            yield from parameters(name, exported)
    for name, method in vars(briefroom.ResearchAssistantAgent).items():
        if name == "__init__" or not name.startswith("_"):
            yield from parameters(f"ResearchAssistantAgent.{name}", method)
    redacted = briefroom.redact("Call +44 20 7946 0958")
    for name, value in (("redact", redacted), ("redact.findings", redacted.findings[0])):
        yield from (f"export {name} gives {field}" for field in getattr(value, "_fields", None) or vars(value))


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"export {name} {parameter.name}"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"export {name} {parameter.name} in place {place}"
        if parameter.default is not parameter.empty:
            yield f"export {name} {parameter.name} is optional"


def commands(command, name):
    yield name
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    yield from (f"{name} argument {place}" for place in range(len(arguments)))
    for option in (parameter for parameter in command.params if parameter not in arguments):
        yield from (f"{name} {flag}" for flag in (*option.opts, *option.secondary_opts))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{name} {word}")


def routes(server, specification):
    for path, methods in specification["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{server} {method.upper()} {path}")
            yield from (f"{route} {parameter['name']}" for parameter in operation.get("parameters", ()))


def fields(prefix, schema):
    for name, field in schema.get("properties", {}).items():
        yield f"{prefix} {name}"
        for kind in field.get("anyOf", [field]):
            yield from (f"{prefix} {name}: {value}" for value in kind.get("enum", [kind.get("type", "object")]))
    for name, inner in schema.get("$defs", {}).items():
        yield from fields(f"{prefix} {name}", inner)
