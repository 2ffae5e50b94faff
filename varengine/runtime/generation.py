"""Generates pseudo-legal moves: steps 1 to 4 of judging a move, as `docs/language.md` numbers them."""

from varengine.core.game import CompiledGame
from varengine.core.layout import EXPAND_CHOICES, FINAL_REQUIRE, FLAGS, KIND, LATE_REQUIRE, MAY_CHOOSE, ROYAL
from varengine.runtime.freezing import BitboardFreezerMap, FreezerMap
from varengine.runtime.making import MoveMaker
from varengine.runtime.prices import prices_of
from varengine.runtime.scratch import Scratch
from varengine.runtime.subset import INT32, UINT8, Component, array, inline, register, table


class MoveGenerator(Component):
    """Each method that takes `first` appends moves there, and returns the new top."""

    pending_passes = register()  # the passes that the moves just generated turn out to need
    royal_count = register()
    only_captures = register()  # tells the walks to leave out the moves without victims
    controlled_flag = register()  # the move flag for another player's piece, while its moves are generated

    def __init__(
        self,
        game: CompiledGame,
        maker: MoveMaker,
        scratch: Scratch,
        freezer_map: FreezerMap | BitboardFreezerMap,
        *,
        skips_quiet_moves: bool,
    ) -> None:
        self.maker, self.scratch, self.freezer_map = maker, scratch, freezer_map
        self.hooks, self.position, self.moves = maker.hooks, maker.position, maker.moves
        self.limits, self.stride = maker.position.limits, game.world.stride
        prices = prices_of(game)
        self.piece_price, self.hand_price = prices.piece, prices.hand
        self.possible_passes = game.facts.passes
        self.captures_stand_alone = table(
            UINT8, (skips_quiet_moves and each for each in game.facts.captures_stand_alone)
        )
        self.controlled = tuple(owners for by_kind in game.world.controlled for owners in by_kind)
        self.has_control = bool(self.controlled)
        self.royals = array(INT32, game.world.grid.count + 1)

    @inline
    def find_royals(self, us: int) -> None:
        """List the cells of a side's royals in `royals`."""
        count = 0
        for cell in self.position.cells_with(ROYAL):
            self.royals[count] = cell
            count += self.position.is_royal(cell, us)
        self.royal_count = count

    def pseudo_legal_moves(self, us: int, first: int) -> int:
        """All of a side's moves, safe or not. It also does `find_royals`."""
        self.find_royals(us)
        self.freezer_map.update(us)
        top = first
        pieces = 0
        for cell in self.position.cells_with(self.position.movable[us]):
            frozen = self.freezer_map.may_be_frozen(cell) and self.hooks.freezer_of(cell)
            top = self._generate(cell, us, top, frozen, 0)
            pieces += 1
        top = self._generate(0, us, top, 0, 0)
        if self.has_control:
            top = self._controlled_moves(us, top)
        self.limits.spend_for_each(pieces, self.piece_price, 0)
        self.limits.spend(self.hand_price, 0)
        self.moves.top = top
        return top

    def piece_moves(self, cell: int, us: int, first: int) -> int:
        """The moves of the piece on a cell or, for cell 0, the moves from off the board, such as drops."""
        self.limits.spend(self.piece_price if cell else self.hand_price, 0)
        return self._generate(cell, us, first, cell and self.hooks.freezer_of(cell), 0)

    @inline
    def piece_captures(self, cell: int, us: int, first: int) -> int:
        """The same, but it may leave out moves without victims."""
        self.only_captures = self.captures_stand_alone[self.position.slots[cell] & KIND]
        return self.piece_moves(cell, us, first)

    def _controlled_moves(self, us: int, first: int) -> int:
        """The moves of the other players' pieces that a player may move, each as its owner has them."""
        top = first
        for cell in self.position.cells_with(self.position.owners):
            if self.may_control(cell, us):
                self.limits.spend(self.piece_price, 0)
                owner = self.position.owner_of(self.position.slots[cell], us)
                top = self._generate(cell, owner, top, self.hooks.freezer_of(cell), self.maker.controlled_flag)
        return top

    @inline
    def may_control(self, cell: int, us: int) -> int:
        """Whether a cell holds another player's piece that a player may move."""
        piece = self.position.slots[cell]
        return self.has_control and piece & self.controlled[us * self.position.kinds + (piece & KIND)]

    def supposed_moves(self, cell: int, piece: int, us: int, first: int) -> int:
        """The own moves that a piece would have if it stood on a cell."""
        if not cell or not piece:
            return first
        self.limits.spend(self.piece_price, 0)
        checkpoint = self.position.journal_top
        self.position.write(cell, piece)
        top = self.hooks.own_moves(cell, us, first)
        self.position.undo(checkpoint)
        self.moves.top = top
        return top

    @inline
    def _generate(self, cell: int, us: int, first: int, frozen: int, controlled_flag: int) -> int:
        self.begin_piece(first)
        if self.has_control:
            self.controlled_flag = controlled_flag
        if not cell:
            top = self.hooks.off_board_moves(us, first)
        elif frozen:
            top = self.hooks.frozen_moves(cell, us, first)
        else:
            top = self.hooks.unfrozen_moves(cell, us, first)
        if self.has_control:
            self.controlled_flag = 0
        self.only_captures = 0
        passes = self.passes_for(cell)
        if passes and top > first:
            top = self.run_passes(first, top, us, passes)
        return top

    @inline
    def begin_piece(self, first: int) -> None:
        self.moves.top = first
        self.pending_passes = FINAL_REQUIRE  # generation cannot tell whether this one is needed

    @inline
    def passes_for(self, cell: int) -> int:
        """Those that the moves since `begin_piece` need."""
        return self.pending_passes & self.possible_passes[self.position.slots[cell] & KIND]

    def run_passes(self, first: int, top: int, us: int, passes: int) -> int:
        if passes & LATE_REQUIRE:
            for move in range(first, top, self.stride):
                self.moves.top = top
                if not self.hooks.late_require(move, us, first, top):
                    self.moves.refuse(move)
            top = self.moves.compact(first, top)
        if passes & EXPAND_CHOICES:
            top = self._expand_choices(first, top, us)
        if passes & FINAL_REQUIRE:
            for move in range(first, top, self.stride):
                self.moves.top = top
                if not self.hooks.final_require(move, us, first, top):
                    self.moves.refuse(move)
            top = self.moves.compact(first, top)
        return top

    def _expand_choices(self, first: int, top: int, us: int) -> int:
        """Replace each move that has a choice to make with one move for each option.

        Effects that come to an open choice append the options themselves, so the list grows as this goes through it.
        """
        self.moves.top = top
        move = first
        while move < self.moves.top:
            if self.moves.records[move + FLAGS] & MAY_CHOOSE:
                checkpoint = self.position.journal_top
                stack_top = self.scratch.stack_top
                if self.maker.make(move, us):
                    self.moves.refuse(move)
                self.position.undo(checkpoint)
                self.scratch.stack_top = stack_top
            move += self.stride
        return self.moves.compact(first, self.moves.top)
