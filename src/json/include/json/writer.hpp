#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "diorama/value.hpp"

namespace diorama {

/// The one writer of JSON. Saves, exports and their checksums depend on its every byte, so it is
/// ours: a library's next version may spell a number or an escape in another way.
class JsonWriter {
 public:
  enum class Style : std::uint8_t {
    compact,  ///< no white space at all
    spaced,   ///< a space after each comma and colon, and the line breaks that `line` asks for
  };

  explicit JsonWriter(Style style = Style::compact) noexcept : style_(style) {}

  void begin_object() { open('{'); }
  void end_object() { close('}'); }
  void begin_array() { open('['); }
  void end_array() { close(']'); }
  /// Returns itself, for the value: `out.key("name").string(name)`.
  JsonWriter& key(std::string_view name);

  void null() { literal("null"); }
  void boolean(bool flag) { literal(flag ? "true" : "false"); }
  void integer(std::int64_t number);
  /// In the shortest form that reads back the same, and never like an integer. Null if not finite.
  void real(double number);
  /// `text` must be UTF-8.
  void string(std::string_view text);
  /// Any value without entities. One that it does hold is written as null.
  void value(const Value& value);
  /// A value that is already JSON.
  void literal(std::string_view json);

  /// In the spaced style, starts what comes next on a new line, indented by `depth` steps.
  JsonWriter& line(std::size_t depth) noexcept {
    line_depth_ = depth + 1;
    return *this;
  }

  [[nodiscard]] std::string_view text() const noexcept { return text_; }
  [[nodiscard]] std::string take() && { return std::move(text_); }
  /// Starts again, and keeps its storage.
  void clear() noexcept {
    text_.clear();
    after_value_ = false;
  }

 private:
  void separate();
  void open(char bracket);
  void close(char bracket);
  void space(bool after_comma);

  std::string text_;
  /// One more than the depth of a line that is due.
  std::size_t line_depth_ = 0;
  bool after_value_ = false;
  Style style_;
};

}  // namespace diorama
