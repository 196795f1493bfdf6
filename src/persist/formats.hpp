#pragma once

#include <string_view>

#include "diorama/persist.hpp"
#include "diorama/progress.hpp"
#include "json_document.hpp"

// The readers of our own formats, for a caller that has already parsed the file to see what it is.
// They throw an `Error`.

namespace diorama::persist {

/// The members that hold each format's number, and so tell them apart.
inline constexpr std::string_view kSourceMark = "diorama";
inline constexpr std::string_view kSaveMark = "diorama_save";
inline constexpr std::string_view kProgressMark = "diorama_progress";
/// A store is an SQLite database whose application ID spells this.
inline constexpr std::string_view kStoreMark = "DIOR";

[[nodiscard]] WorldModel read_source(const JsonDocument& document, const ReadOptions& options);
[[nodiscard]] WorldModel read_save(const JsonDocument& document, const ReadOptions& options);
[[nodiscard]] RestoreReport restore_progress(WorldModel& world, std::string_view bytes,
                                             const RestoreOptions& options);

}  // namespace diorama::persist
