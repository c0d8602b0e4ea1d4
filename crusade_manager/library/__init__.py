"""The SQLite library: tables, migrations and backups."""
