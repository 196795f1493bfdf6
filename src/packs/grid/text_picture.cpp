#include "board.hpp"
#include "diorama/grid/picture.hpp"
#include "stock.hpp"

namespace diorama::grid {
namespace {

char glyph_for(const Sprite& sprite) {
  if (sprite.name == "human" && sprite.variant == "dead") return '%';
  if (sprite.name == "door" && sprite.variant.empty()) return '/';
  const auto stock = std::ranges::find(stock_things(), sprite.name, &Stock::appearance);
  return stock != stock_things().end() ? stock->glyph : '?';
}

}  // namespace

Result<std::string> render_text(const WorldModel& world, Entity level) {
  return guarded([&] {
    const Board board(world, level);
    const std::string row = std::string(static_cast<std::size_t>(board.width), ' ') + '\n';
    std::string text;
    for (std::int64_t y = 0; y < board.height; ++y) text += row;
    for (const Sprite& sprite : must(draw_list(world, level))) {
      if (sprite.layer == Layer::icon) continue;
      text[board.number(sprite.cell) + static_cast<std::size_t>(sprite.cell.y)] = glyph_for(sprite);
    }
    return text;
  });
}

}  // namespace diorama::grid
