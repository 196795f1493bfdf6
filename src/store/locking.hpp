#pragma once

namespace diorama::storing {

/// The name of the SQLite VFS to open a store with, or null for SQLite's default.
[[nodiscard]] const char* store_vfs();

}  // namespace diorama::storing
