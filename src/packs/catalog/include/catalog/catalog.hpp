#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "diorama/registry.hpp"

// Finds packs by name, among the built-in ones and those that a host offers.

namespace diorama::catalog {

/// `registry` with the named pack and those that it needs: one that is offered, else a built-in
/// one. Null if there is no such pack. Throws an `Error`.
[[nodiscard]] Registry::Ptr add_pack(const Registry::Ptr& registry, std::string_view name,
                                     std::span<const Pack> offered = {});

[[nodiscard]] std::vector<std::string_view> built_in_packs();

/// Whether it is a built-in pack that `add_pack` has at hand, and need not build again.
[[nodiscard]] bool is_shared(const Pack& pack);

}  // namespace diorama::catalog
