#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/options.hpp"

namespace diorama {

/// Something in a map that the story does not have, or has otherwise.
struct ImportNote {
  /// "unused_line", "lost_exit", "ignored_label", "conditional", "room" or "object".
  std::string kind{};
  Position position{};
  std::string message{};
};

struct ImportedStory {
  /// A world source that opens.
  std::string source{};
  std::size_t rooms = 0;
  std::size_t exits = 0;
  /// The entries of the rooms' object lists.
  std::size_t objects = 0;
  /// In the file's order.
  std::vector<ImportNote> notes{};
};

struct ImportOptions {
  /// What messages call the file.
  std::string name{};
  Limits limits{};
};

/// Turns a map, as desktop Trizbort's XML or trizbort.io's JSON, into a world source. The same map
/// gives the same bytes. Fails with `bad_save` and a position if it is no such map, or with
/// `unsupported` for XML in a build without pugixml.
[[nodiscard]] Result<ImportedStory> import_trizbort(std::string_view bytes,
                                                    const ImportOptions& options = {});

/// A map of `rooms`, `exits`, `objects` and `notes`, which lists maps of `kind`, `line`, `column`
/// and `message`.
[[nodiscard]] Result<Value> import_report(const ImportedStory& story);

}  // namespace diorama
