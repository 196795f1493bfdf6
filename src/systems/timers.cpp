#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "clock.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "systems/rule_timers.hpp"
#include "systems/searching.hpp"

// An owner's timers are a map from name to record, with the earliest due tick beside it. For an
// entity that tick is indexed, which is how a tick finds its work without looking at the rest.

namespace diorama {
namespace ticking {
namespace {

constexpr std::string_view kWorldTimers = "clock:timers";
constexpr std::string_view kHostHandlers = "clock:handlers";
constinit const TraitName kTimers{"clock:timers"};
constinit const FieldName kPending{"clock:timers", "pending"};
constinit const FieldName kNext{"clock:timers", "next"};

using Handlers = std::map<std::string, TimerFunction, std::less<>>;

std::shared_ptr<const Handlers> host_handlers(const WorldModel& world) noexcept {
  return std::static_pointer_cast<const Handlers>(world.rules(kHostHandlers));
}

// A copy, since a handler may replace itself.
TimerFunction find_handler(const WorldModel& world, std::string_view name) {
  if (const auto hosts = host_handlers(world)) {
    if (const auto found = hosts->find(name); found != hosts->end()) return found->second;
  }
  for (const auto& pack : world.registry().packs()) {
    const auto found = std::ranges::find(pack->handlers, name, &HandlerDef::name);
    if (found != pack->handlers.end()) return found->run;
    if (!pack->find_handler) continue;
    if (TimerFunction run = pack->find_handler(world, name)) return run;
  }
  return {};
}

Error no_handler(const WorldModel& world, std::string_view name) {
  Suggestions suggestions(name);
  if (const auto hosts = host_handlers(world)) {
    for (const auto& handler : *hosts) suggestions.consider(handler.first);
  }
  for (const auto& pack : world.registry().packs()) {
    for (const HandlerDef& handler : pack->handlers) suggestions.consider(handler.name);
  }
  return {ErrorCode::not_found,
          fmt::format("there is no timer handler \"{}\"{}", name, suggestions.hint())};
}

Value pending_of(const WorldModel& world, Entity owner) {
  if (!owner) return world.variable(kWorldTimers)["pending"];
  const Value* pending = world.peek(owner, world.registry().resolve(kPending));
  return pending != nullptr ? *pending : Value();
}

std::int64_t earliest_due(const Value& pending) noexcept {
  std::int64_t next = std::numeric_limits<std::int64_t>::max();
  for (const Member& timer : pending.members()) next = std::min(next, timer.value["due"].as_int());
  return next;
}

void store(WorldModel& world, Entity owner, const Value& pending) {
  if (pending.members().empty()) {
    return must(owner ? world.detach(owner, kTimers) : world.set_variable(kWorldTimers, {}));
  }
  const Pack* clock = world.registry().find_pack("clock");
  if (owner && (clock == nullptr || clock->stand_in)) must(world.install(clock_pack()));
  const Value fields = Value::map({{"next", earliest_due(pending)}, {"pending", pending}});
  must(owner ? world.attach(owner, kTimers, fields) : world.set_variable(kWorldTimers, fields));
}

std::int64_t ticks_left(const WorldModel& world, const Value& record) noexcept {
  const std::int64_t after = record["after"].as_int();
  if (const std::int64_t due = record["due"].as_int(); due > 0 && after <= 0) {
    return std::max<std::int64_t>(due - now(world), 0);
  }
  return std::max<std::int64_t>(after > 0 ? after : record["every"].as_int(), 1);
}

// A wait too long to count is one that never ends.
Value due_in(const WorldModel& world, const Value& record, std::int64_t wait) {
  const std::int64_t longest = std::numeric_limits<std::int64_t>::max() - now(world);
  return record.with("due", now(world) + std::min(wait, longest)).with("after", 0);
}

template <class Change>
void change_each(WorldModel& world, Entity owner, Change change) {
  const Value pending = pending_of(world, owner);
  if (pending.is_null()) return;
  std::vector<Member> changed;
  for (const Member& timer : pending.members()) {
    changed.push_back({timer.key, change(timer.value, ticks_left(world, timer.value))});
  }
  store(world, owner, Value::map(std::move(changed)));
}

void start_timers(WorldModel& world, Entity owner) {
  change_each(world, owner, [&](const Value& record, std::int64_t left) {
    return due_in(world, record, std::max<std::int64_t>(left, 1));
  });
}

// Any call may have written them, so some may not have started, or `next` may be out of date.
void review_timers(WorldModel& world, Entity owner) {
  const Value pending = pending_of(world, owner);
  if (pending.is_null()) return;
  const std::int64_t next = earliest_due(pending);
  const Value& stated = owner ? *world.peek(owner, world.registry().resolve(kNext))
                              : world.variable(kWorldTimers)["next"];
  const auto is_waiting = [](const Member& timer) { return timer.value["after"].as_int() > 0; };
  if (next <= now(world) || next != stated.as_int() ||
      std::ranges::any_of(pending.members(), is_waiting)) {
    start_timers(world, owner);
  }
}

// Another zone counts its own ticks, so a timer travels as what is left of it.
void stop_timers(WorldModel& world, Entity owner) {
  change_each(world, owner, [](const Value& record, std::int64_t left) {
    return record.with("due", 0).with("after", std::max<std::int64_t>(left, 1));
  });
}

std::vector<Entity> owners_of_timers(const WorldModel& world) {
  return world.registry().resolve(kTimers) ? must(world.query({.with = {kTimers}}))
                                           : std::vector<Entity>();
}

std::vector<RunningTimer> running_timers(const WorldModel& world) {
  std::vector<Entity> owners = owners_of_timers(world);
  owners.emplace(owners.begin());
  std::vector<RunningTimer> all;
  for (const Entity owner : owners) {
    for (const Timer& timer : must(timers(world, owner)))
      all.push_back({owner, timer.name, timer.handler.empty() ? timer.name : timer.handler});
  }
  return all;
}

// None stands for the world, and comes first.
std::vector<Entity> owners_due(const WorldModel& world, std::int64_t when) {
  std::vector<Entity> owners;
  const Value wanted = when;
  if (world.registry().resolve(kTimers)) must(world.lookup(kTimers, {&wanted, 1}, {}, owners));
  const Value& own = world.variable(kWorldTimers);
  if (!own.is_null() && own["next"].as_int() <= when) owners.emplace(owners.begin());
  return owners;
}

void fire_if_due(WorldModel& world, Entity owner, std::string_view name, TickReport& report) {
  // An earlier handler may have cancelled it, set it again or removed its owner.
  const Value pending = pending_of(world, owner);
  const Value& record = pending[name];
  if (record.is_null() || ticks_left(world, record) > 0) return;
  const std::string_view stated = record["handler"].as_string();
  const std::string_view handler = stated.empty() ? name : stated;
  const TimerFunction run = find_handler(world, handler);
  const std::int64_t again = run ? record["every"].as_int() : 1;
  store(world, owner,
        again > 0 ? pending.with(name, due_in(world, record, again)) : pending.without(name));
  const Result<> outcome = run ? world.transact([&] { return run(world, owner, record["data"]); })
                               : tl::unexpected(no_handler(world, handler));
  if (!outcome) note_failure(world, "timer", {std::string(name), owner, outcome.error()}, report);
}

FieldSchema count_field(std::string name, std::string help) {
  return {.name = std::move(name), .type = FieldType::integer, .help = std::move(help), .min = 0};
}

}  // namespace

void prepare_clock(WorldModel& world) {
  const Pack* clock = world.registry().find_pack("clock");
  if (clock != nullptr && clock->stand_in) must(world.install(clock_pack()));
  review_timers(world, {});
}

std::uint64_t timeless_hash(WorldModel& world) {
  if (now(world) == 0 && !has_work(world)) return world.hash();
  const detail::RollbackGuard guard(world);
  must(world.begin());
  stop_timers(world, {});
  for (const Entity owner : owners_of_timers(world)) stop_timers(world, owner);
  must(world.set_variable(kTicksVariable, {}));
  return world.hash();
}

bool has_work(const WorldModel& world) {
  return !world.variable(kWorldTimers).is_null() || !owners_of_timers(world).empty() ||
         std::ranges::any_of(world.registry().packs(),
                             [](const auto& pack) { return !pack->systems.empty(); });
}

bool has_countdown(const WorldModel& world) {
  const auto counts_down = [&](Entity owner) {
    const Value pending = pending_of(world, owner);
    return std::ranges::any_of(
        pending.members(), [](const Member& timer) { return timer.value["every"].as_int() == 0; });
  };
  return counts_down({}) || std::ranges::any_of(owners_of_timers(world), counts_down);
}

bool has_code(const WorldModel& world) {
  return host_handlers(world) ||
         std::ranges::any_of(world.registry().packs(), [](const auto& pack) {
           return !pack->systems.empty() || !pack->handlers.empty();
         });
}

std::vector<std::string> defined_handlers_in_use(const WorldModel& world) {
  std::set<std::string> used;
  for (RunningTimer& timer : running_timers(world)) used.insert(std::move(timer.handler));
  std::erase_if(used, [&](const std::string& handler) {
    return std::ranges::none_of(world.registry().packs(), [&](const auto& pack) {
      return pack->find_handler && pack->find_handler(world, handler);
    });
  });
  return {used.begin(), used.end()};
}

std::vector<RunningTimer> timers_that_lack(const WorldModel& world,
                                           std::span<const std::string> handlers) {
  if (handlers.empty()) return {};
  std::set<std::string_view> unseen(handlers.begin(), handlers.end());
  std::set<std::string> lacking;
  std::vector<RunningTimer> stranded;
  for (RunningTimer& timer : running_timers(world)) {
    if (unseen.erase(timer.handler) != 0 && !find_handler(world, timer.handler))
      lacking.insert(timer.handler);
    if (lacking.contains(timer.handler)) stranded.push_back(std::move(timer));
  }
  return stranded;
}

void fire_due_timers(WorldModel& world, TickReport& report) {
  for (const Entity owner : owners_due(world, now(world))) {
    const Value pending = pending_of(world, owner);
    for (const Member& timer : pending.members()) fire_if_due(world, owner, timer.name(), report);
  }
}

}  // namespace ticking

Pack clock_pack() {
  using ticking::count_field;
  const FieldSchema timer{
      .type = FieldType::record,
      .fields = {
          count_field("after", "Ticks until it next fires. The next tick turns this into `due`."),
          count_field("every", "Ticks between firings, or 0 to fire once."),
          count_field("due", "The tick on which it fires, or 0 until it has started."),
          {"handler", FieldType::string, "What it runs, if not its namesake."},
          {"data", FieldType::json, "Given to the handler."}}};
  const TraitSchema timers{
      .name = "timers",
      .help = "It has timers.",
      .fields = {{.name = "pending", .type = FieldType::map, .help = "By name.", .fields = {timer}},
                 count_field("next", "The earliest tick on which one is due.")},
      .index = IndexSchema{{"next"}}};
  return {
      .name = "clock",
      .version = "1",
      .traits = {timers},
      .depart = [](WorldModel& world,
                   Entity owner) { return guarded([&] { ticking::stop_timers(world, owner); }); },
      .arrive = [](WorldModel& world,
                   Entity owner) { return guarded([&] { ticking::start_timers(world, owner); }); },
      .watched = {"timers"},
      .review =
          [](WorldModel& world, Entity owner) {
            return guarded([&] { ticking::review_timers(world, owner); });
          }};
}

Result<> set_timer(WorldModel& world, Entity owner, const Timer& timer) {
  return world.transact([&] {
    if (owner) must(world.check(owner));
    if (timer.name.empty()) fail(ErrorCode::invalid_value, "a timer needs a name");
    if (timer.after < 0 || timer.every < 0 || (timer.after == 0 && timer.every == 0)) {
      fail(ErrorCode::invalid_value,
           "the timer \"{}\" needs a positive \"after\" or \"every\", and neither can be negative",
           timer.name);
    }
    const std::string& handler = timer.handler.empty() ? timer.name : timer.handler;
    if (!ticking::find_handler(world, handler)) throw ticking::no_handler(world, handler);
    Value record = Value::map({{"every", timer.every}, {"handler", timer.handler}});
    if (!timer.data.is_null()) record = record.with("data", timer.data);
    record = ticking::due_in(world, record, timer.after > 0 ? timer.after : timer.every);
    ticking::store(world, owner, ticking::pending_of(world, owner).with(timer.name, record));
  });
}

Result<bool> cancel_timer(WorldModel& world, Entity owner, std::string_view name) {
  return world.transact([&] {
    if (owner) must(world.check(owner));
    const Value pending = ticking::pending_of(world, owner);
    if (pending.find(name) == nullptr) return false;
    ticking::store(world, owner, pending.without(name));
    return true;
  });
}

Result<std::vector<Timer>> timers(const WorldModel& world, Entity owner) {
  return guarded([&] {
    if (owner) must(world.check(owner));
    const Value pending = ticking::pending_of(world, owner);
    std::vector<Timer> all;
    for (const auto& [name, record] : pending.members()) {
      all.push_back({std::string(name.as_string()), ticking::ticks_left(world, record),
                     record["every"].as_int(), std::string(record["handler"].as_string()),
                     record["data"]});
    }
    return all;
  });
}

Result<> set_timer_handler(WorldModel& world, std::string_view name, TimerFunction run) {
  return guarded([&] {
    if (name.empty()) fail(ErrorCode::invalid_value, "a timer handler needs a name");
    const auto before = ticking::host_handlers(world);
    auto handlers = std::make_shared<ticking::Handlers>(before ? *before : ticking::Handlers());
    handlers->erase(std::string(name));
    if (run) handlers->emplace(name, std::move(run));
    must(world.set_rules(ticking::kHostHandlers, std::move(handlers)));
  });
}

}  // namespace diorama
