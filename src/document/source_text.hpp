#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace diorama::editing {

inline constexpr std::size_t kNowhere = std::string_view::npos;

/// Finds lines, comments and the ends of values in well-formed JSON, for edits that keep its
/// formatting. Every offset given must lie between tokens.
class SourceText {
 public:
  explicit SourceText(std::string_view text) noexcept : text_(text) {}

  /// The text's own line break.
  [[nodiscard]] std::string_view newline() const noexcept;
  [[nodiscard]] bool ends_line(std::size_t at) const noexcept;
  /// Whether there is only indentation before `at` on its line.
  [[nodiscard]] bool starts_line(std::size_t at) const noexcept;
  [[nodiscard]] std::size_t line_start(std::size_t at) const noexcept;
  /// `at` must end a line.
  [[nodiscard]] std::size_t next_line(std::size_t at) const noexcept;
  [[nodiscard]] std::string_view line_indent(std::size_t at) const noexcept;
  /// Whether a line could start beneath `at`, which it cannot far along one of minified JSON.
  [[nodiscard]] bool can_align_with(std::size_t at) const noexcept;
  /// The indentation that does so, or else that of its line.
  [[nodiscard]] std::string aligned_with(std::size_t at) const;

  [[nodiscard]] std::size_t past_spaces(std::size_t at) const noexcept;
  /// Past spaces and comments, to a token or the end of a line.
  [[nodiscard]] std::size_t past_comments(std::size_t at) const noexcept;
  /// Just past the value that starts at `at`.
  [[nodiscard]] std::size_t past_value(std::size_t at) const noexcept;
  /// Where the next token is, if it is a comma.
  [[nodiscard]] std::size_t comma_after(std::size_t at) const noexcept;
  /// Where the comments start that stand on lines of their own directly above `token`, or else
  /// `token`. The token before it ends at `from`.
  [[nodiscard]] std::size_t heading(std::size_t from, std::size_t token) const noexcept;

 private:
  [[nodiscard]] std::size_t next_token(std::size_t at) const noexcept;

  std::string_view text_;
};

}  // namespace diorama::editing
