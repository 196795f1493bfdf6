#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "diorama/fiction/turns.hpp"

namespace diorama::explorer {

/// One way in which all the chances of a move can fall. With 0, no rule's chance comes up and each
/// draw is the highest.
using FateId = std::uint32_t;

/// Decides a world's chances and draws in place of its generator, so that a search can try each way
/// in which they may fall.
class Dice {
 public:
  struct Roll {
    /// Null for a draw.
    Value chance;
    std::int64_t result = 0;
    std::size_t options = 0;
  };

  /// The world must outlive it.
  explicit Dice(WorldModel& world);
  Dice(const Dice&) = delete;
  Dice& operator=(const Dice&) = delete;
  ~Dice();

  /// Call it before each move.
  void load(FateId fate);
  [[nodiscard]] const Luck& luck() const noexcept { return luck_; }

  // These are about the move since `load`.
  [[nodiscard]] bool were_rolled() const noexcept { return !rolls_.empty(); }
  [[nodiscard]] std::span<const Roll> rolls() const noexcept { return rolls_; }
  /// The same fate, but for one roll.
  [[nodiscard]] FateId with_option(std::size_t roll, std::size_t option);
  /// As a walkthrough has it, as in `!storm !=3`; `!` if nothing came up; empty without any chance.
  [[nodiscard]] std::string text() const;
  /// Appends the fates that first differ from this one at a later roll than it last chose. Going on
  /// from 0 in this way meets each outcome once.
  void add_alternatives(std::vector<FateId>& fates);

  /// Whether some draw has had too many outcomes for all to be offered.
  [[nodiscard]] bool have_sampled() const noexcept { return have_sampled_; }
  void note_sampling() noexcept { have_sampled_ = true; }

 private:
  /// The option taken at each roll; those past its end take the first.
  using Fate = std::u16string;

  [[nodiscard]] FateId number(const Fate& fate);
  [[nodiscard]] std::size_t option() const noexcept;
  [[nodiscard]] std::int64_t draw(std::int64_t low, std::int64_t high);

  WorldModel& world_;
  Luck luck_;
  std::map<Fate, FateId> ids_{{{}, 0}};
  std::vector<const Fate*> fates_{&ids_.begin()->first};
  const Fate* loaded_ = fates_.front();
  std::vector<Roll> rolls_;
  bool have_sampled_ = false;
};

}  // namespace diorama::explorer
