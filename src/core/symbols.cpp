#include "symbols.hpp"

#include "folding.hpp"

namespace diorama::core {

[[gnu::flatten]] std::uint32_t Symbols::find(std::string_view name) const noexcept {
  return index_.find(digest_text(name, index_seed()),
                     [&](std::uint32_t symbol) { return this->name(symbol) == name; });
}

std::uint32_t Symbols::add(std::string_view name) {
  Value text(name);
  const std::uint64_t key = digest_text(name, index_seed());
  Value& place = names_.own(last_ + 1);
  index_.insert(key, last_ + 1);
  place = std::move(text);
  return ++last_;
}

}  // namespace diorama::core
