#pragma once

#include <optional>

#include "diorama/open.hpp"
#include "json_document.hpp"

// The reader of Sharpee's saves. Its functions throw an `Error`.

namespace diorama::sharpee {

/// `Format::sharpee` or `Format::sharpee_engine`, if the document looks like one.
[[nodiscard]] std::optional<Format> detect(persist::Json root) noexcept;

[[nodiscard]] FileInfo read_info(const persist::JsonDocument& file, const Limits& limits);

/// Fills `world`, which is empty and has the `fiction` pack, and marks it as opened.
void read(const persist::JsonDocument& file, WorldModel& world, OpenReport& report);

}  // namespace diorama::sharpee
