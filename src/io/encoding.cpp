#include "io/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "diorama/text.hpp"

namespace diorama::io {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kLittleEndianMark = "\xff\xfe";
constexpr std::string_view kBigEndianMark = "\xfe\xff";

// Which byte of each unit is the high one.
std::size_t high_byte(std::string_view bytes) noexcept {
  return bytes.starts_with(kLittleEndianMark) ? 1 : 0;
}

}  // namespace

bool is_utf16(std::string_view bytes) noexcept {
  return bytes.starts_with(kLittleEndianMark) || bytes.starts_with(kBigEndianMark);
}

std::string_view decode(std::string_view bytes, std::string& storage) {
  if (!is_utf16(bytes)) return bytes.substr(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
  const std::size_t high = high_byte(bytes);
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(byte(at + high) << 8U | byte(at + 1 - high));
  }
  storage.clear();
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(storage));
    if (bytes.size() % 2 == 0) return storage;
  } catch (const utf8::exception&) {
  }
  return storage += '\xff';
}

std::optional<BadText> find_bad_text(std::string_view text) noexcept {
  const std::size_t at = std::min(find_invalid_utf8(text), text.find('\0'));
  if (at == std::string_view::npos) return std::nullopt;
  return BadText{at, text[at] == '\0'
                         ? "this is not UTF-8 text, which has no zero byte; if the file "
                           "is UTF-16, save it again as UTF-8"
                         : "this is not UTF-8; if the file is Latin-1 or Windows-1252, "
                           "save it again as UTF-8"};
}

std::string encode_like(std::string_view bytes, std::string_view text) {
  if (!is_utf16(bytes))
    return std::string(bytes.starts_with(kUtf8Mark) ? kUtf8Mark : "").append(text);
  std::u16string units;
  utf8::utf8to16(text.begin(), utf8::find_invalid(text.begin(), text.end()),
                 std::back_inserter(units));
  std::string encoded(bytes.substr(0, 2));
  for (const char16_t unit : units) {
    encoded += static_cast<char>(high_byte(bytes) == 0 ? unit >> 8U : unit);
    encoded += static_cast<char>(high_byte(bytes) == 0 ? unit : unit >> 8U);
  }
  return encoded;
}

}  // namespace diorama::io
