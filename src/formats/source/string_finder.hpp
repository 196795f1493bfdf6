#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "json/document.hpp"

namespace diorama::formats {

/// A resolver is handed a view into the document, whose address therefore tells which string it is.
class StringFinder {
 public:
  /// Sets where the next strings will be: in an entity's object or the root, but in no entity
  /// there.
  void look_in(Json object) noexcept {
    object_ = object;
    strings_.clear();
  }

  [[nodiscard]] Json find(std::string_view text) {
    if (strings_.empty()) list_strings();
    return std::ranges::lower_bound(strings_, text.data(), {}, &Entry::first)->second;
  }

 private:
  using Entry = std::pair<const char*, Json>;

  void list_strings() {
    std::vector<Json> pending;
    for (const JsonMember member : object_.members()) {
      if (member.name != "contents" && member.name != "entities") pending.push_back(member.value);
    }
    while (!pending.empty()) {
      const Json json = pending.back();
      pending.pop_back();
      if (json.is(JsonKind::string)) {
        strings_.emplace_back(json.string().data(), json);
      } else if (json.is(JsonKind::array)) {
        for (const Json item : json.items()) pending.push_back(item);
      } else if (json.is(JsonKind::object)) {
        for (const JsonMember member : json.members()) pending.push_back(member.value);
      }
    }
    std::ranges::sort(strings_, {}, &Entry::first);
  }

  Json object_;
  std::vector<Entry> strings_;
};

}  // namespace diorama::formats
