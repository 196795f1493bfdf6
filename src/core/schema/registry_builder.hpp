#pragma once

#include <memory>
#include <string_view>

#include "diorama/registry.hpp"

namespace diorama {

namespace core {
struct RegistryNames;
}

/// Builds a registry from an older one and some more packs. Throws an `Error`.
class RegistryBuilder {
 public:
  /// `base` is null for the core's own pack.
  [[nodiscard]] static Registry::Ptr build(const Registry* base, std::vector<Pack> packs);

 private:
  explicit RegistryBuilder(const Registry* base);

  void add_pack(Pack pack);
  void add_type(const TypeDef& type, std::string_view pack);
  /// Completes `stated` too.
  Trait add_trait(TraitSchema& stated, std::string_view pack);
  TraitInfo& name_trait(const std::string& bare, std::string full_name, std::string_view pack);
  Field add_field(const TraitInfo& trait, const FieldSchema& schema);
  void link_traits();
  void merge(Pack pack);
  void resolve_prototypes();
  void prepare_packs();

  const Registry* base_;
  std::shared_ptr<Registry> registry_;
  std::shared_ptr<core::RegistryNames> names_;
};

namespace core {

/// A trait as `pack` means it: its own first, and never a story's unless it is the story.
[[nodiscard]] const TraitInfo& trait_for_pack(const Registry& registry, std::string_view pack,
                                              std::string_view name);

/// Gives each trait in `def` the name that will go on meaning it, whatever is defined later.
void pin_trait_names(const Registry& registry, std::string_view pack, PrototypeDef& def);

[[nodiscard]] Pack core_pack();

}  // namespace core
}  // namespace diorama
