#include "facts.hpp"
#include "upkeep.hpp"

namespace diorama::mud {
namespace {

void set_count(WorldModel& world, Entity stack, std::int64_t count) {
  mark<Stack>(world, stack);
  update(world, stack, &Stack::count, count);
}

// The traits in which two stacks must agree.
std::vector<Trait> telling_traits(const WorldModel& world, Entity stack) {
  std::vector<Trait> traits = must(world.traits(stack));
  std::erase(traits, world.registry().resolve(trait_of<Stack>));
  std::erase(traits, world.registry().resolve(trait_of<Kept>));
  return traits;
}

bool is_loose(const WorldModel& world, Entity stack) noexcept {
  return !is_equipped(world, stack) && !world.has<Part>(stack) && world.contents(stack).empty();
}

// Whether nothing would be lost, or gained, if part of `added` became part of `stack`.
bool can_top_up(const WorldModel& world, Entity stack, Entity added) {
  const Prototype* prototype = world.prototype(stack);
  if (stack == added || prototype == nullptr || prototype->ref != world.prototype(added)->ref ||
      !is_loose(world, stack) || (world.has<Kept>(added) && !world.has<Kept>(stack))) {
    return false;
  }
  const auto same_field = [&](Field field) {
    return *world.peek(stack, field) == *world.peek(added, field);
  };
  const auto same_trait = [&](Trait trait) {
    return must(world.get(stack, trait)) == must(world.get(added, trait));
  };
  const std::vector<Trait> traits = telling_traits(world, stack);
  return same_field(intrinsic::name) && same_field(intrinsic::tags) &&
         same_field(intrinsic::attributes) && same_field(intrinsic::relations) &&
         traits == telling_traits(world, added) && std::ranges::all_of(traits, same_trait);
}

Entity top_up_stacks(WorldModel& world, Entity added) {
  const std::int64_t most = world.peek(added, &ItemMeta::max_stack).as_int();
  if (most == 0 || world.prototype(added) == nullptr || !is_loose(world, added)) return added;
  for (const Entity stack : world.contents(world.location(added)).to_vector()) {
    const std::int64_t left = stack_count(world, added);
    const std::int64_t moved = std::min(left, most - stack_count(world, stack));
    if (moved <= 0 || !can_top_up(world, stack, added)) continue;
    set_count(world, stack, stack_count(world, stack) + moved);
    if (moved == left) {
      must(world.remove(added));
      return stack;
    }
    set_count(world, added, left - moved);
  }
  return added;
}

void require_space(const WorldModel& world, Entity holder) {
  const std::int64_t most = world.peek(holder, &Capacity::items).as_int();
  std::int64_t held = 0;
  for (const Entity thing : world.contents(holder)) {
    if (!world.has<Part>(thing) && !is_equipped(world, thing)) ++held;
  }
  if (most > 0 && held >= most) {
    fail(ErrorCode::invalid_value, "{} has no space for another stack", world.describe(holder));
  }
}

std::int64_t draw(WorldModel& world, Entity item, std::int64_t low, std::int64_t high) {
  if (low > high) {
    fail(ErrorCode::invalid_value, "{}: quality_range has a minimum of {} above a maximum of {}",
         world.describe(item), low, high);
  }
  return must(world.random(low, high));
}

}  // namespace

void bind_if(WorldModel& world, Entity item, std::string_view rule) {
  if (world.peek(item, &ItemMeta::bind).as_string() == rule) mark<Bound>(world, item);
}

Entity stow(WorldModel& world, Entity item) {
  bind_if(world, item, "on_pickup");
  return top_up_stacks(world, item);
}

std::int64_t stack_count(const WorldModel& world, Entity item) noexcept {
  if (!world.exists(item)) return 0;
  return world.has<Stack>(item) ? world.peek(item, &Stack::count).as_int() : 1;
}

Result<Entity> split_stack(WorldModel& world, Entity stack, std::int64_t count) {
  return world.transact([&] {
    require_pack(world);
    must(world.check(stack));
    const std::int64_t whole = stack_count(world, stack);
    if (count < 1 || count >= whole) {
      fail(ErrorCode::invalid_value,
           "cannot split {} off {}, which is {}: each part needs 1 or more", count,
           world.describe(stack), whole);
    }
    if (!is_loose(world, stack)) {
      fail(ErrorCode::invalid_value, "{} cannot be split while it is worn, is a part or holds any",
           world.describe(stack));
    }
    require_space(world, world.location(stack));
    const Entity piece = must(world.clone(stack));
    set_count(world, piece, count);
    set_count(world, stack, whole - count);
    must(world.move(piece, world.location(stack)));
    return piece;
  });
}

Result<> roll_quality(WorldModel& world, Entity item) {
  return world.transact([&] {
    require_pack(world);
    const QualityRange range = must(world.get<QualityRange>(item));
    Quality quality{draw(world, item, range.min_level, range.max_level)};
    for (std::int64_t i = 0; i < range.draws && !range.affixes.empty(); ++i) {
      const std::int64_t drawn = must(world.random(0, std::ssize(range.affixes) - 1));
      const AffixRange& affix = range.affixes[static_cast<std::size_t>(drawn)];
      quality.affixes[affix.attribute] =
          static_cast<double>(draw(world, item, affix.min, affix.max));
    }
    must(world.attach(item, quality));
  });
}

Result<Entity> deliver(WorldModel& world, Entity item, Entity receiver) {
  return world.transact([&] {
    require_pack(world);
    must(world.check(receiver));
    must(world.move(item, receiver));
    if (world.has<QualityRange>(item) && !world.has<Quality>(item)) must(roll_quality(world, item));
    return stow(world, item);
  });
}

}  // namespace diorama::mud
