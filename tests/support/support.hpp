#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "diorama/catch2.hpp"
#include "diorama/open.hpp"

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#endif

// Tests unwrap results with `must`: a failure then ends the test and shows the error.

namespace diorama::test {

using Catch::Matchers::EndsWith;
using Catch::Matchers::Matches;
using Catch::Matchers::StartsWith;

/// Matches a text that has `part` in it. Catch2 v3 renamed this one.
inline auto Contains(const std::string& part) {
#if __has_include(<catch2/catch_test_macros.hpp>)
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

/// "ok", or the error's code, such as "not_found".
template <class T>
std::string code_of(const Result<T>& result) {
  return result ? "ok" : std::string(to_string(result.error().code()));
}

/// "ok", or the error's message.
template <class T>
std::string message_of(const Result<T>& result) {
  return result ? "ok" : std::string(result.error().message());
}

/// A value from JSON without entities.
Value json(std::string_view text);

/// The path of a file in the repository, such as "fixtures/save-1.json".
std::string project_file(std::string_view relative);

/// A folder that is made for one test and removed after it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string file(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace diorama::test
