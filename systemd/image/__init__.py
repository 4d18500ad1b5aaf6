"""The recipe of the SD card and of update bundles. docs/image.md describes it; `make image` runs it."""
