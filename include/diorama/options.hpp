#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "diorama/registry.hpp"

namespace diorama {

/// In both styles `r100` follows `rzz`.
enum class IdStyle : std::uint8_t {
  classic,  ///< at most `kClassicIds` entities of each prefix exist at one time
  wide,     ///< no such cap
};
inline constexpr std::uint32_t kClassicIds = 1295;

/// Caps on what a file or a call can make the library hold. Passing one is the error `limit`.
struct Limits {
  std::size_t file_bytes = std::size_t{1} << 30U;
  /// What a compressed part of a file may grow to.
  std::size_t unpacked_bytes = std::size_t{1} << 28U;
  /// Levels of JSON in a file. A source spends two on each level of containment.
  std::size_t nesting = 1'000'000;
  std::size_t entities = 8'000'000;
  /// The bytes of one string.
  std::size_t text_bytes = std::size_t{1} << 24U;
  /// The width times the height of one board.
  std::size_t board_cells = std::size_t{1} << 22U;
  /// Levels of operators and of attributes that use others, in one formula.
  std::size_t formula_depth = 100;
  /// For each byte of a file, how many values it may leave to prototypes and defaults to fill in.
  std::size_t expansion = 8;
};

/// Which story a world is, and which edition. Sources and saves carry it; it is no part of the
/// state, so it is neither hashed nor undone.
struct Story {
  /// Any text, usually an IFID. If it is empty, the title identifies the story.
  std::string id{};
  std::string title{};
  std::string edition{};
  /// The host's own: a slot's name, the time, a screenshot's path. It holds no entities.
  Value metadata{};
  /// What its source declares for tools and restores, as written: null, or a map of `declarable`.
  Value declarations{};

  static constexpr std::array<std::string_view, 3> declarable{"goal", "renamed", "host_rules"};

  [[nodiscard]] std::string_view identity() const noexcept { return id.empty() ? title : id; }
  friend bool operator==(const Story&, const Story&) = default;
};

/// Whether both have one `id`; or, if either has none, one title. False for a story with neither.
[[nodiscard]] bool same_story(const Story& a, const Story& b) noexcept;

/// Receives the library's warnings. Forks share it, so it may be called on their threads.
using LogCallback = std::function<void(std::string_view message)>;

struct WorldOptions {
  /// Null means `Registry::core()`.
  Registry::Ptr registry{};
  IdStyle ids = IdStyle::classic;
  Limits limits{};
  LogCallback log{};
};

/// How much undo history a world keeps. Zero means no cap. The oldest turns go first, and the
/// turn in progress always stays.
struct HistoryLimit {
  std::size_t turns = 0;
  std::size_t bytes = 0;
};
inline constexpr HistoryLimit kDefaultHistoryLimit{.bytes = 32'000'000};

}  // namespace diorama
