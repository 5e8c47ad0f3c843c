"""What stands behind the public classes, for `present`. Nothing outside the package should use this."""

from collections.abc import Sequence

from maneuvers.api.catalog import Catalog, load
from maneuvers.api.library import Library
from maneuvers.api.loading import whole_paths
from maneuvers.rules.reading.sources import PathLike


def library_of(catalog: Catalog) -> Library:
    return catalog._library


def load_as(files: Sequence[PathLike], remembered: Sequence[PathLike]) -> Catalog:
    """As `load`, for files that were picked out of folders. A saved fight names the `remembered` paths instead."""
    catalog = load(*files)
    catalog._library.paths = whole_paths(remembered)
    return catalog
