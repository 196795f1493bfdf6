#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "diorama/grid.hpp"
#include "support.hpp"

namespace diorama::grid::test {

using namespace diorama::test;

/// A source with one level. `rows` has `/` between rows; `legend` and `grid` are JSON members.
inline std::string level_source(std::string rows, std::string_view legend = "",
                                std::string_view grid = "") {
  const std::size_t width = std::min(rows.find('/'), rows.size());
  const std::size_t height = (rows.size() + 1) / (width + 1);
  for (std::size_t at = 0; (at = rows.find('/')) != std::string::npos;)
    rows.replace(at, 1, "\",\"");
  return fmt::format(R"({{"diorama": 1, "packs": ["grid"], "entities": [{{"key": "level", "traits":
      {{"grid": {{"width": {}, "height": {}{}{}}},
        "layout": {{"rows": ["{}"], "legend": {{{}}}}}}}}}]}})",
                     width, height, grid.empty() ? "" : ",", grid, rows, legend);
}

/// A legend's entry for an agent that starts with these things.
inline std::string agent_with(std::string_view contents) {
  return fmt::format(R"("@": {{"proto": "agent", "contents": [{}]}})", contents);
}

struct Game {
  explicit Game(WorldModel opened) : world(std::move(opened)) {}
  explicit Game(std::string rows, std::string_view legend = "", std::string_view grid = "")
      : Game(must(open_memory(level_source(std::move(rows), legend, grid)))) {}

  /// Plays actions that have spaces between them.
  Game& play(const std::string& actions) {
    std::istringstream words(actions);
    for (std::string word; words >> word;) must(step(world, agent, must(parse_action(word))));
    return *this;
  }
  [[nodiscard]] Entity the(std::string_view reference) const { return must(world.find(reference)); }
  /// As text, with `/` between rows.
  [[nodiscard]] std::string picture() const {
    std::string text = must(render_text(world, level));
    text.pop_back();
    std::ranges::replace(text, '\n', '/');
    return text;
  }
  [[nodiscard]] std::int64_t score() const { return world.peek(level, &Grid::score).as_int(); }
  [[nodiscard]] std::int64_t health() const { return world.peek(agent, &Health::health).as_int(); }
  [[nodiscard]] std::string_view ending() const { return to_string(outcome(world, level)); }

  WorldModel world;
  Entity level = the("level");
  Entity agent = world.player();
};

inline Game example(std::string_view name) {
  return Game(must(open(project_file(fmt::format("examples/levels/{}.world.json", name)))));
}

}  // namespace diorama::grid::test
