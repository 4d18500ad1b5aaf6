"""Makes the WAV files in assets/sounds/ from the scores there. The running cabinet never imports this."""
