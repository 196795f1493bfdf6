#include "diorama/starter.hpp"

#include <cerrno>
#include <system_error>

#include "diorama/persist.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "io/files.hpp"
#include "io/platform.hpp"
#include "json/writer.hpp"

namespace diorama {
namespace {

constexpr std::string_view kStarterTitle = "The Jade Idol";

// All that follows the title.
constexpr std::string_view kStarterBody = R"(
  "edition": "1",
  "player": "you",
  "goal": [{"entity": "idol", "in": "you"}, {"entity": "you", "in": "steps"}],
  "state": {"trapped": false},
  "rules": [
    {"id": "grating-falls", "after": "take",
     "if": [{"variable": "trapped", "equals": false},
            {"count": {"directly_in": "pedestal"}, "equals": 0}],
     "say": "The empty pedestal rises, and a grating crashes down across the doorway.",
     "then": [{"set": true, "variable": "trapped"},
              {"block": "west", "room": "shrine", "message": "The grating is in the way."}]},

    {"id": "grating-lifts", "after": "put_on", "other": "pedestal",
     "if": [{"variable": "trapped", "equals": true}],
     "say": "The pedestal sinks under the weight, and the grating lifts.",
     "then": [{"set": false, "variable": "trapped"}, {"unblock": "west", "room": "shrine"}]},

    {"id": "too-light", "before": "put_on", "thing": "bronze-key", "other": "pedestal",
     "refuse": "too_light", "say": "The key is too light to hold it down."}
  ],
  "entities": [
    {"key": "camp", "name": "Camp", "type": "room",
     "traits": {
       "identity": {"description": "Your tent sags in the heat. A path leads north."},
       "room": {"exits": {"north": {"to": "steps"}}}},
     "contents": [
       {"key": "you", "name": "yourself", "type": "actor", "traits": {"actor": {}}},
       {"key": "crate", "name": "wooden crate", "type": "container",
        "traits": {
          "identity": {"description": "The last expedition left it behind."},
          "container": {}, "openable": {}, "fixed": {}},
        "contents": [
          {"key": "bronze-key", "name": "bronze key", "type": "item",
           "traits": {"identity": {"description": "It is green with age."}}}]},
       {"key": "sandbag", "name": "sandbag", "type": "item",
        "traits": {"identity": {"description": "It weighs about as much as a small statue."}}}]},

    {"key": "steps", "name": "Temple Steps", "type": "room",
     "traits": {
       "identity": {"description": "The steps climb east to a door. The camp lies south."},
       "room": {"exits": {"south": {"to": "camp"}, "east": {"to": "shrine", "door": "stone-door"}}}}},

    {"key": "shrine", "name": "Shrine", "type": "room",
     "traits": {
       "identity": {"description": "Daylight falls through the broken roof. The way out is west."},
       "room": {"exits": {"west": {"to": "steps", "door": "stone-door"}}}},
     "contents": [
       {"key": "pedestal", "name": "pedestal", "type": "supporter",
        "traits": {
          "identity": {"description": "It has sunk a little under the idol, as if on a spring."},
          "supporter": {}, "fixed": {}},
        "contents": [
          {"key": "idol", "name": "jade idol", "type": "item",
           "traits": {"identity": {"description": "It is what you came for."}}}]}]},

    {"key": "stone-door", "name": "stone door", "type": "door",
     "traits": {
       "identity": {"description": "Its keyhole is ringed with bronze."},
       "door": {}, "openable": {}, "lockable": {"locked": true, "keys": ["bronze-key"]}}}
  ]
}
)";

// An IFID is a UUID in capitals.
std::string fresh_ifid() {
  WorldModel scratch = must(WorldModel::make());
  std::string ifid(must(scratch.ensure_uuid(must(scratch.create("story")))));
  for (char& c : ifid) {
    if (c >= 'a') c = static_cast<char>(c - 'a' + 'A');
  }
  return ifid;
}

}  // namespace

Result<std::string> starter_story(std::string_view title) {
  return guarded([&] {
    if (find_invalid_utf8(title) != std::string_view::npos) {
      fail(ErrorCode::invalid_value, "a title must be UTF-8");
    }
    JsonWriter quoted;
    quoted.string(title.empty() ? kStarterTitle : title);
    return fmt::format("{{\n  \"diorama\": 1,\n  \"story\": \"{}\",\n  \"title\": {},{}",
                       fresh_ifid(), quoted.text(), kStarterBody);
  });
}

Result<> write_starter_story(std::string_view path, std::string_view title) {
  return guarded([&] {
    const std::string source = must(starter_story(title));
    const std::filesystem::path native = io::native_path(path);
    // Creating it is the test of whether it is there, so nothing can slip in between.
    std::FILE* file = io::open_file(native, io::Access::create);
    if (file == nullptr && errno == EEXIST) {
      fail(ErrorCode::conflict, "{} is there already; choose another name for the new story", path);
    }
    if (file == nullptr) io::fail_io("write", path);
    (void)std::fclose(file);
    const Result<> written = write_file(path, source);
    std::error_code ignored;
    if (!written) std::filesystem::remove(native, ignored);
    must(written);
  });
}

}  // namespace diorama
