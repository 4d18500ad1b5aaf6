"""The kinds of page that the service menu is built from: lists, dialogs, dials and keyboards."""
