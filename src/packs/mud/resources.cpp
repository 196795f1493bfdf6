#include "facts.hpp"
#include "sheet.hpp"
#include "upkeep.hpp"

namespace diorama::mud {
namespace {

bool is_drained(Sheet& sheet, const ResourceDef& resource) {
  return resource.vital && sheet.amount(resource) == 0 && sheet.maximum(resource) > 0;
}

std::int64_t regeneration(const ResourceDef& resource, std::string_view position) noexcept {
  if (position == "dead" || (position == "fighting" && !resource.regen_in_combat)) return 0;
  return position == "resting" ? 2 * resource.regen : resource.regen;
}

template <auto Read>
Result<std::int64_t> read_resource(const WorldModel& world, Entity entity, std::string_view name) {
  return guarded([&] {
    must(world.check(entity));
    const ContentPtr content = content_of(world);
    const ResourceDef* def = find_def(content->resources, name);
    return def != nullptr ? (Sheet(world, *content, entity).*Read)(*def) : 0;
  });
}

}  // namespace

std::int64_t write_resource(WorldModel& world, Entity entity, const ResourceDef& resource,
                            std::int64_t amount) {
  const std::int64_t most = Sheet(world, *content_of(world), entity).maximum(resource);
  amount = std::clamp<std::int64_t>(amount, 0, most);
  update(world, entity, &Living::resources,
         world.peek(entity, &Living::resources).with(resource.name, amount));
  if (resource.needs_watching(amount)) mark<Recovering>(world, entity);
  return amount;
}

bool succumb(WorldModel& world, Entity entity, Entity killer) {
  const ContentPtr content = content_of(world);
  Sheet sheet(world, *content, entity);
  const auto drained = [&](const ResourceDef& def) { return is_drained(sheet, def); };
  if (!is_alive(world, entity) || std::ranges::none_of(content->resources, drained) ||
      must(is_prevented(world, entity, prevention::death))) {
    return false;
  }
  must(kill(world, entity, killer));
  return true;
}

// A mob at its maximum drops the stored amount, so that it stays full if the maximum changes and
// needs no ticks. Players keep theirs, as there are few of them.
void recover(WorldModel& world, Entity entity) {
  if (succumb(world, entity, {})) return;
  const ContentPtr content = content_of(world);
  Sheet sheet(world, *content, entity);
  const std::string_view position = position_of(world, entity);
  Value amounts = world.peek(entity, &Living::resources);
  bool unfinished = false;
  for (const ResourceDef& def : content->resources) {
    if (amounts.find(def.name) == nullptr) continue;
    unfinished = unfinished || is_drained(sheet, def);
    if (def.regen == 0) continue;
    const std::int64_t now = sheet.amount(def);
    const std::int64_t next = std::min(now + regeneration(def, position), sheet.maximum(def));
    if (next == sheet.maximum(def) && !is_player(world, entity)) {
      amounts = amounts.without(def.name);
    } else {
      if (next > now) amounts = amounts.with(def.name, next);
      unfinished = true;
    }
  }
  update(world, entity, &Living::resources, std::move(amounts));
  mark<Recovering>(world, entity, unfinished);
}

Result<double> attribute(const WorldModel& world, Entity entity, std::string_view name) {
  return guarded([&] {
    must(world.check(entity));
    return Sheet(world, *content_of(world), entity).attribute(name);
  });
}

Result<> set_base(WorldModel& world, Entity entity, std::string_view name, double base) {
  return guarded([&] {
    require_def(content_of(world)->attributes, name, "attribute");
    require_living(world, entity);
    update(world, entity, &Living::bases, world.peek(entity, &Living::bases).with(name, base));
  });
}

Result<std::int64_t> resource(const WorldModel& world, Entity entity, std::string_view name) {
  return read_resource<&Sheet::amount>(world, entity, name);
}

Result<std::int64_t> max_resource(const WorldModel& world, Entity entity, std::string_view name) {
  return read_resource<&Sheet::maximum>(world, entity, name);
}

Result<std::int64_t> set_resource(WorldModel& world, Entity entity, std::string_view name,
                                  std::int64_t amount) {
  return world.transact([&] {
    const ContentPtr content = content_of(world);
    const ResourceDef& def = require_def(content->resources, name, "resource");
    require_living(world, entity);
    const std::int64_t written = write_resource(world, entity, def, amount);
    if (def.vital) succumb(world, entity, {});
    return written;
  });
}

Result<bool> spend(WorldModel& world, Entity entity, std::string_view name, std::int64_t amount) {
  return guarded([&] {
    require_def(content_of(world)->resources, name, "resource");
    require_living(world, entity);
    require_not_negative(amount, "what is spent");
    const std::int64_t held = must(resource(world, entity, name));
    if (amount > 0 && amount <= held) must(set_resource(world, entity, name, held - amount));
    return amount <= held;
  });
}

}  // namespace diorama::mud
