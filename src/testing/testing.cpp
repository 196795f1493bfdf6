#include "diorama/testing.hpp"

#include <algorithm>
#include <unordered_set>

#include "fail.hpp"

namespace diorama::testing {
namespace {

// The entities that one expected content may be, in creation order.
using Candidates = std::vector<Entity>;

Entity place_of(const WorldModel& world, const Subject& place) {
  return place.is_none() ? nowhere : must(expect(world, place));
}

std::string whereabouts(const WorldModel& world, Entity place) {
  return place ? "in " + world.describe(place) : "nowhere";
}

Candidates candidates_for(const WorldModel& world, const Subject& thing) {
  if (thing.by_reference()) {
    const Result<Entity> found = world.find(thing.reference());
    if (!found && found.error().code() == ErrorCode::ambiguous) {
      return must(world.named(thing.reference()));
    }
  }
  return {must(expect(world, thing))};
}

bool admits(const Candidates& candidates, Entity entity) {
  return std::ranges::binary_search(candidates, entity);
}

// Two sets of namesakes are equal or disjoint, so it is enough that single entities choose first.
bool match_in_any_order(std::vector<Candidates> expected, const std::vector<Entity>& contents) {
  std::ranges::sort(expected, {}, &Candidates::size);
  std::unordered_set<Entity> unclaimed(contents.begin(), contents.end());
  const auto claim = [&](Entity entity) { return unclaimed.erase(entity) != 0; };
  for (const Candidates& candidates : expected) {
    if (std::ranges::find_if(candidates, claim) == candidates.end()) return false;
  }
  return unclaimed.empty();
}

template <class Item, class Describe>
std::string listing(const std::vector<Item>& items, Describe describe) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : ", ") + describe(item);
  return text.empty() ? "nothing" : text;
}

}  // namespace

Entity get(const WorldModel& world, std::string_view reference) noexcept {
  return world.find(reference).value_or(Entity{});
}

Result<Entity> expect(const WorldModel& world, const Subject& subject) {
  return guarded([&] {
    const Result<Entity> found =
        subject.by_reference()
            ? world.find(subject.reference())
            : world.check(subject.entity()).map([&] { return subject.entity(); });
    const ErrorCode code = found ? ErrorCode{} : found.error().code();
    if (code == ErrorCode::not_found || code == ErrorCode::ambiguous) {
      fail(ErrorCode::expectation, "expected one entity, but {}", found.error().message());
    }
    return must(found);
  });
}

Result<> move(WorldModel& world, const Subject& thing, const Subject& place) {
  return guarded([&] {
    const Entity moved = must(expect(world, thing));
    must(world.move(moved, place_of(world, place)));
  });
}

Result<> expect_location(const WorldModel& world, const Subject& thing, const Subject& place) {
  return guarded([&] {
    const Entity entity = must(expect(world, thing));
    const Entity expected = place_of(world, place);
    if (world.location(entity) == expected) return;
    fail(ErrorCode::expectation, "expected {} {}, but it is {}", world.describe(entity),
         whereabouts(world, expected), whereabouts(world, world.location(entity)));
  });
}

Result<> expect_contents(const WorldModel& world, const Subject& holder,
                         const std::vector<Subject>& things, Order order) {
  return guarded([&] {
    const Entity entity = must(expect(world, holder));
    const std::vector<Entity> contents = world.contents(entity).to_vector();
    std::vector<Candidates> expected;
    expected.reserve(things.size());
    for (const Subject& thing : things) expected.push_back(candidates_for(world, thing));

    if (std::ranges::equal(expected, contents, admits)) return;
    const bool same_things = match_in_any_order(expected, contents);
    if (same_things && order == Order::any) return;
    const auto describe = [&](Entity thing) { return world.describe(thing); };
    const auto describe_expected = [&](const Candidates& candidates) {
      return candidates.size() == 1 ? describe(candidates.front())
                                    : std::string(world.name(candidates.front()));
    };
    fail(ErrorCode::expectation, "expected {} to hold {}{}, but it holds {}", describe(entity),
         listing(expected, describe_expected), same_things ? " in that order" : "",
         listing(contents, describe));
  });
}

}  // namespace diorama::testing
