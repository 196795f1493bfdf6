#pragma once

#include "manor.hpp"

namespace diorama::test {

/// A game of the manor that is saved, and restored onto a later edition.
struct EditionCase {
  std::string name;
  std::vector<std::string> played;
  Rewrites edition;
  /// As `kinds` gives them.
  std::string notes;
  /// Requests, each with a part of its reply, in which entities are given by name and text is bare.
  std::vector<std::pair<std::string, std::string>> replies;
};

/// Also checks, of each, the same edition's hash, the strict mode, and undo.
void check_cases(const std::vector<EditionCase>& cases);

inline const std::string kCellar = R"({"name": "Cellar", "type": "room", "traits": {"room": {}}},)";
inline const std::string kBox =
    R"({"name": "box", "type": "container", "traits": {"container": {}}},)";
inline const std::string kMap = R"({"name": "map", "type": "item"})";
inline const std::string kIdol =
    R"({"name": "idol", "type": "item", "traits": {"cursed": {}, "notes": {"age": 9}}},)";

/// The rewrite that puts `text` before `anchor`.
inline Rewrites::value_type before(const std::string& anchor, const std::string& text) {
  return {anchor, text + anchor};
}

inline Rewrites::value_type declare(const std::string& renamed) {
  return before(R"("state":)", R"("renamed": )" + renamed + ",");
}

}  // namespace diorama::test
