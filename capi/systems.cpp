#include "diorama/c/systems.h"

#include "diorama/systems.hpp"
#include "entity_callback.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

TimerFunction timer_callback(dio_timer_fn run, void* user) {
  if (run == nullptr) return {};
  return [run, held = UserPointer(user)](WorldModel& world, Entity owner, const Value& data) {
    return call_back(world,
                     [&](dio_world* w) { return run(w, to_c(owner), to_c(&data), held.get()); });
  };
}

}  // namespace

dio_status dio_system_def_init(dio_system_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_pack_add_system(dio_pack* pack, const char* name, const dio_system_def* def,
                               dio_entity_fn run, void* user) {
  return attempt([&] {
    const dio_system_def given = completed(def);
    required(run, "run");
    pack_of(pack).systems.push_back({std::string(utf8(name, "name")), given.priority,
                                     texts_of(given.with, given.with_count, "with"),
                                     texts_of(given.without, given.without_count, "without"),
                                     entity_callback(run, user)});
  });
}

dio_status dio_pack_add_timer_handler(dio_pack* pack, const char* name, dio_timer_fn run,
                                      void* user) {
  return attempt([&] {
    required(run, "run");
    pack_of(pack).handlers.push_back({std::string(utf8(name, "name")), timer_callback(run, user)});
  });
}

dio_status dio_set_timer_handler(dio_world* world, const char* name, dio_timer_fn run, void* user) {
  return managing(world, [&](WorldModel& w) {
    return set_timer_handler(w, utf8(name, "name"), timer_callback(run, user));
  });
}

dio_status dio_tick(dio_world* world, dio_value** failures) {
  return writing(world, [&](WorldModel& w) {
    return w.transact([&] {
      const TickReport report = must(tick(w));
      if (failures != nullptr) deliver(failures, to_value(report));
    });
  });
}

int64_t dio_ticks(const dio_world* world) {
  return asking(world, [](const WorldModel& w) { return ticks(w); });
}

dio_status dio_systems(const dio_world* world, const char** names, size_t capacity, size_t* total) {
  return reading(world, List{names, capacity, total}, [](const WorldModel& w) {
    return each(must(systems(w)),
                [](const SystemDef* system) { return std::string_view(system->name); });
  });
}

dio_status dio_enable_system(dio_world* world, const char* system, bool enabled) {
  return writing(world,
                 [&](WorldModel& w) { return enable_system(w, utf8(system, "system"), enabled); });
}

bool dio_is_system_enabled(const dio_world* world, const char* system) {
  return asking(world,
                [&](const WorldModel& w) { return is_system_enabled(w, utf8(system, "system")); });
}

dio_status dio_timer_def_init(dio_timer_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_set_timer(dio_world* world, dio_entity owner, const char* name,
                         const dio_timer_def* def) {
  return writing(world, [&](WorldModel& w) {
    const dio_timer_def given = completed(def);
    return set_timer(w, {owner},
                     {std::string(utf8(name, "name")), given.after, given.every,
                      std::string(utf8_or_empty(given.handler, "handler")), value_of(given.data)});
  });
}

dio_status dio_cancel_timer(dio_world* world, dio_entity owner, const char* name, bool* cancelled) {
  return writing(world, Optional{cancelled},
                 [&](WorldModel& w) { return cancel_timer(w, {owner}, utf8(name, "name")); });
}

dio_status dio_timers(const dio_world* world, dio_entity owner, dio_value** timers) {
  return reading(world, timers, [&](const WorldModel& w) {
    std::vector<Value> list;
    for (const Timer& timer : must(diorama::timers(w, {owner}))) {
      list.push_back(Value::map({{"name", timer.name},
                                 {"after", timer.after},
                                 {"every", timer.every},
                                 {"handler", timer.handler},
                                 {"data", timer.data}}));
    }
    return Value::list(std::move(list));
  });
}
