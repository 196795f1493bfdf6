#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diorama/registry.hpp"

// Packs as wholes: the order in which they go in, and how one joins its namesake. These throw.

namespace diorama::core {

/// "the story", or the pack by its name.
[[nodiscard]] std::string owner(std::string_view pack);

/// The positions of `packs`, each after those that it needs. Refuses a pack that is given twice,
/// one that is needed and missing, and a loop, even through those that are `installed`.
[[nodiscard]] std::vector<std::size_t> installation_order(const std::vector<Pack>& packs,
                                                          const Registry& installed);

/// Refuses a pack that has two definitions of one name.
void require_distinct_definitions(const Pack& pack);

/// What `installed`, which may be null, becomes when `pack` is stated over it.
[[nodiscard]] Pack merged_pack(const Pack* installed, Pack pack);

}  // namespace diorama::core
