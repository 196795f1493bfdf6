#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// A game in Scott Adams's format, as its `.dat` file has it. README.md explains the terms.

namespace scott {

inline constexpr int kGo = 1;
inline constexpr int kGet = 10;
inline constexpr int kDrop = 18;
/// Nouns 1 to 6.
inline constexpr std::array<std::string_view, 6> kDirections{"north", "south", "east",
                                                             "west",  "up",    "down"};
/// Two places of an item that are not rooms to it.
inline constexpr int kOutOfPlay = 0;
inline constexpr int kCarried = 255;

struct Test {
  int code = 0;
  int value = 0;
};

/// What a command does; or, if its verb is 0, what happens by itself.
struct Line {
  int verb = 0;
  int noun = 0;
  std::vector<Test> tests{};
  std::vector<int> arguments{};
  std::array<int, 4> ops{};
};

struct Room {
  std::array<int, kDirections.size()> exits{};
  std::string text{};
};

struct Item {
  std::string text{};
  /// What GET and DROP call it. Empty if they cannot move it.
  std::string word{};
  int place = kOutOfPlay;
  bool is_treasure = false;
};

struct GameFile {
  int carry_limit = 0;
  int start_room = 0;
  int treasures = 0;
  int word_length = 0;
  int light_time = 0;
  int treasure_room = 0;
  std::vector<Line> lines{};
  std::vector<std::string> verbs{};
  std::vector<std::string> nouns{};
  std::vector<Room> rooms{};
  std::vector<std::string> messages{};
  std::vector<Item> items{};
};

/// Text comes out as UTF-8. Throws a `diorama::Error` that starts with `name`.
[[nodiscard]] GameFile read_game(std::string_view bytes, std::string_view name);

/// Any number as an item's place.
[[nodiscard]] inline int as_place(int number) noexcept { return number & kCarried; }

}  // namespace scott
