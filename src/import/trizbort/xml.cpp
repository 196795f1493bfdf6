#include "fail.hpp"
#include "map.hpp"

#ifdef DIORAMA_WITH_PUGIXML

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>

#include "diorama/text.hpp"

namespace diorama::trizbort {
namespace {

using Element = pugi::xml_node;

// That of its `<`.
std::size_t offset_of(Element element) {
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0));
}

// A reference such as `&#xD800;` can spoil text that was UTF-8 in the file.
std::string checked(Element element, std::string text) {
  if (find_invalid_utf8(text) == std::string_view::npos) return text;
  throw Malformed{offset_of(element), "this element refers to a character that Unicode lacks"};
}

// `name` is in lower case, and matches in any.
std::string attribute(Element element, std::string_view name) {
  pugi::xml_attribute found;
  for (const pugi::xml_attribute given : element.attributes()) {
    const std::string_view spelling = given.name();
    if (spelling.size() != name.size() || fold(spelling) != name) continue;
    if (!found.empty()) {
      throw Malformed{offset_of(element),
                      fmt::format("this element already has \"{}\"", found.name())};
    }
    found = given;
  }
  return checked(element, found.value());
}

std::string trimmed(Element element, std::string_view name) {
  return tidied(attribute(element, name));
}

std::string text_in(Element element) {
  std::string text;
  for (const Element part : element.children()) text += part.value();
  return checked(element, std::move(text));
}

std::optional<std::int64_t> number(Element element, std::string_view name) {
  const std::string digits = trimmed(element, name);
  std::int64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, problem] = std::from_chars(digits.data(), end, value);
  return problem == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::string region_name(const std::string& name) { return name == "NoRegion" ? "" : name; }

Place read_room(Element room) {
  const auto marked = [&](std::string_view name) { return fold(attribute(room, name)) == "yes"; };
  const std::string name = trimmed(room, "name");
  return {.offset = offset_of(room),
          .id = number(room, "id"),
          .stands_for = number(room, "referenceroom"),
          .name = name.empty() ? "Unnamed room" : name,
          .subtitle = trimmed(room, "subtitle"),
          .description = trimmed(room, "description"),
          .region = region_name(trimmed(room, "region")),
          .dark = marked("isdark"),
          .start = marked("isstartroom"),
          .end = marked("isendroom"),
          .things = read_things(text_in(room.child("objects")))};
}

LineEnd read_end(Element vertex, std::string label) {
  if (std::string_view(vertex.name()) != "dock") return {};
  return {number(vertex, "id"), fold(attribute(vertex, "port")), std::move(label)};
}

Line read_line(Element element) {
  Element first;
  Element last;
  const auto index = [](Element vertex) { return number(vertex, "index").value_or(0); };
  for (const Element vertex : element.children()) {
    const std::string_view kind = vertex.name();
    if (kind != "dock" && kind != "point") continue;
    if (first.empty() || index(vertex) < index(first)) first = vertex;
    if (last.empty() || index(vertex) >= index(last)) last = vertex;
  }
  Line line{.offset = offset_of(element),
            .id = number(element, "id"),
            .first = read_end(first, attribute(element, "starttext")),
            .last = first != last ? read_end(last, attribute(element, "endtext")) : LineEnd{},
            .one_way = attribute(element, "flow") == "oneWay",
            .dashed = attribute(element, "style") == "dashed"};
  const auto yes = [&](std::string_view name) { return attribute(element, name) == "yes"; };
  if (yes("door")) {
    const std::string name = trimmed(element, "name");
    line.door = LineDoor{.name = name.empty() ? "door" : name,
                         .description = trimmed(element, "description"),
                         .openable = yes("openable"),
                         .open = yes("open"),
                         .lockable = yes("lockable"),
                         .locked = yes("locked")};
  }
  return line;
}

// Without a `Name` it is the tag, in which four underscores stand for a space.
std::string read_region(Element region) {
  constexpr std::string_view kSpace = "____";
  std::string name = trimmed(region, "name");
  if (name.empty()) {
    name = region.name();
    for (std::size_t at = 0; (at = name.find(kSpace, at)) != std::string::npos;) {
      name.replace(at, kSpace.size(), " ");
    }
  }
  return region_name(name);
}

void read_info(Element info, Map& map) {
  map.title = tidied(text_in(info.child("title")));
  for (const char* name : {"author", "description", "history"}) {
    const std::string text = tidied(text_in(info.child(name)));
    if (!text.empty()) map.metadata = map.metadata.with(name, text);
  }
}

Element parse_root(pugi::xml_document& document, std::string_view xml) {
  const pugi::xml_parse_result parsed =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (parsed.status == pugi::status_no_document_element) {
    throw Malformed{0, "this is neither Trizbort's XML nor trizbort.io's JSON"};
  }
  if (!parsed) {
    throw Malformed{static_cast<std::size_t>(parsed.offset),
                    fmt::format("this is not well-formed XML: {}", fold(parsed.description()))};
  }
  const Element root = document.document_element();
  if (std::string_view(root.name()) != "trizbort" || root.child("map").empty()) {
    throw Malformed{offset_of(root), "this is not a Trizbort map, which has <trizbort> and <map>"};
  }
  if (!root.next_sibling().empty()) {
    throw Malformed{offset_of(root.next_sibling()), "there is more after the end of the map"};
  }
  return root;
}

}  // namespace

Map read_map(std::string_view xml) {
  Map map;
  // As Trizbort itself has it.
  if (xml.empty()) return map;
  pugi::xml_document document;
  const Element root = parse_root(document, xml);
  read_info(root.child("info"), map);
  for (const Element part : root.children("map")) {
    for (const Element room : part.children("room")) map.rooms.push_back(read_room(room));
    for (const Element line : part.children("line")) map.lines.push_back(read_line(line));
  }
  for (const Element region : root.child("settings").child("regions").children()) {
    map.regions.push_back(read_region(region));
  }
  return map;
}

}  // namespace diorama::trizbort

#else

diorama::trizbort::Map diorama::trizbort::read_map(std::string_view /*xml*/) {
  fail(ErrorCode::unsupported,
       "this build cannot read Trizbort's XML: build it with DIORAMA_WITH_PUGIXML");
}

#endif
