#include <algorithm>
#include <limits>

#include "clock.hpp"
#include "core/variable_watch.hpp"
#include "diorama/loader.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "systems/searching.hpp"
#include "systems/step_budget.hpp"

namespace diorama {
namespace ticking {
namespace {

constexpr std::string_view kSwitchedOff = "clock:off";

// Marks a world as being in a tick. A system may still tick another world, such as a fork.
class InTick {
 public:
  explicit InTick(const WorldModel& world) : world_(&world) {
    for (const InTick* one = outer_; one != nullptr; one = one->outer_) {
      if (one->world_ == world_) fail(ErrorCode::busy, "a tick cannot begin inside another");
    }
    innermost_ = this;
  }
  InTick(const InTick&) = delete;
  InTick& operator=(const InTick&) = delete;
  ~InTick() { innermost_ = outer_; }

 private:
  static inline thread_local constinit const InTick* innermost_ = nullptr;
  const InTick* outer_ = innermost_;
  const WorldModel* world_;
};

Query query_of(const Registry& registry, const SystemDef& system) {
  Query query;
  for (const std::string& name : system.with) query.with.emplace_back(registry.find_trait(name));
  for (const std::string& name : system.without) {
    query.without.emplace_back(registry.find_trait(name));
  }
  return query;
}

bool still_matches(const WorldModel& world, Entity entity, const Query& query) {
  const auto held = [&](const TraitRef& trait) { return world.has(entity, trait); };
  return std::ranges::all_of(query.with, held) && std::ranges::none_of(query.without, held);
}

void run_system(WorldModel& world, const SystemDef& system, TickReport& report) {
  Entity current;
  const Result<> outcome = world.transact([&]() -> Result<> {
    if (system.with.empty()) return system.run(world, {});
    const Query query = query_of(world.registry(), system);
    for (const Entity entity : must(world.query(query))) {
      if (!still_matches(world, entity, query)) continue;
      current = entity;
      if (Result<> ran = system.run(world, entity); !ran) return ran;
    }
    return {};
  });
  if (!outcome) note_failure(world, "system", {system.name, current, outcome.error()}, report);
}

void review_written(WorldModel& world, TickReport& report) {
  const std::vector<Entity> written = must(Loader::unreviewed(world));
  const Registry::Ptr pinned = must(world.options()).registry;
  for (const auto& pack : pinned->packs()) {
    if (!pack->review) continue;
    for (const Entity entity : written) {
      if (!world.exists(entity)) continue;
      const Result<> outcome = world.transact([&] { return pack->review(world, entity); });
      if (!outcome) note_failure(world, "pack", {pack->name, entity, outcome.error()}, report);
    }
  }
  must(Loader(world).mark_reviewed());
}

}  // namespace

void StepBudget::run_out() {
  left_ = 0;
  fail(ErrorCode::limit,
       "with the rules before it, and all that they set off, it takes more than {} steps", steps_);
}

void note_failure(const WorldModel& world, std::string_view kind, TickFailure failure,
                  TickReport& report) {
  if (failure.error.code() == ErrorCode::out_of_memory) throw Error(failure.error);
  const std::string whose = failure.entity ? " for " + world.describe(failure.entity) : "";
  failure.error =
      Error(failure.error.code(), fmt::format("the {} \"{}\" failed{}: {}", kind, failure.name,
                                              whose, failure.error.message()));
  if (const LogCallback log = must(world.options()).log) log(failure.error.message());
  report.failures.push_back(std::move(failure));
}

}  // namespace ticking

Result<TickReport> tick(WorldModel& world) {
  return world.transact([&] {
    const ticking::InTick in_tick(world);
    const ticking::StepBudget budget;
    if (ticking::now(world) == std::numeric_limits<std::int64_t>::max()) {
      fail(ErrorCode::limit, "the tick count can go no higher");
    }
    TickReport report;
    ticking::prepare_clock(world);
    ticking::review_written(world, report);
    must(world.set_variable(kTicksVariable, ticking::now(world) + 1));
    ticking::fire_due_timers(world, report);
    // Keeps the systems alive if one of them changes the world's definitions.
    const Registry::Ptr pinned = must(world.options()).registry;
    for (const SystemDef* system : must(systems(world))) {
      if (world.variable(ticking::kSwitchedOff)[system->name].as_bool()) continue;
      ticking::run_system(world, *system, report);
    }
    return report;
  });
}

Value to_value(const TickReport& report) {
  std::vector<Value> failures;
  for (const TickFailure& failure : report.failures) {
    failures.push_back(Value::map({{"name", failure.name},
                                   {"entity", failure.entity},
                                   {"status", static_cast<int>(failure.error.code())},
                                   {"message", failure.error.message()}}));
  }
  return Value::list(std::move(failures));
}

std::int64_t ticks(const WorldModel& world) noexcept {
  VariableWatch::note_read(kTicksVariable);
  return ticking::now(world);
}

Result<std::vector<const SystemDef*>> systems(const WorldModel& world) {
  return guarded([&] {
    std::vector<const SystemDef*> all;
    for (const auto& pack : world.registry().packs()) {
      for (const SystemDef& system : pack->systems) {
        all.insert(std::ranges::upper_bound(all, system.priority, {}, &SystemDef::priority),
                   &system);
      }
    }
    return all;
  });
}

Result<> enable_system(WorldModel& world, std::string_view name, bool enabled) {
  return guarded([&] {
    const std::vector<const SystemDef*> all = must(systems(world));
    if (std::ranges::count(all, name, &SystemDef::name) == 0) {
      Suggestions suggestions(name);
      for (const SystemDef* system : all) suggestions.consider(system->name);
      fail(ErrorCode::not_found, "there is no system \"{}\"{}", name, suggestions.hint());
    }
    const Value& before = world.variable(ticking::kSwitchedOff);
    const Value off = enabled ? before.without(name) : before.with(name, true);
    must(world.set_variable(ticking::kSwitchedOff, off.members().empty() ? Value() : off));
  });
}

bool is_system_enabled(const WorldModel& world, std::string_view name) noexcept {
  const auto has_it = [&](const auto& pack) {
    return std::ranges::count(pack->systems, name, &SystemDef::name) != 0;
  };
  return !world.variable(ticking::kSwitchedOff)[name].as_bool() &&
         std::ranges::any_of(world.registry().packs(), has_it);
}

}  // namespace diorama
