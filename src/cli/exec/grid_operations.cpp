#include <array>

#include "diorama/grid.hpp"
#include "exec/request.hpp"
#include "exec/sprites.hpp"

namespace diorama::exec {
namespace {

grid::Cell cell_argument(const Request& r, std::size_t position) {
  return {r.json(position).integer(), r.json(position + 1).integer()};
}

void take_step(const Request& r) {
  const Entity agent = r.entity(0);
  must(grid::step(r.world, agent, must(grid::parse_action(r.text(1)))));
}

void place_on_board(const Request& r) {
  const Entity thing = r.entity(0);
  const Entity level = r.entity(1);
  must(grid::place(r.world, thing, level, cell_argument(r, 2)));
}

void list_cell(const Request& r) {
  const Entity level = r.entity(0);
  r.reply(must(grid::things_at(r.world, level, cell_argument(r, 1))));
}

void list_sprites(const Request& r) {
  r.out.value(sprites_by(r.world, r.entity(0), &WorldModel::id));
}

template <auto Write>
void reply_with_level_as(const Request& r) {
  r.out.string(must(Write(r.world, r.entity(0))));
}

constexpr std::array kGridOperations{
    Operation{"step", "AGENT ACTION", take_step},
    Operation{"place_at", "E LEVEL X Y", place_on_board},
    Operation{"things_at", "LEVEL X Y", list_cell},
    Operation{"lay_out", "LEVEL",
              [](const Request& r) { must(grid::lay_out(r.world, r.entity(0))); }},
    Operation{"export_level", "LEVEL", reply_with_level_as<grid::export_level>},
    Operation{"sweep", "", [](const Request& r) { r.out.value(must(grid::sweep(r.world))); }},
    Operation{"draw_list", "LEVEL", list_sprites},
    Operation{"render_text", "LEVEL", reply_with_level_as<grid::render_text>},
    Operation{"render_svg", "LEVEL", reply_with_level_as<grid::render_svg>},
};

}  // namespace

std::span<const Operation> grid_operations() { return kGridOperations; }

}  // namespace diorama::exec
