"""Sound output: finding the cards, opening one, and playing on it."""
