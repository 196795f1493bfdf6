#pragma once

#include <string>

#include "json/writer.hpp"

// What the parts of `compare_stories` share.

namespace diorama::diffing {

[[nodiscard]] inline std::string as_json(const Value& value) {
  JsonWriter out(JsonWriter::Style::spaced);
  out.value(value);
  return std::move(out).take();
}

/// Calls `report(name, old, fresh)` for each name whose entries differ. A missing one is null.
template <class Map, class Report>
void for_each_unequal(const Map& before, const Map& after, const Report& report) {
  for (const auto& [name, old] : before) {
    const auto fresh = after.find(name);
    if (fresh == after.end()) {
      report(name, &old, nullptr);
    } else if (fresh->second != old) {
      report(name, &old, &fresh->second);
    }
  }
  for (const auto& [name, fresh] : after) {
    if (!before.contains(name)) report(name, nullptr, &fresh);
  }
}

}  // namespace diorama::diffing
