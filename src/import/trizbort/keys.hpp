#pragma once

#include <map>
#include <string>

#include "map.hpp"

namespace diorama::trizbort {

inline constexpr std::string_view kPlayerKey = "you";

/// Gives a key to each room, door in use and thing. Gives the keys of the regions, by name.
std::map<std::string, std::string> assign_keys(Map& map);

}  // namespace diorama::trizbort
