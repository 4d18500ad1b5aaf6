"""From the small canvas to the panel."""
