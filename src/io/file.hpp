// Records in files.
#pragma once

#include "io/record.hpp"

namespace scree::core {

// Writes a new file beside `path`, flushes it to the disk, and renames it over `path`.
void save_record(const Record &record, const char *path);

Record load_record(const char *path, Kind kind);

}  // namespace scree::core
