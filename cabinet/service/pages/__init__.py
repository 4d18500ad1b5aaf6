"""The pages of the service menu, one module a section."""
