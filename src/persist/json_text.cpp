#include "json_text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace diorama::persist {
namespace {

constexpr auto kNone = std::string_view::npos;

// Just past the string that opens at `at`.
std::size_t skip_string(std::string_view text, std::size_t at) noexcept {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at + 1;
}

// Just past the comment that opens at `at`, or `at` if none does or it is never closed.
std::size_t skip_comment(std::string_view text, std::size_t at) noexcept {
  const std::string_view opening = text.substr(at, 2);
  if (opening == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  const std::size_t close = opening == "/*" ? text.find("*/", at + 2) : kNone;
  return close != kNone ? close + 2 : at;
}

enum class Encoded : std::uint8_t { utf8, little_endian, big_endian };

Encoded encoding_of(std::string_view bytes) noexcept {
  if (bytes.size() < 2) return Encoded::utf8;
  // JSON starts with an ASCII character, so UTF-16 without a mark has a NUL on one side of it.
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0))
    return Encoded::little_endian;
  const bool big = bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0);
  return big ? Encoded::big_endian : Encoded::utf8;
}

// The code point of a surrogate pair, or -1 if the two units are none.
std::int32_t paired(std::int32_t high, std::int32_t low) noexcept {
  if (high / 0x400 != 0xd800 / 0x400 || low / 0x400 != 0xdc00 / 0x400) return -1;
  return 0x10000 + high % 0x400 * 0x400 + low % 0x400;
}

bool append_utf8(std::string& text, std::int32_t code_point) {
  if (!utf8proc_codepoint_valid(code_point)) return false;
  std::array<utf8proc_uint8_t, 4> encoded{};
  text.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(code_point, encoded.data()));
  return true;
}

constexpr std::size_t kUnitLength = 6;

// What the `\uXXXX` at `at` stands for, or -1 if none is there.
std::int32_t escaped_unit(std::string_view text, std::size_t at) noexcept {
  if (text.size() < at + kUnitLength || text.substr(at, 2) != "\\u") return -1;
  std::uint16_t value = 0;
  const char* end = text.data() + at + kUnitLength;
  return std::from_chars(text.data() + at + 2, end, value, 16).ptr == end ? value : -1;
}

}  // namespace

std::size_t unescape(std::string_view text, std::string& out) {
  constexpr std::string_view kLetters = "n\"\\/bfrt";
  constexpr std::string_view kMeanings = "\n\"\\/\b\f\r\t";
  if (text.size() < 2 || text[0] != '\\') return 0;
  if (const std::size_t which = kLetters.find(text[1]); which != kNone) {
    out += kMeanings[which];
    return 2;
  }
  const std::int32_t unit = escaped_unit(text, 0);
  if (append_utf8(out, unit)) return kUnitLength;
  return append_utf8(out, paired(unit, escaped_unit(text, kUnitLength))) ? 2 * kUnitLength : 0;
}

std::optional<std::string> from_utf16(std::string_view bytes) {
  const Encoded encoding = encoding_of(bytes);
  if (encoding == Encoded::utf8) return std::nullopt;
  const bool little = encoding == Encoded::little_endian;
  const auto unit = [&](std::size_t at) -> std::int32_t {
    if (at + 1 >= bytes.size()) return -1;
    return static_cast<unsigned char>(bytes[little ? at + 1 : at]) * 0x100 +
           static_cast<unsigned char>(bytes[little ? at : at + 1]);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    if (append_utf8(text, unit(at))) continue;
    if (append_utf8(text, paired(unit(at), unit(at + 2)))) {
      at += 2;
    } else {
      text += '\xff';
    }
  }
  return text;
}

std::string encoded_like(std::string_view bytes, std::string_view text) {
  const Encoded encoding = encoding_of(bytes);
  if (encoding == Encoded::utf8) {
    return std::string(bytes.substr(0, bytes.size() - without_byte_order_mark(bytes).size()))
        .append(text);
  }
  const bool marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  std::string encoded(bytes.substr(0, marked ? 2 : 0));
  const auto add_unit = [&](std::int32_t unit) {
    const bool little = encoding == Encoded::little_endian;
    encoded += static_cast<char>(little ? unit % 0x100 : unit / 0x100);
    encoded += static_cast<char>(little ? unit / 0x100 : unit % 0x100);
  };
  while (!text.empty()) {
    std::int32_t code_point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code_point);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    if (code_point >= 0x10000) add_unit(0xd800 + (code_point - 0x10000) / 0x400);
    add_unit(code_point >= 0x10000 ? 0xdc00 + code_point % 0x400 : code_point);
  }
  return encoded;
}

std::string_view without_byte_order_mark(std::string_view text) noexcept {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

std::optional<std::string> without_comments(std::string_view text) {
  std::optional<std::string> cleaned;
  const auto blank = [&](std::size_t from, std::size_t to) {
    if (!cleaned) cleaned = text;
    for (; from < to; ++from) {
      if (text[from] != '\n' && text[from] != '\r') (*cleaned)[from] = ' ';
    }
  };
  std::size_t comma = kNone;
  bool after_value = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '/') {
      const std::size_t end = skip_comment(text, at);
      if (end == at) break;
      blank(std::exchange(at, end), end);
      continue;
    }
    if ((c == ']' || c == '}') && comma != kNone) blank(comma, comma + 1);
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
      comma = c == ',' && after_value ? at : kNone;
      after_value = c != ',' && c != '[' && c != '{' && c != ':';
    }
    at = c == '"' ? skip_string(text, at) : at + 1;
  }
  return cleaned;
}

std::vector<std::size_t> replace_half_pairs(std::string& text) {
  constexpr std::string_view kReplacement = "\\ufffd";
  std::vector<std::size_t> offsets;
  std::string ignored;
  for (std::size_t at = 0; (at = text.find('\\', at)) != kNone; ignored.clear()) {
    const std::string_view rest = std::string_view(text).substr(at);
    const std::size_t length = unescape(rest, ignored);
    if (length == 0 && escaped_unit(rest, 0) >= 0) {
      text.replace(offsets.emplace_back(at), kReplacement.size(), kReplacement);
    }
    at += std::max<std::size_t>(length, 1);
  }
  return offsets;
}

}  // namespace diorama::persist
