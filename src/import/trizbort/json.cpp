// The maps that trizbort.io saves.

#include <algorithm>

#include "fail.hpp"
#include "json/document.hpp"
#include "map.hpp"

namespace diorama::trizbort {
namespace {

// Its later versions write most members with an underscore in front.
Json member(Json object, std::string_view name) {
  const Json newer = object[fmt::format("_{}", name)];
  return newer ? newer : object[name];
}

std::string text_member(Json object, std::string_view name, std::string_view otherwise = "") {
  const std::string text = tidied(member(object, name).text());
  return text.empty() ? std::string(otherwise) : text;
}

// 0 stands for none.
std::optional<std::int64_t> id_member(Json object, std::string_view name) {
  const Json id = member(object, name);
  return id.is_null() || id.integer() == 0 ? std::nullopt : std::optional(id.integer());
}

// It writes the values of an enumeration as their positions.
template <std::size_t N>
std::string_view choice(Json number, const std::array<std::string_view, N>& choices,
                        std::string_view otherwise) {
  if (number.is_null()) return otherwise;
  if (number.integer() < 0 || number.integer() >= std::ssize(choices))
    number.reject(fmt::format("expected a number from 0 to {}", N - 1));
  return choices[static_cast<std::size_t>(number.integer())];
}

Thing read_object(Json object, std::size_t depth) {
  constexpr std::string_view kActor = "actor";
  // As the flags of desktop Trizbort.
  constexpr std::array<std::string_view, 11> kKinds{"m", "f", "p", "!", kActor, "",
                                                    "s", "u", "c", "1", "2"};
  const std::string_view kind = choice(member(object, "kind"), kKinds, "");
  return {.name = text_member(object, "name", "Object"),
          .depth = depth,
          .flags = std::string(kind == kActor ? "" : kind),
          .is_actor = kind == kActor,
          .description = text_member(object, "description")};
}

std::vector<Thing> read_objects(Json list) {
  std::vector<Thing> things;
  for (std::vector<JsonRange<Json>> open{list.items()}; !open.empty();) {
    if (open.back().empty()) {
      open.pop_back();
      continue;
    }
    const Json object = *open.back();
    ++open.back();
    if (!object.is(JsonKind::object)) object.reject("expected an object");
    things.push_back(read_object(object, open.size() - 1));
    open.push_back(member(object, "content").items());
  }
  return things;
}

Place read_box(Json room, std::optional<std::int64_t> start) {
  const std::optional<std::int64_t> id = id_member(room, "id");
  return {.offset = room.offset(),
          .id = id,
          .name = text_member(room, "name", "Unnamed room"),
          .subtitle = text_member(room, "subtitle"),
          .description = text_member(room, "description"),
          .dark = member(room, "dark").flag(),
          .start = id && id == start,
          .end = member(room, "endroom").flag(),
          .things = read_objects(member(room, "objects"))};
}

LineEnd read_dock(Json connector, std::string_view dock, const std::string& end,
                  std::string_view usual_port) {
  constexpr std::array<std::string_view, 5> kKinds{"", "in", "out", "up", "down"};
  return {.room = id_member(connector, dock),
          .port = std::string(choice(member(connector, end + "Dir"), kPorts, usual_port)),
          .label = text_member(connector, end + "Label"),
          .kind = choice(member(connector, end + "Type"), kKinds, "")};
}

Line read_connector(Json connector) {
  constexpr std::int64_t kSolid = 1;
  const Json style = member(connector, "lineStyle");
  Line line{.offset = connector.offset(),
            .id = id_member(connector, "id"),
            .first = read_dock(connector, "dockStart", "start", "n"),
            .last = read_dock(connector, "dockEnd", "end", "s"),
            .one_way = member(connector, "oneWay").flag(),
            .dashed = !style.is_null() && style.integer() > kSolid};
  if (member(connector, "hasDoor").flag()) {
    line.door = LineDoor{.name = text_member(connector, "name", "door"),
                         .description = text_member(connector, "doorDesc"),
                         .openable = true,
                         .lockable = member(connector, "lockable").flag(),
                         .locked = member(connector, "locked").flag()};
  }
  return line;
}

}  // namespace

Map read_json_map(std::string_view json, const ImportOptions& options) {
  const JsonDocument document(
      json, {.name = options.name, .limits = options.limits, .takes_half_pairs = true});
  const Json root = document.root();
  const Json elements = member(root, "elements");
  if (!elements) root.reject("this is not a map from trizbort.io, which has \"elements\"");
  Map map{.title = text_member(root, "title")};
  for (const char* name : {"author", "description"}) {
    const std::string text = text_member(root, name);
    if (!text.empty()) map.metadata = map.metadata.with(name, text);
  }
  const std::optional<std::int64_t> start = id_member(root, "startRoom");
  for (const Json element : elements.items()) {
    const std::string_view type = member(element, "type").text();
    if (type == "Room") {
      map.rooms.push_back(read_box(element, start));
    } else if (type == "Connector") {
      map.lines.push_back(read_connector(element));
    } else if (type != "Note" && type != "Block") {
      element.reject("expected an element whose type is Room, Connector, Note or Block");
    }
  }
  return map;
}

}  // namespace diorama::trizbort
