// Misspelt directions, and doors that a passage names on one side or on none.

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_set>

#include "check/wording.hpp"
#include "diorama/fiction/map.hpp"
#include "fail.hpp"
#include "fiction/directions.hpp"
#include "fiction/room_walk.hpp"
#include "warnings.hpp"
#include "words.hpp"

namespace diorama::checking {
namespace {

using fiction::Passage;

enum class Slip : std::uint8_t {
  none,
  letter,    ///< one is added, left out or replaced
  exchange,  ///< two have changed places
};

Slip slip_between(std::string_view typed, std::string_view word) {
  while (!typed.empty() && !word.empty() && typed.front() == word.front()) {
    typed.remove_prefix(1);
    word.remove_prefix(1);
  }
  while (!typed.empty() && !word.empty() && typed.back() == word.back()) {
    typed.remove_suffix(1);
    word.remove_suffix(1);
  }
  if (typed.size() == 2 && word.size() == 2 && typed[0] == word[1] && typed[1] == word[0])
    return Slip::exchange;
  return std::max(typed.size(), word.size()) == 1 ? Slip::letter : Slip::none;
}

bool is_standard(std::string_view direction) {
  return !must(opposite_direction(direction)).empty();
}

class PassageChecker {
 public:
  explicit PassageChecker(Warnings& warnings) : warnings_(warnings), world_(warnings.world) {
    for (const Entity room : warnings.entities) {
      rooms_in_doubt_ |= warnings.in_doubt<Room>(room);
      fiction::for_each_passage(world_, room, [&](const Passage& way) {
        if (way.to) between_[{room, way.to}].push_back(way);
        doors_.insert(way.door);
      });
    }
    for (const auto& [rooms, passages] : between_) {
      if (std::ranges::all_of(ways(rooms.second, rooms.first), is_standard, &Passage::direction))
        continue;
      for (const Passage& way : passages) own_words_.insert(way.direction);
    }
  }

  void check(Entity entity) {
    fiction::for_each_passage(world_, entity, [&](const Passage& way) {
      check_direction(way);
      check_way_back(way);
    });
    for (const Member& block : world_.peek(entity, &Room::blocked).members()) {
      if (world_.peek(entity, &Room::exits).find(block.name()) == nullptr)
        check_direction({entity, block.name(), {}, {}});
    }
    if (world_.has<Door>(entity) && !world_.has<Backdrop>(entity) && !doors_.contains(entity) &&
        !rooms_in_doubt_ && !warnings_.rules.may_hang(entity)) {
      warnings_.warn(entity, "unused_door", "no exit names this door, so it is in no room",
                     R"(name it as the "door" of the exit on each side)");
    }
  }

 private:
  [[nodiscard]] std::span<const Passage> ways(Entity from, Entity to) const {
    const auto found = between_.find({from, to});
    return found != between_.end() ? found->second : std::span<const Passage>();
  }

  // "Norte", "mouth" and "town" are words too. The way back tells best which was meant.
  [[nodiscard]] bool is_meant_as(const Passage& way, std::string_view spelling,
                                 std::string_view opposite) const {
    const Slip slip = slip_between(way.direction, spelling);
    if (slip != Slip::letter) return slip == Slip::exchange;
    if (way.to && std::ranges::count(split_words(world_.name(way.to)), way.direction) > 0)
      return false;
    const bool begins_alike = way.direction.starts_with(spelling.front());
    // Many words are one letter from "up", "in" or "out".
    const bool is_short = spelling.size() < 4;
    for (const Passage& back : ways(way.to, way.from)) {
      if (back.direction == opposite) return !is_short || begins_alike;
      if (!is_short && opposite.size() >= 4 && slip_between(back.direction, opposite) != Slip::none)
        return true;
    }
    const bool is_other_word = !begins_alike && way.direction.size() == spelling.size();
    return !is_short && !is_other_word && !own_words_.contains(way.direction);
  }

  void check_direction(const Passage& way) {
    if (is_standard(way.direction)) return;
    for (const auto& [word, synonyms, opposite] : fiction::kDirections) {
      if (way.to && world_.peek(way.from, &Room::exits).find(word) != nullptr) continue;
      for (const std::string_view spelling : {word, synonyms[0], synonyms[1]}) {
        const bool is_initials = spelling != word && spelling.size() <= 2;
        if (is_initials || !is_meant_as(way, spelling, opposite)) continue;
        return warnings_.warn(
            way.from, "misspelt_direction",
            fmt::format(R"(its direction "{}" is one slip from "{}")", way.direction, spelling),
            fmt::format(R"(spell it "{}")", spelling));
      }
    }
  }

  void check_way_back(const Passage& way) {
    const bool has_door = world_.has<Door>(way.door) || world_.has<Openable>(way.door);
    if (!has_door || way.to == way.from || warnings_.in_doubt<Room>(way.to)) return;
    const std::span<const Passage> backs = ways(way.to, way.from);
    if (std::ranges::count(backs, way.door, &Passage::door) > 0) return;
    // Where two passages join the rooms, only its direction pairs an exit with its way back.
    const bool is_sole = backs.size() == 1 && ways(way.from, way.to).size() == 1;
    const auto back = is_sole ? backs.begin()
                              : std::ranges::find(backs, must(opposite_direction(way.direction)),
                                                  &Passage::direction);
    if (back == backs.end() || back->door || back->is_blocked(world_)) return;
    warnings_.warn(way.to, "one_sided_door",
                   fmt::format("its exit {} has no door, but the way here from {} is through {}",
                               back->direction, label(world_, way.from), label(world_, way.door)),
                   R"(name it as the "door" of this exit too)");
  }

  Warnings& warnings_;
  const WorldModel& world_;
  std::map<std::pair<Entity, Entity>, std::vector<Passage>> between_;
  /// Directions whose way back is somewhere not a standard one, as "norte" has "sur".
  std::unordered_set<std::string_view> own_words_;
  std::unordered_set<Entity> doors_;
  bool rooms_in_doubt_ = false;
};

}  // namespace

void warn_of_passages(Warnings& warnings) {
  PassageChecker checker(warnings);
  for (const Entity entity : warnings.entities) checker.check(entity);
}

}  // namespace diorama::checking
