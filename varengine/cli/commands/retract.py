import json

import click

from varengine.cli.options import json_option, takes_board
from varengine.game.board import Board
from varengine.problems.retraction import retract


@click.command("retract")
@takes_board
@json_option
def command(board: Board, as_json: bool) -> None:
    """List the moves that could have led to the position, each with the position before it."""
    found = retract(board)
    if as_json:
        rows = [
            {
                "uci": each.move.uci(),
                "san": each.board.san(each.move),
                "uncaptured": each.uncaptured,
                "fen": each.board.fen(),
            }
            for each in found
        ]
        click.echo(json.dumps(rows))
        return
    texts = [each.lan() for each in found]
    for text, each in zip(texts, found, strict=True):
        click.echo(f"{text:{max(map(len, texts))}}  {each.board.fen()}")
    if not found:
        click.echo("No move could have led to this position.")
