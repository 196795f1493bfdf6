#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/open.hpp"

// What is wrong with a story, all at once and in an author's terms. docs/findings.md has the codes.

namespace diorama {

enum class Severity : std::uint8_t {
  error,    ///< the file does not open
  warning,  ///< it opens, but may not play as meant
};

/// "error" or "warning". Followed by a NUL.
[[nodiscard]] std::string_view to_string(Severity severity) noexcept;

struct Finding {
  Severity severity = Severity::error;
  /// A stable word, such as "unreachable". The tag `no-warn:CODE` silences a warning for an entity.
  std::string code{};
  /// The file that was checked, or a pack's beside it.
  std::string file{};
  Position position{};
  /// What it is about, where the caller has the world: from `check_world`, or in a `Document`.
  Entity entity{};
  /// What the author calls that entity, and never its ID. Empty if it is about none.
  std::string name{};
  std::string message{};
  std::string fix{};
};

/// The findings in a source, a save or a legacy save, in the order of their places. It fails only
/// if the file cannot be read: whatever is wrong inside it is a finding.
[[nodiscard]] Result<std::vector<Finding>> check_file(std::string_view path,
                                                      const OpenOptions& options = {});
/// `name` is the path that the bytes would have, for findings and for packs beside it.
[[nodiscard]] Result<std::vector<Finding>> check_memory(std::string_view bytes,
                                                        const OpenOptions& options = {},
                                                        std::string_view name = {});
/// The warnings about a world as it now stands, without places.
[[nodiscard]] Result<std::vector<Finding>> check_world(const WorldModel& world);

}  // namespace diorama
