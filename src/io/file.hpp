// Records in files.
#pragma once

#include "io/record.hpp"

namespace scree::core {

// Writes a new file beside `path`, flushes it to the disk, and renames it over `path`. A file that is replaced
// must be writable, and keeps its owner, group and mode as far as the caller may give them.
void save_record(const Record &record, const char *path);

Record load_record(const char *path, Kind kind);

}  // namespace scree::core
