#include <algorithm>

#include "diorama/open.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "json_text.hpp"
#include "map.hpp"
#include "sorting.hpp"
#include "text_lines.hpp"

namespace diorama {
namespace trizbort {
namespace {

Map read_or_refuse(std::string_view xml, const std::string& name) {
  try {
    if (const std::size_t at = find_invalid_utf8(xml); at != std::string_view::npos) {
      throw Malformed{at, std::string(persist::kNotUtf8)};
    }
    if (const std::size_t at = xml.find('\0'); at != std::string_view::npos) {
      throw Malformed{at, "XML cannot hold a zero byte"};
    }
    return read_map(xml);
  } catch (const Malformed& fault) {
    const Position at = persist::Lines().position(xml, fault.offset);
    throw Error(ErrorCode::bad_save,
                fmt::format("{}{}{}:{}: {}", name, name.empty() ? "" : ":", at.line, at.column,
                            fault.problem),
                at);
  }
}

ImportedStory import_text(std::string_view xml, const ImportOptions& options) {
  Map map = read_or_refuse(xml, options.name);
  connect_rooms(map);
  ImportedStory story{.source = write_story(map), .rooms = map.rooms.size()};
  // The limits are the reader's to enforce.
  must(open_memory(story.source, {.limits = options.limits}));
  for (const Place& room : map.rooms) {
    story.exits += room.exits.size();
    story.objects += room.things.size();
  }
  stable_sort_items(map.remarks,
                    [](const Remark& a, const Remark& b) { return a.offset < b.offset; });
  persist::Lines lines;
  for (Remark& remark : map.remarks) {
    story.notes.push_back(
        {std::string(remark.kind), lines.position(xml, remark.offset), std::move(remark.message)});
  }
  return story;
}

}  // namespace
}  // namespace trizbort

Result<ImportedStory> import_trizbort(std::string_view xml, const ImportOptions& options) {
  return guarded([&] {
    if (xml.size() > options.limits.file_bytes) {
      fail(ErrorCode::limit, "the map passes the limit file_bytes ({})", options.limits.file_bytes);
    }
    const std::optional<std::string> converted = persist::from_utf16(xml);
    return trizbort::import_text(persist::without_byte_order_mark(converted ? *converted : xml),
                                 options);
  });
}

Result<Value> import_report(const ImportedStory& story) {
  return guarded([&] {
    std::vector<Value> notes;
    notes.reserve(story.notes.size());
    for (const ImportNote& note : story.notes) {
      notes.push_back(Value::map({{"kind", note.kind},
                                  {"line", note.position.line},
                                  {"column", note.position.column},
                                  {"message", note.message}}));
    }
    return Value::map({{"rooms", story.rooms},
                       {"exits", story.exits},
                       {"objects", story.objects},
                       {"notes", Value::list(std::move(notes))}});
  });
}

}  // namespace diorama
