"""Makes the sound and music files from the scores beside them. The running cabinet never imports this."""
