"""The options that control the computer's search."""

import click

from varengine.core.limits import MAX_DEPTH
from varengine.search.limits import LEVELS, MAX_MEMORY, MEMORY, METHODS

LEVEL = click.IntRange(1, len(LEVELS))

time_option = click.option("--time", type=click.FloatRange(0), metavar="SECONDS", help="The time for a move.")
depth_option = click.option("--depth", type=click.IntRange(1, MAX_DEPTH), help="How many single moves to look ahead.")
level_option = click.option("--level", type=LEVEL, help="The computer's strength.")
seed_option = click.option("--seed", type=int, default=0, help="What its random choices follow from.")
method_option = click.option(
    "--method", type=click.Choice(METHODS), help="The search, if not the one the rules suggest."
)
memory_option = click.option(
    "--memory", type=click.IntRange(1, MAX_MEMORY), default=MEMORY, metavar="MB", help="The cap on the search's table."
)
