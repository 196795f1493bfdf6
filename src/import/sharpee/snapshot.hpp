#pragma once

#include <string>

#include "json/document.hpp"

namespace diorama::sharpee {

/// The text of the world inside an engine's save, from its base64 and gzip. Throws an `Error`:
/// `limit` past `limits.unpacked_bytes`, and `unsupported` in a build without zlib.
[[nodiscard]] std::string unpack_snapshot(Json snapshot, const Limits& limits);

}  // namespace diorama::sharpee
