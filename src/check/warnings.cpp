#include "warnings.hpp"

#include <algorithm>

#include "check/wording.hpp"
#include "diorama/fiction/traits.hpp"
#include "fail.hpp"

namespace diorama::checking {

bool is_silenced(const WorldModel& world, Entity entity, std::string_view code) {
  return !world.tags(entity).empty() && world.has_tag(entity, fmt::format("no-warn:{}", code));
}

std::string or_silence(std::string_view fix, std::string_view code) {
  return fmt::format("{}; or, if the story means it, add the tag \"no-warn:{}\"", fix, code);
}

std::vector<Entity> vouched_for(const WorldModel& world) {
  std::vector<Entity> all = must(world.entities());
  std::erase_if(all, [&](Entity each) {
    const auto has = [&](std::string_view code) { return is_silenced(world, each, code); };
    return world.has<Room>(each)
               ? !has(kUnreachable) && !has(kBlockedOff)
               : !world.has<Lockable>(each) || (!has(kNoKey) && !has(kKeyOutOfReach));
  });
  return all;
}

bool Warnings::keys_in_doubt(Entity lock) const {
  if (in_doubt<Lockable>(lock)) return true;
  return keys.by_rules() && std::ranges::any_of(must(world.traits(lock)), [&](Trait trait) {
           return notes_.in_doubt(lock, trait);
         });
}

void Warnings::warn(Entity entity, std::string_view code, std::string message,
                    std::string_view fix) {
  if (silenced(entity, code)) return;
  found_.push_back({.severity = Severity::warning,
                    .code = std::string(code),
                    .entity = entity,
                    .name = label(world, entity),
                    .message = std::move(message),
                    .fix = or_silence(fix, code)});
}

}  // namespace diorama::checking
