"""The protocols and file formats of other programs."""
