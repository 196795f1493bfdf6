#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/check.hpp"
#include "formats/source_notes.hpp"

namespace diorama::checking {

using Mention = formats::SourceNotes::Mention;

/// A file's bytes, and all that can be made of them. Its parts point into each other.
struct CheckedFile {
  /// Throws only if memory runs out.
  CheckedFile(std::string content, std::string_view name, const OpenOptions& options);
  CheckedFile(const CheckedFile&) = delete;
  CheckedFile& operator=(const CheckedFile&) = delete;

  std::string bytes;
  /// Absent if the bytes are not JSON.
  std::optional<JsonDocument> json;
  std::optional<WorldModel> world;
  OpenReport report;
  /// Only a source has entities and references in these.
  formats::SourceNotes notes;
  std::vector<Finding> findings;
};

}  // namespace diorama::checking
