#pragma once

#include <deque>
#include <string>

#include "diorama/persist.hpp"
#include "json/document.hpp"

namespace diorama::formats {

/// The files of packs that have been read, so that a later error can have its place in one.
struct PackFiles {
  std::deque<std::string> texts;
  std::deque<JsonDocument> documents;
};

/// `registry` with all that a source's `packs` lists: names, files beside it, and packs stated
/// whole. Throws an `Error`.
[[nodiscard]] Registry::Ptr with_listed_packs(Registry::Ptr registry, Json list,
                                              const ReadOptions& options, PackFiles& files);

}  // namespace diorama::formats
