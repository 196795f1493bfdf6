#include <algorithm>
#include <unordered_map>

#include "diorama/fiction/map.hpp"
#include "diorama/text.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "map.hpp"

namespace diorama::trizbort {
namespace {

// Empty if there is no such port.
std::string_view port_direction(std::string_view port) {
  if (std::ranges::count(kPorts, port) == 0) return {};
  const auto words = standard_directions();
  // A port of three letters counts as the side that its first one names.
  return *std::ranges::find(words,
                            must(direction_word(port.size() == 3 ? port.substr(0, 1) : port)));
}

// Empty unless the label is a direction, in any spelling: "Up", "D", "(in)", "dn".
std::string_view label_direction(std::string_view label) {
  constexpr std::string_view kAround = " \t\r\n()[].";
  label.remove_prefix(std::min(label.find_first_not_of(kAround), label.size()));
  label = label.substr(0, label.find_last_not_of(kAround) + 1);
  if (label.empty()) return {};
  const auto words = standard_directions();
  const auto word =
      std::ranges::find(words, fold(label) == "dn" ? "down" : must(direction_word(label)));
  return word != words.end() ? *word : std::string_view();
}

class Connector {
 public:
  explicit Connector(Map& map) : map_(map) {
    for (std::size_t i = 0; i < map.rooms.size(); ++i) {
      const Place& room = map.rooms[i];
      if (room.id && rooms_.emplace(*room.id, i).second) continue;
      map.remarks.push_back(
          {room.offset, "room",
           fmt::format("\"{}\" has no id of its own, so no line can lead to it", room.name)});
    }
  }

  void connect(std::size_t index) {
    const Line& line = map_.lines[index];
    if (const std::string fault = fault_of(line); !fault.empty()) {
      return remark(line, "unused_line", fmt::format("{} gives no exit: {}", words(line), fault));
    }
    add_exit(index, line.first, line.last);
    if (!line.one_way) add_exit(index, line.last, line.first);
    if (line.dashed) {
      remark(line, "conditional", words(line) + " is dashed, but its exits have no condition yet");
    }
  }

 private:
  [[nodiscard]] Place* room_at(const LineEnd& end) const {
    const auto found = end.room ? rooms_.find(*end.room) : rooms_.end();
    return found != rooms_.end() ? &map_.rooms[found->second] : nullptr;
  }

  [[nodiscard]] std::string words(const Line& line) const {
    std::string text = "the line";
    if (const Place* from = room_at(line.first))
      text += fmt::format(" from \"{}\"", excerpt(from->name));
    if (const Place* to = room_at(line.last)) text += fmt::format(" to \"{}\"", excerpt(to->name));
    return text;
  }

  [[nodiscard]] std::string fault_of(const Line& line) const {
    for (const LineEnd* end : {&line.first, &line.last}) {
      if (!end->room) return "it has a loose end";
      if (room_at(*end) == nullptr) return "it is docked at a room that the map lacks";
      if (port_direction(end->port).empty()) return fmt::format("\"{}\" is no port", end->port);
    }
    const bool stub = line.first.room == line.last.room && line.first.port == line.last.port;
    return stub ? "it returns to the port that it left" : "";
  }

  void add_exit(std::size_t line, const LineEnd& from, const LineEnd& to) {
    Place& room = *room_at(from);
    Exit exit{from.kind.empty() ? label_direction(from.label) : from.kind, rooms_.at(*to.room),
              line, from.port.size() == 3};
    if (exit.direction.empty()) {
      exit.direction = port_direction(from.port);
      check_label(room, exit, from.label);
    }
    const auto rival = std::ranges::find(room.exits, exit.direction, &Exit::direction);
    if (rival == room.exits.end()) return room.exits.push_back(exit);
    if (rival->minor && !exit.minor) std::swap(*rival, exit);
    remark(
        map_.lines[exit.line], "lost_exit",
        fmt::format("the exit {} from \"{}\" to \"{}\" is left out: another line leads that way, "
                    "to \"{}\"",
                    exit.direction, excerpt(room.name), excerpt(map_.rooms[exit.to].name),
                    excerpt(map_.rooms[rival->to].name)));
  }

  void check_label(const Place& room, const Exit& exit, const std::string& label) {
    if (trim(label).empty()) return;
    remark(map_.lines[exit.line], "ignored_label",
           fmt::format("the exit from \"{}\" labelled \"{}\" leads {}: the label is no direction",
                       excerpt(room.name), label, exit.direction));
  }

  void remark(const Line& line, std::string_view kind, std::string message) {
    map_.remarks.push_back({line.offset, kind, std::move(message)});
  }

  Map& map_;
  std::unordered_map<std::int64_t, std::size_t> rooms_;
};

}  // namespace

void connect_rooms(Map& map) {
  Connector connector(map);
  for (std::size_t line = 0; line < map.lines.size(); ++line) connector.connect(line);
}

}  // namespace diorama::trizbort
