"""The games, and the contract that the rest of the cabinet knows them by."""
