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
