#pragma once

#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "support.hpp"

namespace diorama::test {

/// An item of a save's `entities`. `more` holds further members, each after a comma.
inline std::string old_entity(std::string_view id, std::string_view type,
                              std::string_view traits = "", std::string_view more = "") {
  return fmt::format(R"({{"id":"{0}","entity":{{"id":"{0}","type":"{1}","traits":[{2}]{3}}}}})", id,
                     type, traits, more);
}

/// A save of the first generation, unless `more` has the members that mark a later one.
inline std::string old_save(const std::vector<std::string>& entities, std::string_view more = "",
                            std::string_view index = "") {
  return fmt::format(R"({{"entities":[{}],"spatialIndex":{{{}}}{}}})", fmt::join(entities, ","),
                     index, more);
}

inline std::string legacy_fixture(std::string_view name) {
  return must(read_file(project_file(fmt::format("fixtures/sharpee/{}.json", name))));
}

/// A save, opened and verified.
struct Migrated {
  explicit Migrated(std::string_view text) : world(must(open_memory(text, {.report = &report}))) {
    must(world.verify());
  }

  [[nodiscard]] Entity operator[](std::string_view reference) const {
    return must(world.find(reference));
  }
  /// As JSON, or the error's code.
  [[nodiscard]] std::string get(std::string_view reference, std::string_view trait,
                                std::string_view path = {}) const {
    const Result<std::string> text = get_json(world, (*this)[reference], trait, path);
    return text ? *text : code_of(text);
  }
  [[nodiscard]] std::string repairs() const {
    return fmt::to_string(fmt::join(report.repairs, "\n"));
  }
  [[nodiscard]] bool repaired(std::string_view words) const {
    return repairs().find(words) != std::string::npos;
  }

  OpenReport report;
  WorldModel world;
};

}  // namespace diorama::test
