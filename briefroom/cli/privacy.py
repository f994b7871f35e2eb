"""`briefroom privacy`: the local user's never-send list and local-models switch."""

from typing import Annotated

import typer

from briefroom.cli import options as opt


@opt.takes("client", "as_json")
def privacy(
    shared: opt.Shared,
    add: Annotated[list[str] | None, typer.Option(metavar="LINE", help="Add this to the never-send list.")] = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="LINE", help="Take this line off the list.")] = None,
    local_only: Annotated[
        bool | None, typer.Option("--local-only/--no-local-only", help="Refuse hosted models, or allow them.")
    ] = None,
) -> None:
    """Show or change the never-send list and "local models only". What is set here holds for every user."""
    from briefroom.privacy.term_lists import Edit, TermLists

    lists = TermLists(shared.task())
    stored = {line.casefold(): line for line in lists.never_send()}
    if unknown := [line for line in remove or [] if line.casefold() not in stored]:
        raise opt.input_error(f"“{unknown[0]}” is not a line of this list, so nothing was changed.")
    if add or remove:
        lists.edit(listed=Edit([stored[line.casefold()] for line in remove or []], add or []))
    if local_only is not None:
        lists.set_local_only(local_only)
    readings, configured, fixed_by = lists.readings(), lists.configured_readings(), lists.local_only_fixed_by()
    if shared.as_json:
        opt.print_json({"never_send": readings, "configured": configured, "local_only": lists.local_only()})
        return
    for title, lines in (("Never send", readings), ("Never send, by privacy.terms", configured)):
        if lines:
            opt.say("\n".join([f"{title}:", *(f"  {line}  ->  {', '.join(names)}" for line, names in lines.items())]))
    if not (readings or configured):
        opt.say("The never-send list is empty.")
    opt.say(f"Local models only: {'on' if lists.local_only() else 'off'}{fixed_by and f', set {fixed_by}'}.")
