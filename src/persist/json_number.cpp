#include "json_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace diorama::persist {
namespace {

// The value of "e-12", or 0 of "". It stops short of overflow, but beyond any text's length.
std::int64_t exponent_in(std::string_view ending) noexcept {
  constexpr std::int64_t kMost = std::int64_t{1} << 40U;
  std::int64_t size = 0;
  for (const char c : ending) {
    if (c >= '0' && c <= '9') size = std::min(size * 10 + (c - '0'), kMost);
  }
  return ending.find('-') != std::string_view::npos ? -size : size;
}

}  // namespace

std::optional<JsonNumber> parse_json_number(std::string_view spelling) {
  std::int64_t whole = 0;
  const char* end = spelling.data() + spelling.size();
  const auto [stop, problem] = std::from_chars(spelling.data(), end, whole);
  if (problem == std::errc() && stop == end) {
    return JsonNumber{JsonKind::integer, static_cast<std::uint64_t>(whole)};
  }

  // Not every standard library has `from_chars` for doubles, and `strtod` expects the decimal point
  // of the host's locale. So it is given none.
  std::string digits(spelling.substr(0, spelling.find_first_of("eE")));
  std::int64_t exponent = exponent_in(spelling.substr(digits.size()));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  const double real = std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
  if (std::isinf(real)) return std::nullopt;
  return JsonNumber{JsonKind::real, std::bit_cast<std::uint64_t>(real)};
}

}  // namespace diorama::persist
