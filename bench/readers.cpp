#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "comparison.hpp"
#include "diorama/document.hpp"
#include "diorama/loader.hpp"
#include "diorama/progress.hpp"
#include "diorama/trizbort.hpp"
#include "diorama/walkthrough.hpp"
#include "diorama/zones.hpp"

// Each reader is given files that are long in one way, at two sizes. A reader that is linear costs
// about the same for each item at both; one that is quadratic costs ten times as much.

namespace diorama::bench {
namespace {

// A file's text. What stands between backquotes is written once for each item, with commas between;
// what stands between bars, without. There `#` is the item's number and `^` the next. Elsewhere
// `#` is the number of items.
std::string expand(std::string_view shape, std::size_t count) {
  std::string text;
  const auto add = [&](std::string_view part, std::size_t number) {
    for (const char c : part) {
      text +=
          c == '#' || c == '^' ? std::to_string(number + (c == '^' ? 1 : 0)) : std::string(1, c);
    }
  };
  for (std::size_t open = 0; (open = shape.find_first_of("`|")) != std::string_view::npos;) {
    const std::size_t close = shape.find(shape[open], open + 1);
    add(shape.substr(0, open), count);
    for (std::size_t i = 0; i < count; ++i) {
      if (i > 0 && shape[open] == '`') text += ',';
      add(shape.substr(open + 1, close - open - 1), i);
    }
    shape.remove_prefix(close + 1);
  }
  add(shape, count);
  return text;
}

struct FileShape {
  const char* name;
  const char* text;
  /// The larger size has ten times as many, which must be within the fixed caps.
  std::size_t items = 2'000;
};

// The members of a source.
constexpr auto kWorldShapes = std::to_array<FileShape>({
    {"things in one room",
     R"("entities": [{"key": "top", "traits": {"room": {}}, "contents": [`{"name": "thing #"}`]}])"},
    {"namesakes",
     R"("entities": [{"key": "top", "traits": {"room": {}}, "contents": [`{"name": "coin", "attributes": {"n": #}}`]}])"},
    {"a chain",
     R"("entities": [{"key": "top", "contents": [|{"name": "box", "traits": {"container": {}}, "contents": [| |]}|]}])"},
    {"a corridor",
     R"("player": "you", "entities": [{"key": "top", "contents": [`{"name": "r#", "traits": {"room": {"exits": {"n": {"to": "r^"}}}}}`, {"name": "r#", "traits": {"room": {}}}]}, {"traits": {"room": {"exits": {"n": {"to": "r0"}}}}, "contents": [{"key": "you"}]}])"},
    {"one room's exits",
     R"("entities": [{"key": "top", "traits": {"room": {"exits": {`"way #": {"to": "top"}`}}}}])"},
    {"one name's marks", R"("entities": [{"key": "top", "name": "a|\u0301||\u0323|"}])"},
    {"one thing's tags", R"("entities": [{"key": "top", "tags": [`"t#"`]}])"},
    {"one thing's attributes", R"("entities": [{"key": "top", "attributes": {`"a#": #`}}])"},
    {"one thing's relations",
     R"("entities": [{"key": "top", "relations": {"likes": [`"k#"`], `"r#": ["top"]`}, "contents": [`{"key": "k#"}`]}])"},
    {"one thing's list of the others",
     R"("traits": {"t": {"fields": {"l": {"type": "list", "of": "entity"}}}}, "entities": [{"key": "top", "traits": {"t": {"l": [`"k#"`]}}, "contents": [`{"key": "k#"}`]}])"},
    {"one open trait's extras",
     R"("traits": {"t": {"open": true}}, "entities": [{"key": "top", "traits": {"t": {`"f#": #`}}}])"},
    {"types",
     R"("types": {`"t#": "t"`}, "entities": [{"key": "top", "contents": [`{"type": "t#"}`]}])",
     400},
    {"traits",
     R"("traits": {`"t#": {"fields": {"f": "entity"}}`}, "entities": [{"key": "top", "contents": [`{"traits": {"t#": {"f": "top"}}}`]}])",
     400},
    {"one thing's traits",
     R"("traits": {`"t#": {}`}, "entities": [{"key": "top", "traits": {`"t#": {}`}}])", 400},
    {"traits that a move concerns",
     R"("traits": {`"t#": {"fields": {"f": {"type": "int", "reset_on_move": true}}, "index": {"fields": ["f"], "within_parent": true}}`}, "entities": [{"key": "top", "contents": [`{"traits": {"t#": {"f": 1}}}`]}])",
     400},
    {"one trait's companions",
     R"("traits": {`"t#": {}`, "t": {"requires": [`"t#"`]}, "u": {"excludes": [`"t#"`]}}, "entities": [{"key": "top", "traits": {"t": {}, `"t#": {}`}, "contents": [{"traits": {"u": {}}}]}])",
     400},
    {"one prototype's traits",
     R"("traits": {`"t#": {"fields": {"f": "int"}}`}, "prototypes": {"p": {"traits": {`"t#": {"f": #}`}}}, "entities": [{"key": "top", "proto": "p"}])",
     400},
    {"one trait's fields",
     R"("traits": {"t": {"fields": {`"f#": "int"`}}}, "entities": [{"key": "top", "traits": {"t": {`"f#": #`}}}])",
     100},
    {"one record's fields",
     R"("traits": {"t": {"fields": {"r": {"type": "record", "fields": {`"f#": "int"`}}}}}, "entities": [{"key": "top", "traits": {"t": {"r": {`"f#": #`}}}}])",
     100},
    {"one record's references",
     R"("traits": {"t": {"fields": {"r": {"type": "record", "fields": {`"f#": "entity"`}}}}}, "entities": [{"key": "top", "traits": {"t": {"r": {`"f#": "k#"`}}}, "contents": [`{"key": "k#"}`]}])",
     100},
    {"one map's synonyms",
     R"("traits": {"t": {"fields": {"m": {"type": "map", "of": "int", "key_synonyms": {`"s#": "k#"`}}}}}, "entities": [{"key": "top", "traits": {"t": {"m": {`"s#": #`}}}}])",
     100},
    {"one enum's values",
     R"("traits": {"t": {"fields": {"e": {"type": "enum", "values": [`"v#"`]}}}}, "entities": [{"key": "top", "contents": [`{"traits": {"t": {"e": "v#"}}}`]}])",
     100},
    {"prototypes that extend each other",
     R"("prototypes": {`"p#": {"extends": "p^", "name": "n#"}`, "p#": {}}, "entities": [{"key": "top", "contents": [`{"proto": "p#"}`]}])"},
    {"packs",
     R"("packs": [`{"pack": "p#", "types": {"y#": "y"}, "traits": {"t#": {}}, "prototypes": {"q#": {"type": "y#", "traits": {"t#": {}}}}}`], "entities": [{"key": "top", "contents": [`{"proto": "q#"}`]}])",
     400},
    {"packs that need each other",
     R"("packs": [{"pack": "all", "dependencies": [`"p#"`]}, `{"pack": "p#", "dependencies": ["p^"], "traits": {"t#": {}}}`, {"pack": "p#"}], "entities": [{"key": "top", "contents": [`{"traits": {"t#": {}}}`]}])",
     400},
    {"a board",
     R"("packs": ["grid"], "entities": [{"key": "top", "traits": {"grid": {"width": 2, "height": #}, "layout": {"rows": [`"$."`]}}}])"},
});

// These are long outside their entities, so in no parcel.
constexpr auto kStoryShapes = std::to_array<FileShape>({
    {"variables", R"("state": {`"v#": #`}, "entities": [{"key": "top"}])"},
    {"lasting variables",
     R"("state": {`"v#": #`}, "lasting": [`"v#"`], "entities": [{"key": "top"}])", 400},
    {"formulas",
     R"x("packs": ["mud"], "prototypes": {`"x:a:a#": {"traits": {"attribute_def": {"formula": "b + #"}}}`, "x:a:b": {"traits": {"attribute_def": {"formula": "max(`#`)"}}}}, "entities": [{"key": "top", "contents": [`{}`]}])x"},
});

// A progress save has nothing of it, unless play made it.
constexpr FileShape kHeirs{
    "heirs of a long list",
    R"("prototypes": {"p": {"traits": {"identity": {"aliases": [`"a#"`]}}}, `"p#": {"extends": "p"}`}, "entities": [{"key": "top"}])"};

constexpr auto kFaultyShapes = std::to_array<FileShape>({
    {"unknown members", R"("entities": [`{"nmae": "a"}`])"},
    {"dangling references",
     R"("entities": [`{"name": "thing #", "relations": {"likes": ["nothing #"]}}`])"},
    {"ambiguous references",
     R"("entities": [`{"name": "coin", "relations": {"likes": ["coin"]}}`])"},
    {"unknown prototypes",
     R"("prototypes": {`"proto #": {}`}, "entities": [`{"proto": "porto #"}`])"},
    {"faults under a long name",
     R"("entities": [{"name": "|long |", "relations": {"likes": [`"nothing #"`]}}])"},
    {"one room's bad exits", R"("entities": [{"traits": {"room": {"exits": {`"way #": {}`}}}}])"},
    {"a loop of prototypes",
     R"("prototypes": {`"p#": {"extends": "p^"}`, "p#": {"extends": "p0"}}, "entities": [])"},
    {"undeclared variables in the goal",
     R"("state": {`"v#": #`}, "goal": [`{"variable": "w#", "equals": 1}`], "entities": [])"},
    {"bad definitions",
     R"("prototypes": {`"p#": {"traits": {"ligth": {}}}`}, "entities": [`{"proto": "p#"}`])"},
});

// The members of a Sharpee save.
constexpr auto kLegacyShapes = std::to_array<FileShape>({
    {"a chain",
     R"("entities": [`{"id": "e#", "entity": {"type": "Box #", "traits": [{"type": "container"}]}}`], "spatialIndex": {"parentToChildren": [`{"parent": "e#", "children": ["e^"]}`], "childToParent": [`["e^", "e#"]`]})"},
    {"a corridor",
     R"("entities": [`{"id": "e#", "entity": {"traits": [{"type": "room", "exits": {"north": {"destination": "e^"}}}]}}`], "spatialIndex": {})"},
    {"repairs under a long name",
     R"("entities": [{"id": "|long |", "entity": {"relationships": {"|long |": [`"e#"`]}}}], "spatialIndex": {})"},
    {"one ID", R"("entities": [`{"id": "e", "entity": {}}`], "spatialIndex": {})"},
    {"unknown traits",
     R"("entities": [`{"id": "e#", "entity": {"traits": [{"type": "t#", "f": "e0"}]}}`], "spatialIndex": {})",
     400},
    {"unknown fields",
     R"("entities": [`{"id": "e#", "entity": {"traits": [{"type": "t", "f#": "e0"}]}}`], "spatialIndex": {})"},
    {"state",
     R"("entities": [], "state": {`"v#": #`}, "scoreLedger": [`{"id": "s#", "points": 1, "description": ""}`], "spatialIndex": {})"},
});

// What a Trizbort map holds.
constexpr auto kMapShapes = std::to_array<FileShape>({
    {"a corridor",
     R"(|<room id="#" name="Maze" region="R#"/><line door="yes"><dock index="0" id="#" port="e"/><dock index="1" id="^" port="w"/></line>|)"},
    {"one room's lines",
     R"(|<room id="#" name="R#"/><line><dock index="0" id="0" port="e"/><dock index="1" id="#" port="w"/></line>|)"},
    {"lines from a long name",
     R"(<room id="0" name="|long |"/>|<room id="^"/><line><dock index="0" id="0" port="e"/><dock index="1" id="^" port="w"/></line>|)"},
    {"one room's objects", "<room id=\"1\"><objects>|coin\n|</objects></room>"},
});

/// The reading of one input.
struct Work {
  std::size_t bytes = 0;
  std::function<void()> run;
};

/// Makes the input for a number of items, and gives the work that is timed.
using Reading = std::function<Work(std::size_t count)>;

Measured nanoseconds_an_item(const Reading& reading, std::size_t count) {
  return [=] {
    const Work work = reading(count);
    if (work.bytes < count) throw Error(ErrorCode::expectation, "the input should grow");
    std::clock_t best = std::numeric_limits<std::clock_t>::max();
    for (int run = 0; run < 3 && (run == 0 || best < CLOCKS_PER_SEC / 5); ++run) {
      const std::clock_t start = std::clock();
      work.run();
      best = std::min(best, std::clock() - start);
    }
    return static_cast<double>(best) * 1e9 / CLOCKS_PER_SEC / static_cast<double>(count);
  };
}

// `prepare` turns the shape's text into the work.
template <class Prepare>
void add_growth(std::string_view reader, const FileShape& shape, Prepare prepare) {
  const Reading reading = [=](std::size_t count) { return prepare(expand(shape.text, count)); };
  compare({fmt::format("growth: {}, {}", reader, shape.name),
           nanoseconds_an_item(reading, 10 * shape.items),
           nanoseconds_an_item(reading, shape.items), 2});
}

constexpr const char* kNothing = R"("entities": [])";

std::string source_of(const std::string& members) {
  return R"({"diorama": 1, "ids": "wide", )" + members + "}";
}

Work file_opening(const std::string& bytes) {
  return {bytes.size(), [=] { must(open_memory(bytes)); }};
}

Work editing(const std::string& members) {
  return {members.size(), [source = source_of(members)] { must(Document::open_memory(source)); }};
}

WorldModel world_of(const std::string& members) { return must(open_memory(source_of(members))); }

std::string parcel_of(WorldModel world) {
  return must(must(Zone::make("a")).send(world, world.by_key("top"), {"b"}));
}

// Each run is given a fork of `world`.
std::function<void()> on_forks_of(WorldModel world, std::function<void(WorldModel&)> work) {
  return [world = std::make_shared<WorldModel>(std::move(world)), work = std::move(work)] {
    WorldModel fork = must(world->fork());
    work(fork);
  };
}

Work restoring(WorldModel edition, const WorldModel& game) {
  const std::string saved = must(write_progress(game));
  return {saved.size(), on_forks_of(std::move(edition), [=](WorldModel& world) {
            must(restore_memory(world, saved));
          })};
}

// A game that has copied all of the shape, and then marked or removed each of the originals.
WorldModel played(const std::string& members) {
  WorldModel game = world_of(members);
  const std::vector<Entity> originals = must(game.descendants(game.by_key("top")));
  must(game.clone(game.by_key("top")));
  std::vector<Entity> removed;
  for (std::size_t i = 0; i < originals.size(); i += 2) removed.push_back(originals[i]);
  must(Loader(game).remove(removed));
  for (const Entity entity : must(game.entities())) must(game.tag(entity, "seen"));
  for (const std::string_view name : must(game.variables())) must(game.set_variable(name, "new"));
  return game;
}

// A game in a story with nothing in it, where play has defined and made all of the shape.
WorldModel made_in_play(const std::string& members) {
  const WorldModel model = world_of(members);
  WorldModel game = world_of(kNothing);
  must(game.adopt(must(model.options()).registry));
  must(must(Zone::make("b")).receive(game, parcel_of(must(model.fork()))));
  for (const std::string_view name : must(model.variables())) must(game.set_variable(name, "new"));
  for (const Value& name : model.lasting_variables())
    must(game.set_lasting(name.as_string(), true));
  return game;
}

// The same story with one more thing at its start, which shifts the IDs.
std::string next_edition(std::string members) {
  constexpr std::string_view kStart = R"("entities": [)";
  return members.insert(members.find(kStart) + kStart.size(), R"({"name": "newcomer"}, )");
}

using Text = const std::string&;

void add_definition_readers(const FileShape& shape) {
  add_growth("source", shape, [](Text text) { return file_opening(source_of(text)); });
  add_growth("document", shape, editing);
  add_growth("save", shape, [](Text text) { return file_opening(must(write_save(played(text)))); });
  add_growth("progress made in play", shape,
             [](Text text) { return restoring(world_of(kNothing), made_in_play(text)); });
}

void add_story_readers(const FileShape& shape) {
  add_definition_readers(shape);
  add_growth("progress", shape, [](Text text) { return restoring(world_of(text), played(text)); });
  add_growth("progress in a new edition", shape,
             [](Text text) { return restoring(world_of(next_edition(text)), played(text)); });
}

// The receiver has the shape's prototypes, but learns the rest of its definitions from the parcel.
Work receiving(const std::string& members) {
  WorldModel sender = world_of(members);
  WorldModel receiver = world_of(kNothing);
  if (!sender.registry().prototypes().empty())
    must(receiver.adopt(must(sender.options()).registry));
  const std::string parcel = parcel_of(std::move(sender));
  return {parcel.size(), on_forks_of(std::move(receiver), [=](WorldModel& world) {
            must(must(Zone::make("b")).receive(world, parcel));
          })};
}

const Suite kReaders([] {
  for (const FileShape& shape : kWorldShapes) {
    add_story_readers(shape);
    add_growth("parcel", shape, receiving);
  }
  for (const FileShape& shape : kStoryShapes) add_story_readers(shape);
  add_definition_readers(kHeirs);
  for (const FileShape& shape : kFaultyShapes) add_growth("document", shape, editing);
  for (const FileShape& shape : kLegacyShapes) {
    add_growth("legacy", shape,
               [](const std::string& text) { return file_opening('{' + text + '}'); });
  }
  for (const FileShape& shape : kMapShapes) {
    add_growth("Trizbort", shape, [](const std::string& text) {
      const std::string xml = "<trizbort><map>" + text + "</map></trizbort>";
      return Work{xml.size(), [=] { must(import_trizbort(xml)); }};
    });
  }
  add_growth(
      "walkthrough", {"moves", "|take(you, lamp)\ndrop(you, lamp)\n|"},
      [](const std::string& text) {
        return Work{
            text.size(), [text] {
              must(replay(must(open(DIORAMA_SOURCE_DIR "/fixtures/manor.world.json")), text));
            }};
      });
});

}  // namespace
}  // namespace diorama::bench
