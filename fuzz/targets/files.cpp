// The targets whose input is one file.

#include <algorithm>
#include <cmath>

#include "diorama/check.hpp"
#include "diorama/mud.hpp"
#include "diorama/progress.hpp"
#include "diorama/text.hpp"
#include "diorama/trizbort.hpp"
#include "diorama/walkthrough.hpp"
#include "diorama/zones.hpp"
#include "inputs.hpp"
#include "mud/formula.hpp"
#include "promises.hpp"

namespace diorama::fuzz {
namespace {

// The manor after its author has moved, renamed and cut things, so that a restore has to merge.
const WorldModel& second_edition() {
  static const WorldModel edition = [] {
    const std::string source = must(write_source(played(R"(0
        ["remove", "Cellar"]
        ["remove", "book"]
        ["rename", "lamp", "old lamp"]
        ["move", "box", "chest"]
        ["detach", "idol", "cursed"]
        ["set_state", "mood", "grim"]
        ["create", "coin", "item"])")));
    return must(open_memory(source, {.limits = kTightLimits}));
  }();
  return edition;
}

// Runs one step on a fork. It must leave a sound world or else the same, and be undone in full
// if it can be.
template <class Step>
bool try_step(const WorldModel& start, const Step& step, bool undoable = true) {
  WorldModel world = must(start.fork());
  const bool done = accepted(step(world));
  if (done) {
    expect_sound(world);
    if (!undoable || !world.lasting_variables().empty()) return true;
    expect_success(world.undo(), "a step can be undone");
  }
  promise(world.hash() == start.hash(), "a step that fails or is undone leaves no trace");
  expect_success(world.verify(), "a world passes verify after that");
  return done;
}

}  // namespace

bool run_world_file(std::string_view input) {
  const auto world = open_memory(input, {.limits = kTightLimits});
  if (!accepted(world)) return false;
  expect_success(read_info(input), "a file that opens says what it is");
  expect_sound(*world);
  expect_playable(*world);
  return true;
}

bool run_source(std::string_view input) {
  const bool opens = run_world_file(input);
  const auto findings =
      expect_success(check_memory(input, {.limits = kTightLimits}), "any text can be checked");
  const auto error = std::ranges::find(findings, Severity::error, &Finding::severity);
  promise(opens == (error == findings.end()), "a file opens unless the check finds an error",
          error != findings.end() ? error->message : "");
  return opens;
}

bool run_progress(std::string_view input) {
  const auto restore_input = [&](WorldModel& world) {
    return restore_memory(world, input, {.keep_order = input.size() % 2 == 0});
  };
  const bool first = try_step(story(kManor), restore_input);
  return try_step(second_edition(), restore_input) && first;
}

bool run_parcel(std::string_view input) {
  const auto label = read_parcel_label(input, kTightLimits);
  if (!accepted(label)) return false;
  const auto deliver = [&](std::string_view name, const auto& land) {
    const auto zone = Zone::make(name, 1);
    const auto step = [&](WorldModel& world) { return land(*zone, world); };
    return accepted(zone) && try_step(story(kManor), step, /*undoable=*/false);
  };
  const bool received = deliver(label->to, [&](const Zone& zone, WorldModel& world) {
    return zone.receive(world, input, must(world.find("Hall")));
  });
  const bool returned = deliver(label->from, [&](const Zone& zone, WorldModel& world) {
    return zone.put_back(world, input);
  });
  return received || returned;
}

bool run_pack(std::string_view input) {
  auto world = open_memory(R"({"diorama": 1, "packs": ["a.pack.json"], "entities": []})",
                           {.limits = kTightLimits, .read_file = [&](std::string_view /*path*/) {
                              return Result<std::string>(input);
                            }});
  if (!accepted(world)) return false;
  for (const auto& prototype : world->registry().prototypes()) {
    accepted(world->spawn(prototype->ref));
  }
  expect_sound(*world);
  expect_playable(*world);
  return true;
}

bool run_formula(std::string_view input) {
  if (find_invalid_utf8(input) != std::string_view::npos) return false;
  // The parser alone is a thousand times faster than a world, so it turns most inputs away.
  const auto lookup = [](std::string_view name) { return std::optional(name.size() % 3); };
  const auto formula = guarded([&] { return mud::Formula(input, lookup); });
  if (!accepted(formula)) return false;
  const double value = formula->evaluate(std::array{0.0, -2.5, mud::bounded(1e300)});
  promise(std::isfinite(value) && value == mud::bounded(value), "a formula's value is bounded");

  static const WorldModel empty =
      must(open_memory(R"({"diorama": 1, "packs": ["mud"], "entities": [{"key": "orc", "traits": {
        "actor": {}, "living": {}}}], "prototypes": {"x:attribute:con": {"traits": {
        "attribute_def": {"formula": "7"}}}}})"));
  WorldModel world = must(empty.fork());
  const Value traits = Value::map({{"attribute_def", Value::map({{"formula", input}})}});
  if (!accepted(world.define(PrototypeDef{.ref = "x:attribute:hp", .traits = traits})))
    return false;
  const auto read = mud::attribute(world, world.by_key("orc"), "hp");
  if (!accepted(read)) return false;
  expect_success(world.verify(), "a world passes verify");
  const WorldModel loaded = expect_success(open_memory(must(write_save(world))), "a save loads");
  promise(mud::attribute(loaded, loaded.by_key("orc"), "hp") == *read, "a formula survives a save");
  return true;
}

bool run_trizbort(std::string_view input) {
  const auto imported = import_trizbort(input, {.limits = kTightLimits});
  if (!accepted(imported)) return false;
  expect_success(import_report(*imported), "an import has a report");
  expect_sound(expect_success(open_memory(imported->source), "an imported map opens"));
  return true;
}

bool run_walkthrough(std::string_view input) {
  const bool story_played = accepted(replay(story(kManor), input));
  return accepted(replay(story(kVault), input)) || story_played;
}

}  // namespace diorama::fuzz
