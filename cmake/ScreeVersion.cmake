# Sets scree_header_version from scree.h, the one place where the version is written.

set(scree_header "${CMAKE_CURRENT_LIST_DIR}/../include/scree/scree.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${scree_header}")
file(STRINGS "${scree_header}" scree_header_version REGEX "^#define SCREE_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM scree_header_version REPLACE "^.* " "")
list(JOIN scree_header_version "." scree_header_version)
