"""Each module defines one `command`. A module is imported only when its command is wanted."""
