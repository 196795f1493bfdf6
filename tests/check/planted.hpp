#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "diorama/check.hpp"
#include "support.hpp"

// Small stories with a fault planted in them.
namespace diorama::test {

// Single quotes stand for double ones. The player starts in the Hall, which holds `hall` too.
inline std::string story(std::string_view exits, std::string_view hall = "",
                         std::string_view others = "", std::string_view top = "") {
  std::string text = fmt::format(
      "{{'diorama': 1, 'player': 'you', {}\n'entities': [\n"
      "{{'name': 'Hall', 'traits': {{'room': {{{}}}}}, 'contents': [{{'key': 'you', 'traits': "
      "{{'actor': {{}}}}}},\n{}]}},\n{}]}}",
      top, exits, hall, others);
  std::ranges::replace(text, '\'', '"');
  return text;
}

inline std::string summary(const std::vector<Finding>& findings) {
  std::string all;
  for (const Finding& finding : findings)
    all += fmt::format("{}{}:{}", all.empty() ? "" : " ", finding.code, finding.name);
  return all;
}

inline std::string box(std::string_view name, std::string_view keys, std::string_view contents) {
  return fmt::format(
      "{{'name': '{}', 'traits': {{'container': {{}}, 'openable': {{}}, 'lockable': {{'locked': "
      "true, 'keys': [{}]}}}}, 'contents': [{}]}},",
      name, keys, contents);
}

inline std::string cellar(std::string_view fields, std::string_view contents = "",
                          std::string_view tag = "") {
  return fmt::format(
      "{{'name': 'Cellar', 'tags': [{}], 'traits': {{'room': {{{}}}}}, 'contents': [{}]}},", tag,
      fields, contents);
}

struct Planted {
  std::string faulty;
  std::string_view findings;
  std::string near_miss;
};

inline void expect_only_the_faults(const std::vector<Planted>& cases) {
  for (const Planted& planted : cases) {
    CAPTURE(planted.faulty, planted.near_miss);
    const std::vector<Finding> findings = must(check_memory(planted.faulty));
    CHECK(summary(findings) == planted.findings);
    CHECK(summary(must(check_memory(planted.near_miss))).empty());
    CHECK(open_memory(planted.faulty).has_value() ==
          (std::ranges::count(findings, Severity::error, &Finding::severity) == 0));
    for (const Finding& finding : findings) {
      CAPTURE(finding.message);
      CHECK((finding.position.line != 0 && !finding.fix.empty() &&
             finding.message.find("o0") == std::string::npos));
    }
  }
}

inline constexpr std::string_view kDown = "'exits': {'down': {'to': 'Cellar'}}";

}  // namespace diorama::test
