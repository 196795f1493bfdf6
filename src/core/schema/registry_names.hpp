#pragma once

#include "storage/symbols.hpp"
#include "value/folding.hpp"

namespace diorama::core {

/// Finds a registry's definitions by name. Each number is a position in the registry, plus one.
struct RegistryNames {
  Symbols packs;
  Symbols types;
  /// Each trait is under the `key` of its full name, and of its bare one.
  Postings traits;

  [[nodiscard]] static std::uint64_t key(std::string_view name) noexcept {
    return digest_text(name, index_seed());
  }
};

}  // namespace diorama::core
