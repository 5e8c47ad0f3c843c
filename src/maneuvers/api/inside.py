"""What stands behind the public classes, for `present`. Nothing outside the package should use this."""

from maneuvers.api.catalog import Catalog
from maneuvers.library.library import Library


def library_of(catalog: Catalog) -> Library:
    return catalog._library
