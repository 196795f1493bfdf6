// Misspelt directions, and doors that a passage names on one side or on none.

#include <algorithm>
#include <map>
#include <unordered_set>

#include "check/wording.hpp"
#include "diorama/fiction/map.hpp"
#include "fail.hpp"
#include "fiction/room_walk.hpp"
#include "warnings.hpp"

namespace diorama::checking {
namespace {

using fiction::Passage;

// Two letters exchanged; or one added, left out or replaced, which in "up", "in" or "out" would
// more likely make another word.
bool is_one_slip_from(std::string_view typed, std::string_view word) {
  const bool is_short = word.size() < 4;
  while (!typed.empty() && !word.empty() && typed.front() == word.front()) {
    typed.remove_prefix(1);
    word.remove_prefix(1);
  }
  while (!typed.empty() && !word.empty() && typed.back() == word.back()) {
    typed.remove_suffix(1);
    word.remove_suffix(1);
  }
  if (typed.size() == 2 && word.size() == 2) return typed[0] == word[1] && typed[1] == word[0];
  return !is_short && std::max(typed.size(), word.size()) == 1;
}

class PassageChecker {
 public:
  explicit PassageChecker(Warnings& warnings) : warnings_(warnings), world_(warnings.world) {
    for (const Entity room : warnings.entities) {
      rooms_in_doubt_ |= warnings.in_doubt<Room>(room);
      fiction::for_each_passage(world_, room, [&](const Passage& way) {
        if (way.to) between_[{room, way.to}].push_back(way);
        ++uses_[way.direction];
        doors_.insert(way.door);
      });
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
  [[nodiscard]] bool is_meant_as(const Passage& way, std::string_view word) const {
    const std::string_view opposite = must(opposite_direction(word));
    bool has_own_word = false;
    for (const Passage& back : ways(way.to, way.from)) {
      if (back.direction == opposite || is_one_slip_from(back.direction, opposite)) return true;
      has_own_word |= must(opposite_direction(back.direction)).empty();
    }
    const bool is_other_word =
        way.direction.size() == word.size() && way.direction.substr(1) == word.substr(1);
    const auto uses = uses_.find(way.direction);
    return !has_own_word && !is_other_word && (uses == uses_.end() || uses->second == 1);
  }

  void check_direction(const Passage& way) {
    const auto standard = standard_directions();
    if (std::ranges::count(standard, way.direction) > 0) return;
    for (const std::string_view word : standard) {
      if (!is_one_slip_from(way.direction, word) || !is_meant_as(way, word)) continue;
      if (way.to && world_.peek(way.from, &Room::exits).find(word) != nullptr) continue;
      return warnings_.warn(
          way.from, "misspelt_direction",
          fmt::format(R"(its direction "{}" is one slip from "{}")", way.direction, word),
          fmt::format(R"(spell it "{}")", word));
    }
  }

  void check_way_back(const Passage& way) {
    if (!world_.has<Door>(way.door) || way.to == way.from || warnings_.in_doubt<Room>(way.to))
      return;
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
  /// How many exits have each direction.
  std::map<std::string_view, std::size_t> uses_;
  std::unordered_set<Entity> doors_;
  bool rooms_in_doubt_ = false;
};

}  // namespace

void warn_of_passages(Warnings& warnings) {
  PassageChecker checker(warnings);
  for (const Entity entity : warnings.entities) checker.check(entity);
}

}  // namespace diorama::checking
