"""Whether ONNX Runtime works on this machine, and what to do if it does not."""

from importlib import import_module

from recite.core.errors import ModelError, remedy_for_library


class RuntimeUnusableError(ModelError):
    """No model can run until the student mends the installation, so trying again is no use."""


def require_runtime() -> None:
    """Import the libraries that run a model, before anything is downloaded for them."""
    try:
        import_module("recite.models.network")
    except (ImportError, OSError) as error:
        raise runtime_failure(error) from error


def runtime_failure(error: Exception) -> RuntimeUnusableError:
    reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
    return RuntimeUnusableError(
        f"The models' runtime does not work: {reason}.",
        f"{remedy_for_library(error)} Until then Recite goes by keywords and exact matching.",
    )
