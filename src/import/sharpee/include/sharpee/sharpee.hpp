#pragma once

#include <optional>

#include "diorama/open.hpp"
#include "json/document.hpp"

// The reader of Sharpee's saves. Its functions throw an `Error`.

namespace diorama::sharpee {

/// `Format::sharpee` or `Format::sharpee_engine`, if the document looks like one.
[[nodiscard]] std::optional<Format> detect(Json root) noexcept;

[[nodiscard]] FileInfo read_info(const JsonDocument& file, const Limits& limits);

/// Fills `world`, which is empty and has the `fiction` pack, and marks it as opened.
void read(const JsonDocument& file, WorldModel& world, OpenReport& report);

}  // namespace diorama::sharpee
