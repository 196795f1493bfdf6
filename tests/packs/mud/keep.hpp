#pragma once

#include "diorama/fiction.hpp"
#include "diorama/mud.hpp"
#include "diorama/systems.hpp"
#include "support.hpp"

namespace diorama::test {

using Counts = std::vector<std::int64_t>;

/// The world of keep.world.json, and short ways to act in it as Ann.
struct Keep {
  WorldModel world = must(open(project_file("tests/packs/mud/keep.world.json")));
  Entity hall = the("Hall");
  Entity yard = the("Yard");
  Entity ann = the("Ann");
  Entity bo = the("Bo");
  Entity cy = the("Cy");
  Entity orc = the("orc");

  [[nodiscard]] Entity the(std::string_view name) const { return must(world.find(name)); }

  Entity make(const std::string& object, Entity holder) {
    return must(world.create({.proto = "keep:obj:" + object, .parent = holder}));
  }
  Entity ingots(std::int64_t count, Entity holder) {
    const Entity stack = make("ingot", holder);
    must(world.attach(stack, mud::Stack{count}));
    return stack;
  }
  /// Defines or reloads a prototype.
  Result<> define(const std::string& ref, const std::string& traits) {
    return world.define(PrototypeDef{.ref = "keep:" + ref, .traits = json(traits)});
  }

  /// "done", or the reason why not.
  std::string attempt(const Action& action) {
    const Verdict verdict = must(perform(world, action));
    return verdict.allowed() ? "done" : std::string(verdict.reason());
  }
  std::string act(std::string_view verb, Entity thing, Entity other = {}) {
    return attempt({verb, ann, thing, other});
  }
  bool affect(std::string_view name, const mud::Application& how = {}) {
    return must(mud::apply_affect(world, ann, name, how));
  }
  void wait(int count) {
    for (int i = 0; i < count; ++i) {
      const TickReport report = must(tick(world));
      if (!report.failures.empty()) throw Error(report.failures.front().error);
    }
  }

  [[nodiscard]] double strength() const { return must(mud::attribute(world, ann, "strength")); }
  [[nodiscard]] std::int64_t amount(std::string_view name) const {
    return must(mud::resource(world, ann, name));
  }
  [[nodiscard]] std::vector<mud::AffectInstance> affects() const {
    return world.get(ann, &mud::Affected::affects).value_or(std::vector<mud::AffectInstance>());
  }
  [[nodiscard]] Counts carried() const {
    Counts counts;
    for (const Entity item : world.contents(ann)) counts.push_back(mud::stack_count(world, item));
    return counts;
  }
};

}  // namespace diorama::test
