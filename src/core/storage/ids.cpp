#include "ids.hpp"

#include "diorama/loader.hpp"
#include "value/short_text.hpp"

namespace diorama {
namespace core {
namespace {

constexpr std::uint32_t kBase = 36;
constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";

std::uint32_t digit_value(char digit) noexcept {
  return static_cast<std::uint32_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

}  // namespace

Id::Id(char prefix, std::uint32_t number) noexcept {
  // Built as one word, since it is read as one straight away.
  std::uint64_t word = 0;
  for (; number != 0 || word <= UINT8_MAX; number /= kBase) {
    word = word << 8U | static_cast<std::uint8_t>(kDigits[number % kBase]);
  }
  store_little_endian(chars_.data(),
                      (word << 8U | static_cast<std::uint8_t>(prefix)) & UINT64_MAX >> 8U);
}

std::optional<Id> Id::parse(std::string_view text) noexcept {
  if (text.size() < 3 || text.size() > kLongest || !is_prefix(text.front())) return std::nullopt;
  if (text.size() > 3 && text[1] == '0') return std::nullopt;
  std::uint32_t number = 0;
  for (const char digit : text.substr(1)) {
    if (!is_prefix(digit) && (digit < '0' || digit > '9')) return std::nullopt;
    number = number * kBase + digit_value(digit);
  }
  if (number == 0) return std::nullopt;
  Id id;
  store_little_endian(id.chars_.data(), padded_words(text).first);
  return id;
}

std::uint32_t Id::number() const noexcept {
  std::uint32_t number = 0;
  for (std::uint64_t digits = word() >> 8U; digits != 0; digits >>= 8U) {
    number = number * kBase + digit_value(static_cast<char>(digits));
  }
  return number;
}

}  // namespace core

bool is_id(std::string_view text, IdStyle style) noexcept {
  const std::uint32_t number = id_number(text);
  return number != 0 && (style == IdStyle::wide || number <= kClassicIds);
}

std::uint32_t id_number(std::string_view id) noexcept {
  return core::Id::parse(id).value_or(core::Id()).number();
}

std::string make_id(char prefix, std::uint32_t number) {
  return std::string(core::Id(prefix, number).text());
}

}  // namespace diorama
