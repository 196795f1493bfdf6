#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/renames.hpp"

namespace diorama::diffing {

/// What one world's definitions and variables are called in another. Both must outlive it.
class NewNames {
 public:
  /// Unless it is to `follow` what `after` declares under `renamed`, every name stays.
  NewNames(const WorldModel& before, const WorldModel& after, bool follow);

  /// These give nullptr if the other world lacks the trait.
  [[nodiscard]] const TraitInfo* later(const TraitInfo& old) const { return later_[old.key.index]; }
  [[nodiscard]] const TraitInfo* earlier(const TraitInfo& now) const {
    return earlier_[now.key.index];
  }
  /// `trait` and `schema` are the later world's.
  [[nodiscard]] std::string field(const TraitInfo& trait, std::string_view old) const;
  [[nodiscard]] Value value(const TraitInfo& trait, const FieldSchema& schema,
                            const Value& old) const {
    return follows_ ? respelt(trait, schema, old, schema.name) : old;
  }
  [[nodiscard]] std::string prototype(std::string_view old) const;
  [[nodiscard]] std::string variable(std::string_view old) const;
  [[nodiscard]] bool follows() const noexcept { return follows_; }

 private:
  [[nodiscard]] Value respelt(const TraitInfo& trait, const FieldSchema& schema, const Value& old,
                              const std::string& path) const;

  formats::Renames renames_;
  bool follows_;
  /// By the index of a trait.
  std::vector<const TraitInfo*> later_;
  std::vector<const TraitInfo*> earlier_;
};

}  // namespace diorama::diffing
