"""`playaid doctor`"""

import typer


def command() -> None:
    """Say what this computer lacks, and how to get it."""
    from playaid.doctor import examine

    needs = list(examine())
    for need in needs:
        lack = "optional" if need.is_optional else "missing "
        typer.echo(f"{lack} {need.name}: {need.problem}" if need.problem else f"ok       {need.name}")
        for line in need.advice if need.problem else ():
            typer.echo(f"         {line}")
    raise typer.Exit(int(any(need.problem and not need.is_optional for need in needs)))
