#pragma once

namespace diorama::storing {

/// The name of the SQLite VFS for a store's writer, or null for the default. Readers do without it,
/// since closing its handle would end the locks of the host's own connections.
[[nodiscard]] const char* writer_vfs();

}  // namespace diorama::storing
