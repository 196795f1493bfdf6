#pragma once

#include <span>

#include "diorama/registry.hpp"

namespace diorama {

/// What a registry keeps for the core alone.
struct RegistryAccess {
  [[nodiscard]] static std::span<const Field> referring_fields(const Registry& registry) noexcept {
    return registry.referring_fields_;
  }
  /// A pack's trait by its bare name, even if the story has taken that; or nullptr.
  [[nodiscard]] static const TraitInfo* packs_trait(const Registry& registry,
                                                    std::string_view name) noexcept;
  /// Whether every key of `older` means the same in `newer`.
  [[nodiscard]] static bool extends(const Registry& newer, const Registry& older) noexcept;
  /// Whether `newer` was made from `older` by one or more calls of `with`.
  [[nodiscard]] static bool succeeds(const Registry& newer, const Registry& older) noexcept;
};

}  // namespace diorama
