#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/check.hpp"
#include "formats/source_notes.hpp"

namespace diorama::checking {

using Mention = formats::SourceNotes::Mention;

/// The warnings about entities, without their places, in the parts that an edit may leave alone.
struct EntityWarnings {
  std::vector<Finding> of_play;
  std::vector<Finding> of_namesakes;
};

/// A file's bytes, and all that can be made of them. Its parts point into each other.
struct CheckedFile {
  /// Throws only if memory runs out. An `earlier` version, of the same name and options, saves work
  /// and changes no result.
  CheckedFile(std::string content, std::string_view name, const OpenOptions& options,
              const CheckedFile* earlier = nullptr);
  CheckedFile(const CheckedFile&) = delete;
  CheckedFile& operator=(const CheckedFile&) = delete;

  std::string bytes;
  /// Absent if the bytes are not JSON.
  std::optional<JsonDocument> json;
  std::optional<WorldModel> world;
  OpenReport report;
  /// Only a source has entities and references in these.
  formats::SourceNotes notes;
  /// Whether it has the earlier version's entities, with the same handles and in the same places.
  bool keeps_entities = false;
  EntityWarnings warnings;
  std::vector<Finding> findings;
};

}  // namespace diorama::checking
