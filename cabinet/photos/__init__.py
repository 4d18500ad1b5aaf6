"""An organiser's photos, from a folder to the faces of Matching's cards."""
