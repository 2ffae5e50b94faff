"""Turns a section of a Fairy-Stockfish `variants.ini` into a variant file.

`reader` parses the ini file, and `inheritance` applies a section and its parents to an `IniSettings`. `translation`
then has each of the other modules add its pieces, rules and endings to a `Plan`, and `yaml_writer` prints the result.

A "type" is a piece type as Fairy-Stockfish has it, such as `customPiece1`. A "kind" is an entry of `pieces` in the file
that is written. Side 0 is White and side 1 is Black. To "refuse" a key is to report that it cannot be translated.
"""

from varengine.protocols.ini.reader import IniFile, read_ini
from varengine.protocols.ini.translation import translate

__all__ = ["IniFile", "read_ini", "translate"]
