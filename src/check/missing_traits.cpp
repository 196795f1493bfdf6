// Types, locks and covers that do nothing, for want of something else.

#include <algorithm>
#include <array>

#include "check/wording.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/covers.hpp"
#include "fiction/predicates.hpp"
#include "rule_mistakes.hpp"
#include "warnings.hpp"

namespace diorama::checking {
namespace {

class TraitChecker {
 public:
  explicit TraitChecker(Warnings& warnings)
      : warnings_(warnings), world_(warnings.world), attached_(attached_traits(world_)) {}

  void check(Entity entity) {
    check_type(entity);
    check_lock(entity);
    check_cover(entity, &Tucked::under, "under");
    check_cover(entity, &Tucked::behind, "behind");
  }

 private:
  // It has not got the fiction pack's trait of that name, and no rule may give it.
  [[nodiscard]] bool lacks(Entity entity, std::string_view name) const {
    const Trait trait = world_.registry().find_trait(fmt::format("fiction:{}", name));
    return trait && !world_.has(entity, trait) && !warnings_.in_doubt(entity, trait) &&
           std::ranges::count(attached_, trait) == 0;
  }

  // Other traits do what the type promises.
  [[nodiscard]] bool makes_do(Entity entity, std::string_view type) const {
    if (type == "scenery") return !fiction::is_takeable(world_, entity);
    if (type == "door")
      return !must(door_rooms(world_, entity)).empty() && !fiction::is_takeable(world_, entity);
    return (type == "container" || type == "supporter") &&
           (world_.has<Container>(entity) || world_.has<Supporter>(entity));
  }

  void check_type(Entity entity) {
    constexpr std::array<std::string_view, 6> kWithTraits{"room",      "door",      "actor",
                                                          "container", "supporter", "scenery"};
    const std::string_view type = world_.type(entity);
    const std::string folded = fold(trim(type));
    const Registry& registry = world_.registry();
    if (folded != type && registry.prefix(folded) != registry.prefix(type) &&
        registry.prefix(type) == registry.prefix("object")) {
      warnings_.warn(entity, "misspelt_type",
                     fmt::format(R"(its type "{}" is not the type "{}")", type, folded),
                     fmt::format(R"(spell it "{}")", folded));
    }
    if (std::ranges::count(kWithTraits, folded) == 0 || !lacks(entity, folded) ||
        makes_do(entity, folded)) {
      return;
    }
    warnings_.warn(
        entity, "type_without_trait",
        fmt::format(
            R"(it has the type "{}" but not the trait, and a type only picks the letter of its ID)",
            type),
        fmt::format(R"(give it "traits": {{"{}": {{}}}})", folded));
  }

  // A door's lock bars the way by itself, and a padlock holds nothing.
  void check_lock(Entity entity) {
    const bool holds = world_.has<Container>(entity) || world_.has<Supporter>(entity) ||
                       std::ranges::any_of(world_.contents(entity),
                                           [&](Entity each) { return !world_.has<Part>(each); });
    if (!world_.has<Lockable>(entity) || !holds || world_.has<Door>(entity)) return;
    const bool no_lid = lacks(entity, "openable");
    const bool no_inside = lacks(entity, "container");
    if (!no_lid && !no_inside) return;
    warnings_.warn(entity, "cannot_shut",
                   "it has a lock but cannot shut, so what it holds is free to take",
                   fmt::format("give it {}", !no_inside ? R"(the trait "openable")"
                                             : no_lid   ? R"(the traits "container" and "openable")"
                                                        : R"(the trait "container")"));
  }

  void check_cover(Entity thing, Entity Tucked::*side, std::string_view word) {
    const Entity cover = world_.peek(thing, side).as_entity();
    // What is nowhere yet may be brought in by a rule.
    if (!cover || fiction::floats(world_, thing) || !world_.location(cover) ||
        fiction::cover_of(world_, thing, {}).entity) {
      return;
    }
    warnings_.warn(thing, "bad_cover",
                   fmt::format("it is tucked {} {}, which is not beside it, so is not hidden", word,
                               label(world_, cover)),
                   R"(put the two side by side, in the same "contents")");
  }

  Warnings& warnings_;
  const WorldModel& world_;
  std::vector<Trait> attached_;
};

}  // namespace

void warn_of_missing_traits(Warnings& warnings) {
  TraitChecker checker(warnings);
  for (const Entity entity : warnings.entities) checker.check(entity);
}

}  // namespace diorama::checking
