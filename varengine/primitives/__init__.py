"""The travels and captures. Each file has a primitive's keys, its help and its lowering."""

from varengine.primitives.base import Capture, Travel
from varengine.primitives.captures.advance import Advance
from varengine.primitives.captures.cells import Cells
from varengine.primitives.captures.coordinate import Coordinate
from varengine.primitives.captures.custodian import Custodian
from varengine.primitives.captures.leap import Leap
from varengine.primitives.captures.passing import Passing
from varengine.primitives.captures.push_pull import Pull, Push
from varengine.primitives.captures.replace import Replace
from varengine.primitives.captures.shoot import Shoot
from varengine.primitives.captures.swap import Swap
from varengine.primitives.captures.withdraw import Withdraw
from varengine.primitives.travels.castle import Castle
from varengine.primitives.travels.drop import Drop
from varengine.primitives.travels.hop import Hop
from varengine.primitives.travels.jump import Jump, Step
from varengine.primitives.travels.path import Path
from varengine.primitives.travels.planar import Planar
from varengine.primitives.travels.slide import Slide
from varengine.primitives.travels.stay import Pass, Stay

TRAVELS: dict[str, type[Travel]] = {t.word: t for t in (Step, Jump, Slide, Hop, Path, Planar, Stay, Pass, Drop, Castle)}
CAPTURES: dict[str, type[Capture]] = {
    c.word: c
    for c in (Replace, Leap, Advance, Withdraw, Swap, Push, Pull, Shoot, Custodian, Coordinate, Passing, Cells)
}
