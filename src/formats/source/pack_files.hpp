#pragma once

#include "diorama/persist.hpp"
#include "json/document.hpp"

namespace diorama::formats {

/// `registry` with all that a source's `packs` lists: names, files beside it, and packs stated
/// whole. Throws an `Error`.
[[nodiscard]] Registry::Ptr with_listed_packs(Registry::Ptr registry, Json list,
                                              const ReadOptions& options);

}  // namespace diorama::formats
