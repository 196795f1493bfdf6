#pragma once

#include <array>
#include <string_view>

namespace diorama::fiction {

struct Direction {
  std::string_view word;
  /// Other spellings. Unused places are empty.
  std::array<std::string_view, 2> synonyms;
  std::string_view opposite;
};

inline constexpr std::array<Direction, 12> kDirections{{
    {"north", {"n"}, "south"},
    {"northeast", {"ne", "north-east"}, "southwest"},
    {"east", {"e"}, "west"},
    {"southeast", {"se", "south-east"}, "northwest"},
    {"south", {"s"}, "north"},
    {"southwest", {"sw", "south-west"}, "northeast"},
    {"west", {"w"}, "east"},
    {"northwest", {"nw", "north-west"}, "southeast"},
    {"up", {"u"}, "down"},
    {"down", {"d"}, "up"},
    {"in", {"inside"}, "out"},
    {"out", {"outside"}, "in"},
}};

}  // namespace diorama::fiction
