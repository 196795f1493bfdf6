#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diorama/trizbort.hpp"

// A Trizbort map as its file has it, and the stages that make a story of it. An `offset` is a place
// in the file's text.

namespace diorama::trizbort {

/// An entry of a room's object list.
struct Thing {
  std::string name{};
  /// How many entries it is inside.
  std::size_t depth = 0;
  /// The letters between its last brackets.
  std::string flags{};
  /// Only trizbort.io has these two: an actor of no stated gender, and a description.
  bool is_actor = false;
  std::string description{};
  std::string key{};
};

struct Exit {
  std::string_view direction{};
  /// Positions in the map's rooms and lines.
  std::size_t to = 0;
  std::size_t line = 0;
  /// It is docked at a port such as `nne`, and so gives way to one at `n`.
  bool minor = false;
};

struct Place {
  std::size_t offset = 0;
  std::optional<std::int64_t> id{};
  /// The id of the room for which this box only stands.
  std::optional<std::int64_t> stands_for{};
  std::string name{};
  std::string subtitle{};
  std::string description{};
  std::string region{};
  bool dark = false;
  bool start = false;
  bool end = false;
  std::vector<Thing> things{};
  std::vector<Exit> exits{};
  std::string key{};
};

struct LineEnd {
  /// The id of the room that it is docked at.
  std::optional<std::int64_t> room{};
  std::string port{};
  std::string label{};
  /// trizbort.io's `in`, `out`, `up` or `down`, which comes before the label.
  std::string_view kind{};
};

struct LineDoor {
  std::string name{};
  std::string description{};
  bool openable = false;
  bool open = false;
  bool lockable = false;
  bool locked = false;
  /// Empty unless an exit passes through it.
  std::string key{};
};

struct Line {
  std::size_t offset = 0;
  std::optional<std::int64_t> id{};
  LineEnd first{};
  LineEnd last{};
  bool one_way = false;
  bool dashed = false;
  std::optional<LineDoor> door{};
};

struct Remark {
  std::size_t offset = 0;
  std::string_view kind{};
  std::string message{};
};

struct Map {
  std::string title{};
  /// The author, the description and the history, where they are given.
  Value metadata{};
  std::vector<std::string> regions{};
  std::vector<Place> rooms{};
  std::vector<Line> lines{};
  std::vector<Remark> remarks{};
};

/// What `read_map` throws if the text is not a map.
struct Malformed {
  std::size_t offset = 0;
  std::string problem{};
};

/// Clockwise, as trizbort.io numbers them.
inline constexpr std::array<std::string_view, 16> kPorts{"n",  "nne", "ne", "ene", "e",  "ese",
                                                         "se", "sse", "s",  "ssw", "sw", "wsw",
                                                         "w",  "wnw", "nw", "nnw"};

/// Desktop Trizbort's. `xml` is UTF-8.
[[nodiscard]] Map read_map(std::string_view xml);
/// trizbort.io's. It throws an `Error`.
[[nodiscard]] Map read_json_map(std::string_view json, const ImportOptions& options);
/// Without white space at its ends, and with each line break as one LF.
[[nodiscard]] std::string tidied(std::string_view text);
[[nodiscard]] std::vector<Thing> read_things(std::string_view list);
/// Takes out each box that stands for another room, and gives that its lines and its things.
void merge_stand_ins(Map& map);
/// Gives the rooms their exits.
void connect_rooms(Map& map);
/// Gives everything its key, and writes the source.
[[nodiscard]] std::string write_story(Map& map);

}  // namespace diorama::trizbort
