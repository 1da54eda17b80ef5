"""Selvedge's stand-in for the part of Weaver that authored code uses. It reads samples, and records nothing."""

from selvedge_runner.signals import Unsupported

from .errors import CommandError, ConfigError, IdentityError, ValidationError, WeaverError
from .lakehouse import Lakehouse, default_lakehouse
from .objects import (
    Assumption,
    Folder,
    SparkSqlAssumption,
    SparkSqlTable,
    SparkSqlTest,
    Table,
    Test,
    View,
    WeaverObject,
)
from .shortcuts import Shortcut

__version__ = "0.10.0"

__all__ = [
    "Assumption",
    "CommandError",
    "ConfigError",
    "Folder",
    "IdentityError",
    "Lakehouse",
    "Shortcut",
    "SparkSqlAssumption",
    "SparkSqlTable",
    "SparkSqlTest",
    "Table",
    "Test",
    "ValidationError",
    "View",
    "WeaverError",
    "WeaverObject",
    "default_lakehouse",
]

_NEEDING_A_WORKSPACE = """
    BuildResult CatalogueDashboardResult ExampleOutcome FabricItemOutcome HealthFinding HealthReport HealthSection
    InitialiseReport LoadActivity LoadMessage LoadNodeReport LoadResult LoadRunReport MirrorPlan MirrorResult
    UnbindPlan UnbindResult ValidationNodeReport ValidationRunReport WipeItemResult WipePlan WipeReport WipeResult
    build check_mirror current_workspace deploy_catalogue_dashboard health initialise lakehouse_for load mirror
    plan_mirror plan_unbind plan_wipe session test unbind wipe
"""


def __getattr__(name: str) -> object:
    if name in _NEEDING_A_WORKSPACE.split():
        raise Unsupported(f"weaver.{name} needs a workspace.")
    raise AttributeError(f"module 'weaver' has no attribute {name!r}")
