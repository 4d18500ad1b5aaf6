"""The database: its schema and migrations, the thread that writes it, and the snapshot that frames read."""
