"""A fight in progress, as pure functions: a snapshot and a command give a change."""
