#pragma once

#include <string_view>

#include "diorama/persist.hpp"
#include "json/document.hpp"

// The readers of our own formats, for a caller that has already parsed the file to see what it is.
// They throw an `Error`.

namespace diorama::formats {

/// The members that hold each format's number, and so tell them apart.
inline constexpr std::string_view kSourceMark = "diorama";
inline constexpr std::string_view kSaveMark = "diorama_save";
inline constexpr std::string_view kProgressMark = "diorama_progress";
inline constexpr std::string_view kPackMark = "diorama_pack";
/// A store is an SQLite database, which starts so, and whose application ID spells its mark.
inline constexpr std::string_view kDatabaseStart = "SQLite format 3";
inline constexpr std::string_view kStoreMark = "DIOR";

[[nodiscard]] WorldModel read_source(const JsonDocument& document, const ReadOptions& options);
[[nodiscard]] WorldModel read_save(JsonDocument& document, const ReadOptions& options);

/// `write_file` for a save of either kind, which never takes the place of a source, a pack or a
/// store.
void write_saved_game(std::string_view path, std::string_view bytes);
/// `write_file` for a source, which never takes the place of a saved game, a pack or a store.
void write_export(std::string_view path, std::string_view bytes);

}  // namespace diorama::formats
