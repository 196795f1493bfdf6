#include <algorithm>

#include "diorama/open.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "io/encoding.hpp"
#include "io/lines.hpp"
#include "map.hpp"

namespace diorama {
namespace trizbort {
namespace {

Map read_or_refuse(std::string_view text, const ImportOptions& options) {
  const std::string& name = options.name;
  try {
    if (const auto bad = io::find_bad_text(text))
      throw Malformed{bad->offset, std::string(bad->problem)};
    // JSON may begin with a comment.
    const bool is_json = trim(text).starts_with('{') || trim(text).starts_with('/');
    return is_json ? read_json_map(text, options) : read_map(text);
  } catch (const Malformed& fault) {
    const Position at = io::Lines().position(text, fault.offset);
    throw Error(ErrorCode::bad_save,
                fmt::format("{}{}{}:{}: {}", name, name.empty() ? "" : ":", at.line, at.column,
                            fault.problem),
                at);
  }
}

ImportedStory import_text(std::string_view text, const ImportOptions& options) {
  Map map = read_or_refuse(text, options);
  merge_stand_ins(map);
  connect_rooms(map);
  ImportedStory story{.source = write_story(map), .rooms = map.rooms.size()};
  // The limits are the reader's to enforce.
  must(open_memory(story.source, {.limits = options.limits}));
  for (const Place& room : map.rooms) {
    story.exits += room.exits.size();
    story.objects += room.things.size();
  }
  std::ranges::stable_sort(map.remarks,
                           [](const Remark& a, const Remark& b) { return a.offset < b.offset; });
  io::Lines lines;
  for (Remark& remark : map.remarks) {
    story.notes.push_back(
        {std::string(remark.kind), lines.position(text, remark.offset), std::move(remark.message)});
  }
  return story;
}

}  // namespace
}  // namespace trizbort

Result<ImportedStory> import_trizbort(std::string_view bytes, const ImportOptions& options) {
  return guarded([&] {
    if (bytes.size() > options.limits.file_bytes) {
      fail(ErrorCode::limit, "the map passes the limit file_bytes ({})", options.limits.file_bytes);
    }
    std::string converted;
    return trizbort::import_text(io::decode(bytes, converted), options);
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
