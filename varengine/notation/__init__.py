"""The syntax of moves, FEN, board diagrams and Betza notation. It knows no rules."""
