#pragma once

#include <set>
#include <string>
#include <vector>

#include "diorama/world.hpp"

namespace diorama::diffing {

/// The entries of `renamed` that a later edition has added. They explain differences in what is
/// only text to a comparison: rules, the goal and definitions.
class DeclaredRenames {
 public:
  struct Entry {
    /// Such as `keys`, and then the trait and the field if it has them, as in `hexed.kind`.
    std::string section;
    std::string owner;
    std::string was;
    std::string now;
  };

  DeclaredRenames(const Story& before, const Story& after);

  [[nodiscard]] const std::vector<Entry>& entries() const noexcept { return entries_; }
  /// Each gives `old` the new name wherever `fresh` has that in its place.
  void follow(std::string& old, std::string_view fresh) const;
  void follow(Value& old, const Value& fresh) const;
  void follow(std::vector<FieldSchema>& old, const std::vector<FieldSchema>& fresh) const;

 private:
  void add(const std::string& section, const std::string& owner, const Value& earlier,
           const Value& declared);
  [[nodiscard]] bool leads(std::string_view was, std::string_view now) const;

  std::vector<Entry> entries_;
  std::set<std::pair<std::string, std::string>> pairs_;
};

}  // namespace diorama::diffing
