#include "diorama/c/grid.h"

#include "diorama/grid.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

grid::MovementRule movement_rule_of(dio_grid_movement_fn rule, bool wraps, void* user) {
  const auto lay_path = [rule, held = UserPointer(user)](const WorldModel& w,
                                                         const grid::Stride& stride,
                                                         std::vector<grid::Cell>& path) {
    constexpr std::size_t kUsualRoom = 16;
    const dio_grid_cell from{stride.from.x, stride.from.y};
    const dio_grid_cell heading{stride.heading.x, stride.heading.y};
    std::vector<dio_grid_cell> cells;
    std::size_t total = kUsualRoom;
    while (total > cells.size()) {
      cells.resize(std::exchange(total, 0));
      must(call_back(w, [&](const dio_world* given) {
        return rule(given, stride.agent.bits, &from, &heading, held.get(), cells.data(),
                    cells.size(), &total);
      }));
      if (total > std::max(kUsualRoom, w.limits().board_cells)) {
        fail(ErrorCode::limit, "a path of {} cells would pass the limit board_cells", total);
      }
    }
    for (const dio_grid_cell& cell : std::span(cells).first(total))
      path.push_back({cell.x, cell.y});
    return Result<>();
  };
  return {lay_path, wraps};
}

auto objective_of(dio_grid_objective_fn rule, void* user) {
  return [rule, held = UserPointer(user)](const WorldModel& w, Entity level, Entity agent) {
    bool holds = false;
    must(call_back(w, [&](const dio_world* given) {
      return rule(given, level.bits, agent.bits, held.get(), &holds);
    }));
    return holds;
  };
}

auto group_rule_of(dio_grid_group_fn rule, void* user) {
  return [rule, held = UserPointer(user)](const WorldModel& w, Entity thing) {
    const char* group = nullptr;
    must(call_back(
        w, [&](const dio_world* given) { return rule(given, thing.bits, held.get(), &group); }));
    return std::string(utf8_or_empty(group, "group"));
  };
}

}  // namespace

const char* dio_grid_action_name(dio_grid_action action) {
  const bool known = action >= DIO_GRID_UP && action <= DIO_GRID_WAIT;
  return known ? to_c(grid::to_string(static_cast<grid::Action>(action))) : "";
}

dio_status dio_grid_parse_action(const char* word, dio_grid_action* action) {
  return attempt(action, [&] {
    return static_cast<dio_grid_action>(must(grid::parse_action(utf8(word, "word"))));
  });
}

dio_status dio_grid_step(dio_world* world, dio_entity agent, dio_grid_action action) {
  return writing(world, [&](WorldModel& w) {
    return grid::step(w, {agent}, choice(action, grid::Action::wait, "action"));
  });
}

dio_grid_outcome dio_grid_outcome_of(const dio_world* world, dio_entity level) {
  return asking(world, [&](const WorldModel& w) {
    return static_cast<dio_grid_outcome>(grid::outcome(w, {level}));
  });
}

dio_status dio_grid_state_key(dio_world* world, dio_entity level, uint64_t* key) {
  return writing(world, key, [&](WorldModel& w) { return grid::state_key(w, {level}); });
}

dio_entity dio_grid_level_of(const dio_world* world, dio_entity thing) {
  return asking(world, [&](const WorldModel& w) { return grid::level_of(w, {thing}); });
}

dio_status dio_grid_things_at(const dio_world* world, dio_entity level, int64_t x, int64_t y,
                              dio_entity* things, size_t capacity, size_t* total) {
  return reading(world, List{things, capacity, total}, [&](const WorldModel& w) {
    return grid::things_at(w, {level}, {x, y});
  });
}

dio_status dio_grid_is_solid(const dio_world* world, dio_entity level, int64_t x, int64_t y,
                             bool* solid) {
  return reading(world, solid, [&](const WorldModel& w) {
    return grid::is_solid(w, {level}, {x, y});
  });
}

dio_status dio_grid_is_crowded(const dio_world* world, dio_entity level, int64_t x, int64_t y,
                               bool* crowded) {
  return reading(world, crowded, [&](const WorldModel& w) {
    return grid::is_crowded(w, {level}, {x, y});
  });
}

dio_status dio_grid_place(dio_world* world, dio_entity thing, dio_entity level, int64_t x,
                          int64_t y) {
  return writing(world, [&](WorldModel& w) { return grid::place(w, {thing}, {level}, {x, y}); });
}

dio_status dio_grid_lay_out(dio_world* world, dio_entity level) {
  return writing(world, [&](WorldModel& w) { return grid::lay_out(w, {level}); });
}

dio_status dio_grid_export_level(const dio_world* world, dio_entity level, char** source) {
  return reading(world, source,
                 [&](const WorldModel& w) { return grid::export_level(w, {level}); });
}

dio_status dio_grid_sweep(dio_world* world, size_t* removed) {
  return writing(world, Optional{removed}, [&](WorldModel& w) { return grid::sweep(w); });
}

dio_status dio_grid_draw_list(const dio_world* world, dio_entity level, dio_value** sprites) {
  return reading(world, sprites,
                 [&](const WorldModel& w) { return grid::draw_list_value(w, {level}); });
}

dio_status dio_grid_render_svg(const dio_world* world, dio_entity level, char** svg) {
  return reading(world, svg, [&](const WorldModel& w) { return grid::render_svg(w, {level}); });
}

dio_status dio_grid_render_text(const dio_world* world, dio_entity level, char** text) {
  return reading(world, text, [&](const WorldModel& w) { return grid::render_text(w, {level}); });
}

dio_status dio_grid_add_movement(dio_world* world, const char* name, bool wraps,
                                 dio_grid_movement_fn rule, void* user) {
  return managing(world, [&](WorldModel& w) {
    required(rule, "rule");
    return grid::add_movement(w, utf8(name, "name"), movement_rule_of(rule, wraps, user));
  });
}

dio_status dio_grid_add_objective(dio_world* world, const char* name, dio_grid_objective_fn rule,
                                  void* user) {
  return managing(world, [&](WorldModel& w) {
    required(rule, "rule");
    return grid::add_objective(w, utf8(name, "name"), objective_of(rule, user));
  });
}

dio_status dio_grid_add_group_rule(dio_world* world, dio_grid_group_fn rule, void* user) {
  return managing(world, [&](WorldModel& w) {
    required(rule, "rule");
    return grid::add_group_rule(w, group_rule_of(rule, user));
  });
}

dio_status dio_grid_add_variant(dio_world* world, const char* appearance, const char* variant,
                                const char* const* traits, size_t count) {
  return managing(world, [&](WorldModel& w) {
    return grid::add_variant(w, utf8(appearance, "appearance"), utf8(variant, "variant"),
                             texts_of(traits, count, "traits"));
  });
}
