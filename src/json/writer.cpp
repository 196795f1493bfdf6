#include "json/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace diorama {

void JsonWriter::separate() {
  if (after_value_) text_ += ',';
  space(std::exchange(after_value_, true));
}

void JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
  after_value_ = false;
}

void JsonWriter::close(char bracket) {
  space(false);
  text_ += bracket;
  after_value_ = true;
}

void JsonWriter::space(bool after_comma) {
  // A cap, or a chain of n containers would need n squared spaces.
  constexpr std::size_t kDeepest = 24;
  if (style_ == Style::compact) return;
  if (line_depth_ != 0) {
    text_.append("\n").append(2 * (std::min(std::exchange(line_depth_, 0), kDeepest) - 1), ' ');
  } else if (after_comma) {
    text_ += ' ';
  }
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  text_ += ':';
  if (style_ == Style::spaced) text_ += ' ';
  after_value_ = false;
  return *this;
}

void JsonWriter::literal(std::string_view json) {
  separate();
  text_ += json;
}

void JsonWriter::integer(std::int64_t number) {
  const fmt::format_int digits(number);
  literal({digits.data(), digits.size()});
}

void JsonWriter::real(double number) {
  if (!std::isfinite(number)) return null();
  const std::string digits = fmt::to_string(number);
  literal(digits);
  if (digits.find_first_of(".e") == std::string::npos) text_ += ".0";
}

void JsonWriter::string(std::string_view text) {
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  separate();
  text_ += '"';
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\') continue;
    const std::size_t which = kSpecial.find(c);
    text_ += text.substr(copied, at - copied);
    text_ += which != std::string_view::npos ? fmt::format("\\{}", kLetters[which])
                                             : fmt::format("\\u{:04x}", static_cast<int>(c));
    copied = at + 1;
  }
  text_ += text.substr(copied);
  text_ += '"';
}

void JsonWriter::value(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::boolean:
      return boolean(value.as_bool());
    case Value::Kind::integer:
      return integer(value.as_int());
    case Value::Kind::real:
      return real(value.as_float());
    case Value::Kind::string:
      return string(value.as_string());
    case Value::Kind::list:
      begin_array();
      for (const Value& item : value.items()) this->value(item);
      return end_array();
    case Value::Kind::map:
      begin_object();
      for (const Member& member : value.members()) key(member.name()).value(member.value);
      return end_object();
    default:
      return null();
  }
}

}  // namespace diorama
