#include "shapes.hpp"

#include <array>

namespace diorama::grid {
namespace {

struct Shape {
  std::string_view name;
  std::string_view variant;
  std::string_view svg;
};

// A name's plain shape comes before its variants.
constexpr std::array kShapes{
    Shape{"none", "", R"(
  <circle cx="50" cy="50" r="26" fill="#b39ddb" stroke="#4a3b73"/>)"},
    Shape{"floor", "", R"(
  <rect width="100" height="100" fill="#ebe5d6" stroke="#d9d1bd" stroke-width="2"/>)"},
    Shape{"wall", "", R"(
  <rect width="100" height="100" fill="#566176"/>
  <path d="M0 25H100M0 75H100M50 25V75M20 0V25M80 0V25M20 75V100M80 75V100"
        stroke="#3d4658" stroke-linecap="butt"/>)"},
    Shape{"human", "", R"(
  <path d="M26 88V68Q26 48 50 48T74 68V88Z" fill="#2f7fd1" stroke="#173f69"/>
  <circle cx="50" cy="30" r="17" fill="#f3c9a0" stroke="#173f69"/>)"},
    Shape{"human", "dead", R"(
  <path d="M26 88V40Q26 14 50 14T74 40V88Z" fill="#aab0b8" stroke="#4d535c"/>
  <path d="M50 32V68M38 44H62" stroke="#4d535c" stroke-width="6"/>)"},
    Shape{"monster", "", R"(
  <path d="M18 84V48Q18 18 50 18T82 48V84L66 73 50 84 34 73Z"
        fill="#5cab4a" stroke="#26501d"/>
  <path d="M37 34v1M63 34v1" stroke="#14290f" stroke-width="10"/>)"},
    Shape{"monster", "pathfinding", R"(
  <path d="M18 84V12L36 27H64L82 12V84L66 73 50 84 34 73Z"
        fill="#d6453d" stroke="#641713"/>
  <path d="M31 42L43 49M69 42L57 49M40 62H60" stroke="#ffffff" stroke-width="6"/>)"},
    Shape{"box", "", R"(
  <rect x="12" y="12" width="76" height="76" rx="6" fill="#93a1b0" stroke="#414c59"/>
  <path d="M24 24v1M76 24v1M24 75v1M76 75v1" stroke="#414c59" stroke-width="7"/>)"},
    Shape{"box", "pushable", R"(
  <rect x="14" y="14" width="72" height="72" fill="#d39b55" stroke="#6e4518"/>
  <path d="M25 25H75V75H25ZM25 25L75 75M75 25L25 75" stroke="#6e4518"/>)"},
    Shape{"door", "", R"(
  <path d="M18 92V12H82V92" stroke="#8a5420" stroke-width="7"/>
  <path d="M18 12L38 22V84L18 92Z" fill="#d98d43" stroke="#8a5420"/>)"},
    Shape{"door", "locked", R"(
  <rect x="16" y="8" width="68" height="84" rx="4" fill="#d98d43" stroke="#6b3f14"/>
  <circle cx="50" cy="43" r="10" fill="#3b220a"/>
  <path d="M50 43L41 70H59Z" fill="#3b220a"/>)"},
    Shape{"key", "", R"(
  <path d="M44 50H86V66M70 50V63" stroke="#b8801c" stroke-width="9"/>
  <circle cx="29" cy="50" r="15" stroke="#b8801c" stroke-width="9"/>)"},
    Shape{"lock", "", R"(
  <path d="M34 46V34A16 16 0 0 1 66 34V46" stroke="#666666" stroke-width="8"/>
  <rect x="24" y="46" width="52" height="40" rx="5" fill="#e0a82e" stroke="#6b4d0e"/>)"},
    Shape{"portal", "", R"(
  <circle cx="50" cy="50" r="37" fill="#c9a6f5" stroke="#6a2fb8" stroke-width="6"/>
  <path d="M50 50A6 6 0 0 1 62 50A13 13 0 0 1 36 50A19 19 0 0 1 72 42"
        stroke="#6a2fb8" stroke-width="5"/>)"},
    Shape{"exit", "", R"(
  <rect x="6" y="6" width="88" height="88" rx="8" fill="#bfe6c3" stroke="#2e8b46"/>
  <path d="M36 78V22L72 36 36 50" fill="#2e8b46" stroke="#1d5c2d"/>)"},
    Shape{"coin", "", R"(
  <circle cx="50" cy="50" r="27" fill="#f7cb3b" stroke="#9c7410"/>
  <path d="M50 38V62" stroke="#9c7410" stroke-width="7"/>)"},
    Shape{"core", "", R"(
  <path d="M50 12L61 39 88 50 61 61 50 88 39 61 12 50 39 39Z"
        fill="#35c9dd" stroke="#12616d"/>
  <circle cx="50" cy="50" r="8" fill="#ffffff"/>)"},
    Shape{"gem", "", R"(
  <path d="M32 24H68L84 44 50 82 16 44ZM16 44H84" fill="#e8569b" stroke="#77204a"/>)"},
    Shape{"boots", "", R"(
  <path d="M30 18H56V52L82 64V80H30Z" fill="#e8833a" stroke="#70360e"/>
  <path d="M10 38H21M6 52H21M10 66H21" stroke="#70360e"/>)"},
    Shape{"shield", "", R"(
  <path d="M50 14L80 24Q82 68 50 88 18 68 20 24Z" fill="#6f9fe0" stroke="#23426e"/>
  <path d="M50 30V70M35 45H65" stroke="#ffffff" stroke-width="6"/>)"},
    Shape{"ghost", "", R"(
  <path d="M24 84V44Q24 16 50 16T76 44V84L63 74 50 84 37 74Z"
        fill="#eef1ff" fill-opacity="0.85" stroke="#7c86b8"/>
  <path d="M41 40v6M59 40v6" stroke="#4b547f" stroke-width="7"/>)"},
    Shape{"spike", "", R"(
  <path d="M10 82L23 34 37 82 50 22 63 82 77 34 90 82Z"
        fill="#b4bcc6" stroke="#444c57"/>)"},
    Shape{"lava", "", R"(
  <rect x="3" y="3" width="94" height="94" rx="12" fill="#e8501e"/>
  <path d="M17 36Q28 24 39 36T61 36 83 36M17 66Q28 54 39 66T61 66 83 66"
        stroke="#ffc23d" stroke-width="6"/>)"},
};

}  // namespace

std::string_view shape_of(std::string_view name, std::string_view variant) noexcept {
  std::string_view svg = kShapes.front().svg;
  for (const Shape& shape : kShapes) {
    if (shape.name == name && (shape.variant.empty() || shape.variant == variant)) svg = shape.svg;
  }
  return svg;
}

}  // namespace diorama::grid
