#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "diorama/fiction.hpp"
#include "support.hpp"

namespace diorama::test {

/// A world from an outline, with shorthands that keep a test to its point.
struct Fixture {
  explicit Fixture(std::string_view outline) : world(must(testing::build(outline))) {}

  Entity operator[](std::string_view name) const { return must(world.find(name)); }

  [[nodiscard]] std::string names(const std::vector<Entity>& entities) const {
    std::string text;
    for (const Entity entity : entities)
      text.append(text.empty() ? "" : ", ").append(world.name(entity));
    return text;
  }
  [[nodiscard]] std::string sees(std::string_view actor = "Ann") const {
    return names(must(scope(world, (*this)[actor])));
  }
  [[nodiscard]] std::string reaches(std::string_view actor = "Ann") const {
    return names(must(reachable(world, (*this)[actor])));
  }
  /// "ok", or like "shut: case, gem".
  [[nodiscard]] std::string text(const Verdict& verdict) const {
    if (verdict.allowed()) return "ok";
    std::vector<Entity> involved{verdict.subject(), verdict.other()};
    std::erase(involved, Entity{});
    return std::string(verdict.reason()) + ": " + names(involved);
  }
  [[nodiscard]] std::string why_not_reach(std::string_view thing) const {
    return text(must(check_reach(world, world.player(), (*this)[thing])));
  }
  /// The verdict's text, or the error's code.
  std::string act(std::string_view action) {
    const Result<Verdict> verdict = perform(world, must(parse_action(world, action)));
    return verdict ? text(*verdict) : code_of(verdict);
  }
  [[nodiscard]] std::string_view where(std::string_view thing) const {
    return world.name(world.location((*this)[thing]));
  }

  struct Step {
    const char* action;
    const char* verdict = "ok";
  };
  void play(std::initializer_list<Step> steps) {
    for (const Step& step : steps) {
      INFO(step.action);
      CHECK(act(step.action) == step.verdict);
    }
  }

  WorldModel world;
};

}  // namespace diorama::test
