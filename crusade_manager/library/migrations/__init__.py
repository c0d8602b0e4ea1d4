"""Bringing an older library up to date, with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Every schema that a release has had, newest first."""
    return [script.revision for script in ScriptDirectory(FOLDER).walk_revisions()]


def upgrade(connection: Connection) -> None:
    """Run the missing migrations inside the connection's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
