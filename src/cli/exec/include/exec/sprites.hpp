#pragma once

#include <vector>

#include "diorama/grid.hpp"

namespace diorama::exec {

/// A level's draw list with each `thing` as `spell` gives it, since JSON has no handles.
inline Value sprites_by(const WorldModel& world, Entity level,
                        std::string_view (WorldModel::*spell)(Entity) const) {
  const Value drawn = must(grid::draw_list_value(world, level));
  std::vector<Value> sprites;
  for (const Value& sprite : drawn.items())
    sprites.push_back(sprite.with("thing", (world.*spell)(sprite["thing"].as_entity())));
  return Value::list(std::move(sprites));
}

}  // namespace diorama::exec
