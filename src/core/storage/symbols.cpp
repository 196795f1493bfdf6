#include "symbols.hpp"

#include "value/folding.hpp"

namespace diorama::core {

std::uint32_t Symbols::find(std::string_view name) const noexcept {
  return index_.find(digest_text(name, index_seed()),
                     [&](std::uint32_t symbol) { return this->name(symbol) == name; });
}

std::uint32_t Symbols::add(std::string_view name) {
  Value text(name);
  const std::uint64_t key = digest_text(name, index_seed());
  const std::uint32_t symbol = first_free_ != 0 ? first_free_ : last_ + 1;
  Value& place = names_.own(symbol);
  digests_.own(symbol) = digest_text(name);
  index_.insert(key, symbol);
  first_free_ = static_cast<std::uint32_t>(place.as_int());
  last_ = std::max(last_, symbol);
  place = std::move(text);
  return symbol;
}

void Symbols::remove(std::uint32_t symbol) {
  Value& place = names_.own(symbol);
  index_.erase(digest_text(place.as_string(), index_seed()), symbol);
  place = std::exchange(first_free_, symbol);
}

}  // namespace diorama::core
