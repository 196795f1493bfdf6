#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support.hpp"

namespace diorama::test {

/// Limits under which `bare_story` opens, and each of which every sample passes if it can.
inline constexpr Limits kLowLimits{
    .file_bytes = 200, .nesting = 8, .entities = 3, .text_bytes = 60};

/// A room, a yard and a player.
[[nodiscard]] WorldModel bare_story(const Limits& limits = {});
/// That story, after play has made a bag of things.
[[nodiscard]] WorldModel sample_game();

struct Respelling {
  std::string_view clean;
  std::string_view other;
};

struct Reader {
  std::string_view name;
  /// A clean file, with "Café 🌳" in it.
  std::string sample;
  /// Reads a file, and gives the hash of the world that comes of it. It throws an `Error`.
  std::function<std::uint64_t(const std::string& path, const Limits& limits)> read_path;
  /// Other ways to type parts of the sample, which mean the same.
  std::vector<Respelling> respellings{};
  /// Those that could mean two things. The message must have the third text.
  std::vector<std::pair<Respelling, std::string_view>> ambiguities{};
  bool is_json = true;
  bool makes_entities = true;

  /// By way of a file whose path is not ASCII.
  [[nodiscard]] Result<std::uint64_t> read(std::string_view bytes, const Limits& limits = {}) const;
};

/// Every reader that this build has, but for the store, which is not text.
[[nodiscard]] const std::vector<Reader>& readers();
[[nodiscard]] const Reader& reader_named(std::string_view name);

/// `text` that many times, each with its number for `{}`.
[[nodiscard]] std::string repeated(std::string_view text, std::size_t times);
/// `text` with each `from` made `to`. There must be one.
[[nodiscard]] std::string with_each(std::string text, std::string_view from, std::string_view to);
/// A machine-written file without its checksum, as it is after an edit.
[[nodiscard]] std::string unsealed(const std::string& text);

}  // namespace diorama::test
