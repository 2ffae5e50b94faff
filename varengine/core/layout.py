"""The bits of a piece and the fields of a move record."""

from typing import Final

# A cell holds 0, WALL or a piece. Cell 0 stands for "nowhere", and always holds WALL.
# A piece is its kind, ROYAL if the kind is royal, one bit for its owner, and above those its own state.
KIND: Final = 255
ROYAL: Final = 256
WALL: Final = 512
OWNER_SHIFT: Final = 10
LAST_PIECE_BIT: Final = 30

SLOT_BYTES: Final = 4  # of a position's slots, and of a move record's fields

PLIES_PER_CALL: Final = 128  # of `runtime/line_player.py`

# In a position, a set of cells or kinds takes one slot for so many members.
SET_BITS: Final = 30

# The fields of a move record. Victims are pairs of cell and piece, sorted by cell. A chain's stops follow them.
MOVE_TYPE: Final = 0  # an index into `CompiledGame.move_types`
FLAGS: Final = 1
FROM: Final = 2
TO: Final = 3
MOVER: Final = 4
STEP: Final = 5  # the step of a line on which the move ends; see `core/routes.py`
PARTNER: Final = 6
PARTNER_TO: Final = 7
STOP_COUNT: Final = 8
CHOICES: Final = 9
MAX_CHOICES: Final = 4
VICTIMS: Final = CHOICES + MAX_CHOICES

# A choice is `value << SITE_BITS | site`, where a site is a place in the rules that asks for one.
# Site 0 means that an optional choice was declined.
SITE_BITS: Final = 8
PROMOTES: Final = KIND + 1  # in the value of a choice of a kind: the mover becomes that kind

# The bits of FLAGS. A field that the flags do not announce holds leftovers.
VICTIM_COUNT: Final = 255
CHOICE_SHIFT: Final = 8
CHOICE_COUNT: Final = 7 << CHOICE_SHIFT
HAS_PARTNER: Final = 1 << 11
CHAINED: Final = 1 << 12
MAY_CHOOSE: Final = 1 << 13  # its effects may still ask for a choice
DISCARDED: Final = 1 << 14
NOT_QUIET: Final = VICTIM_COUNT | CHOICE_COUNT | HAS_PARTNER | MAY_CHOOSE  # a *quiet* move has none of these
# The other bits are move flags, such as `swaps`. Each game numbers the ones that it uses.
FIRST_MOVE_FLAG: Final = 1 << 15
MAX_MOVE_FLAGS: Final = 16
CONTROLLED: Final = "controlled"  # the move flag that the runtime gives to a move of another side's piece

# The passes over a piece's moves that may follow their generation, in order.
LATE_REQUIRE: Final = 1  # each `require` that asks about other moves
EXPAND_CHOICES: Final = 2
FINAL_REQUIRE: Final = 4  # each `require` that asks about the move's outcome

# What the hook `stated_check` says of a side that a rule's `check` binds.
STATED_NO_CHECK: Final = 1
STATED_CHECK: Final = 2
