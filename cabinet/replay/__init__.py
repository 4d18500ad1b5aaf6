"""Running a game inside its guard, recording its inputs, the replay file, and playing one back."""
