"""What runs above every scene."""

from cabinet.supervisor.supervisor import Supervisor, World

__all__ = ["Supervisor", "World"]
