"""The errors that authored code may raise or catch."""


class WeaverError(Exception):
    pass


class LoadError(WeaverError):
    def __init__(self, message: str, *, result: object = None) -> None:
        super().__init__(message)
        self.result = result


class BuildError(WeaverError):
    pass


class CatalogueStateError(WeaverError):
    pass


class CommandError(WeaverError):
    pass


class ConfigError(WeaverError):
    pass


class DiscoveryError(WeaverError):
    pass


class GraphError(WeaverError):
    pass


class IdentityError(WeaverError):
    pass


class InstallError(WeaverError):
    pass


class MetadataError(WeaverError):
    pass


class OutcomeUnknown(WeaverError):
    pass


class ValidationError(WeaverError):
    pass


class InstallationIdentityError(BuildError):
    pass
