#include "dice.hpp"

#include "digest.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"

namespace diorama::explorer {
namespace {

constexpr std::uint64_t kWidestEnumerated = 100;
constexpr std::size_t kSamplesOfAWideDraw = 8;
/// Later rolls of one move are not varied.
constexpr std::size_t kMostVariedRolls = 64;

}  // namespace

Dice::Dice(WorldModel& world)
    : world_(world), luck_([this](std::string_view chance) {
        const bool comes_up = option() == 1;
        rolls_.push_back({chance, comes_up ? 1 : 0, 2});
        return comes_up;
      }) {
  Loader(world).set_dice([this](std::int64_t low, std::int64_t high) { return draw(low, high); });
}

Dice::~Dice() { Loader(world_).set_dice({}); }

void Dice::load(FateId fate) {
  loaded_ = fates_[fate];
  rolls_.clear();
}

std::size_t Dice::option() const noexcept {
  return rolls_.size() < loaded_->size() ? (*loaded_)[rolls_.size()] : 0;
}

std::int64_t Dice::draw(std::int64_t low, std::int64_t high) {
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  const bool is_wide = span >= kWidestEnumerated;
  const std::size_t options = is_wide ? kSamplesOfAWideDraw : static_cast<std::size_t>(span) + 1;
  std::uint64_t below_high = option();
  if (is_wide) below_high = below_high + 1 == options ? span : span / (options - 1) * below_high;
  // Code that draws until it likes the result would never end on the highest.
  if (rolls_.size() >= kMostVariedRolls) below_high = mix(rolls_.size()) % std::max(span + 1, span);
  have_sampled_ |= is_wide;
  const auto result = static_cast<std::int64_t>(static_cast<std::uint64_t>(high) - below_high);
  rolls_.push_back({{}, result, options});
  return result;
}

std::string Dice::text() const {
  std::string text;
  for (const Roll& roll : rolls_) {
    if (roll.chance.is_null()) {
      text += fmt::format(" !={}", roll.result);
    } else if (roll.result == 1) {
      text += fmt::format(" !{}", roll.chance.as_string());
    }
  }
  return !text.empty() ? text.substr(1) : were_rolled() ? "!" : "";
}

FateId Dice::number(const Fate& fate) {
  const auto [known, is_new] = ids_.try_emplace(fate, static_cast<FateId>(fates_.size()));
  if (is_new) fates_.push_back(&known->first);
  return known->second;
}

FateId Dice::with_option(std::size_t roll, std::size_t option) {
  Fate fate = *loaded_;
  fate.resize(std::max(fate.size(), roll + 1));
  fate[roll] = static_cast<char16_t>(option);
  return number(fate);
}

void Dice::add_alternatives(std::vector<FateId>& fates) {
  have_sampled_ |= rolls_.size() > kMostVariedRolls;
  Fate fate = *loaded_;
  while (fate.size() < std::min(rolls_.size(), kMostVariedRolls)) {
    const std::size_t options = rolls_[fate.size()].options;
    for (fate.push_back(1); fate.back() < options; ++fate.back()) fates.push_back(number(fate));
    fate.back() = 0;
  }
}

}  // namespace diorama::explorer
