"""Programs for builders and programmers. A running cabinet imports none of them."""
