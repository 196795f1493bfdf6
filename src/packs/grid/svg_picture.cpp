#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "board.hpp"
#include "diorama/grid/picture.hpp"
#include "shapes.hpp"

namespace diorama::grid {
namespace {

constexpr std::int64_t kPixelsPerCell = 48;
constexpr std::size_t kColourDigits = 6;

// Saturation and value depend only on the greatest and the least channel, so those are kept.
std::string with_hue(std::string_view digits, int hue) {
  std::array<int, 3> channels{};
  for (std::size_t i = 0; i < channels.size(); ++i) {
    std::from_chars(digits.data() + 2 * i, digits.data() + 2 * i + 2, channels[i], 16);
  }
  const int least = std::ranges::min(channels);
  const int greatest = std::ranges::max(channels);
  std::string shifted;
  for (const int peak : {0, 120, 240}) {
    const int distance = 180 - std::abs(std::abs(hue - peak) - 180);
    const int share = std::clamp(120 - distance, 0, 60);
    shifted += fmt::format("{:02x}", least + ((greatest - least) * share + 30) / 60);
  }
  return shifted;
}

std::string tinted_shape(const Sprite& sprite) {
  std::string svg(shape_of(sprite.name, sprite.variant));
  for (std::size_t at = 0; sprite.hue && (at = svg.find('#', at)) != std::string::npos;) {
    ++at;
    svg.replace(at, kColourDigits, with_hue(std::string_view(svg).substr(at), *sprite.hue));
  }
  return svg;
}

// In the units of a shape.
std::string triangles_on(const Sprite& sprite) {
  constexpr std::int64_t kLength = 16;
  constexpr std::int64_t kBase = 20;
  constexpr std::int64_t kSpacing = 12;
  constexpr std::int64_t kMostThatFit = (kShapeSide - kLength) / kSpacing + 1;
  const std::int64_t count = std::min(sprite.triangles, kMostThatFit);
  const auto point = [&](std::int64_t along, std::int64_t across) {
    const Cell way = sprite.heading;
    return fmt::format("{},{}", kShapeSide / 2 + way.x * along + way.y * across,
                       kShapeSide / 2 + way.y * along + way.x * across);
  };
  std::string svg;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t base = i * kSpacing - ((count - 1) * kSpacing + kLength) / 2;
    svg +=
        fmt::format(R"(<polygon points="{} {} {}" fill="white" stroke="black" stroke-width="2"/>)",
                    point(base, -kBase / 2), point(base + kLength, 0), point(base, kBase / 2));
  }
  return svg;
}

}  // namespace

Result<std::string> render_svg(const WorldModel& world, Entity level) {
  return guarded([&] {
    const Board board(world, level);
    std::map<std::string, std::size_t> numbers;
    std::string definitions;
    std::string uses;
    for (const Sprite& sprite : must(draw_list(world, level))) {
      const auto [shape, fresh] =
          numbers.emplace(tinted_shape(sprite) + triangles_on(sprite), numbers.size());
      if (fresh)
        definitions += fmt::format("<g id=\"s{}\">{}\n</g>\n", shape->second, shape->first);
      uses +=
          fmt::format("<use href=\"#s{}\" transform=\"translate({} {}){}\"/>\n", shape->second,
                      std::llround(sprite.x * kShapeSide), std::llround(sprite.y * kShapeSide),
                      sprite.layer == Layer::icon ? fmt::format(" scale({})", sprite.side) : "");
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}"
     fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">
<defs>
{}</defs>
{}</svg>
)",
        board.width * kPixelsPerCell, board.height * kPixelsPerCell, board.width * kShapeSide,
        board.height * kShapeSide, definitions, uses);
  });
}

}  // namespace diorama::grid
