#pragma once

#include <string_view>

// What a converted story calls the parts of a game's state. Each prefix is followed by a number.

namespace scott {

inline constexpr std::string_view kRoomPrefix = "room-";
inline constexpr std::string_view kItemPrefix = "item-";
inline constexpr std::string_view kLinePrefix = "line-";
inline constexpr std::string_view kFlagPrefix = "flag-";
inline constexpr std::string_view kStoredCounterPrefix = "stored-counter-";
inline constexpr std::string_view kStoredRoomPrefix = "stored-room-";
inline constexpr std::string_view kPlayer = "you";
inline constexpr std::string_view kCounter = "counter";
inline constexpr std::string_view kSavedRoom = "saved-room";
inline constexpr std::string_view kLightTime = "light-time";
inline constexpr std::string_view kVictory = "victory";
/// In the story's `metadata`: what to type for each move, as in `"GET lamp": "GET LAMP"`.
inline constexpr std::string_view kCommands = "scott_commands";

}  // namespace scott
