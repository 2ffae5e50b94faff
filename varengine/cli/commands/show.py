import json
import textwrap

import click

from varengine.cli.options import json_option, takes_board
from varengine.explain.rulebook import rulebook
from varengine.game.access import game_of
from varengine.game.board import Board

WIDTH = 100


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * (indent + 2), break_on_hyphens=False
    )


@click.command("show")
@takes_board
@json_option
def command(board: Board, as_json: bool) -> None:
    """Show the board, and the rules in plain words."""
    variant, chapters = board.variant, rulebook(board.variant)
    about = game_of(variant).about
    if as_json:
        head = {"name": variant.name, "about": about, "fen": board.fen(), "board": str(board)}
        body = {heading: [entry.as_json() for entry in entries] for heading, entries in chapters.items()}
        click.echo(json.dumps(head | body))
        return
    click.echo(textwrap.fill(f"{variant.name}: {about}" if about else variant.name, WIDTH))
    click.echo(f"\n{board}\n\n{board.fen()}")
    for heading, entries in chapters.items():
        if entries:
            click.echo(f"\n{heading.capitalize()}")
        for entry in entries:
            name = f"{entry.name} ({entry.letter})" if entry.letter else entry.name
            if heading in ("pieces", "rules"):
                click.echo("\n".join([f"  {name}", *(_wrapped(sentence, 4) for sentence in entry.sentences)]))
            else:
                click.echo(_wrapped(f"{name}: {' '.join(entry.sentences)}", 2))
