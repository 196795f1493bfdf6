// The seeds, which are made from the repository's own files so that they follow the formats.

#include <fmt/format.h>

#include <algorithm>

#include "diorama/json.hpp"
#include "diorama/progress.hpp"
#include "diorama/trizbort.hpp"
#include "diorama/zones.hpp"
#include "inputs.hpp"
#include "promises.hpp"
#include "random_story.hpp"

namespace diorama::fuzz {
namespace {

std::string compact(const Value& value) { return must(to_json(story(kManor), value)); }

// Each file as it is, and without the checksum that would turn every mutation away.
Seeds with_unsealed(const Seeds& sealed) {
  Seeds seeds{sealed.front()};
  for (const std::string& text : sealed) {
    seeds.push_back(text.substr(0, text.rfind(",\"checksum\"")) + "}");
  }
  return seeds;
}

// Whether this build has the optional library that an input needs.
template <class T>
bool is_supported(const Result<T>& result) {
  return result || result.error().code() != ErrorCode::unsupported;
}

}  // namespace

std::string sample(std::string_view path) {
  return must(read_file(fmt::format("{}/{}", DIORAMA_SOURCE_DIR, path)));
}

WorldModel story(std::size_t number) {
  static const std::vector<WorldModel> stories = [] {
    std::vector<WorldModel> opened;
    for (const char* path : kStories) {
      opened.push_back(must(open_memory(sample(path), {.limits = kTightLimits})));
    }
    return opened;
  }();
  return must(stories[number % stories.size()].fork());
}

Seeds source_seeds() {
  Seeds seeds;
  for (const char* path : kStories) seeds.push_back(sample(path));
  for (const char* path : {"examples/levels/rink.world.json", "examples/levels/cellar.world.json",
                           "examples/story/cloak.world.json", "tests/capi/study.world.json"}) {
    seeds.push_back(sample(path));
  }
  seeds.push_back(must(write_source(must(open_memory(sample("fixtures/save-1.json"))))));
  seeds.push_back(must(write_source(story(kVault))));
  seeds.emplace_back(
      "\xef\xbb\xbf"
      R"({"diorama": 1, /* a comment */ "packs": ["clock", {"pack": "p",
    "dependencies": ["fiction"], "types": {"gem": "g"}, "traits": {"t": {"index": {"fields": ["n"]},
    "fields": {"n": {"type": "int", "min": 0}, "l": {"type": "list", "of": "entity"}}}}}],
    "player": "a", "seed": 3, "lasting": ["v"], "state": {"v": 1.5, "w": {"$entity": "a"}},
    "goal": [{"entity": "a", "in": "R"}], "renamed": {}, "entities": [{"key": "a", "type": "gem",
    "traits": {"actor": {}, "t": {"n": 3.0, "l": ["R"]}, "timers": {"pending": {"x": {"after": 1}}}}},
    {"name": "R", "traits": {"room": {"exits": {"N": {"to": " r "}}}}, "contents": ["a"]},]})");
  return seeds;
}

Seeds save_seeds() {
  Seeds saves{sample("fixtures/save-1.json"), sample("fixtures/quarry-save-2.json")};
  for (const std::string& requests : request_seeds()) {
    saves.push_back(must(write_save(played(requests))));
  }
  return with_unsealed(saves);
}

Seeds legacy_seeds() {
  // The samples are large, so each seed has only a few of their entities.
  constexpr std::size_t kFew = 8;
  Seeds seeds;
  for (const char* name : {"g0-tide-mill", "g2-night-ferry", "g4-mixed", "g4-tide-mill"}) {
    const Value save = must(parse_json(sample(fmt::format("fixtures/sharpee/{}.json", name))));
    const std::span<const Value> all = save["entities"].items();
    for (std::size_t first = 0; first < all.size(); first += kFew) {
      const auto few = all.subspan(first, std::min(kFew, all.size() - first));
      seeds.push_back(
          compact(save.with("entities", Value::list(std::vector(few.begin(), few.end())))));
    }
  }
  const std::string packed = sample("fixtures/sharpee/engine.json");
  if (is_supported(open_memory(packed))) seeds.push_back(packed);
  return seeds;
}

Seeds progress_seeds() {
  Seeds saves{sample("fixtures/progress-1.json")};
  for (const std::string& requests : request_seeds()) {
    if (requests.starts_with('0')) saves.push_back(must(write_progress(played(requests))));
  }
  return with_unsealed(saves);
}

Seeds parcel_seeds() {
  Seeds parcels{sample("fixtures/parcel-1.json")};
  Zone north = must(Zone::make("north", 1));
  for (const char* name : {"chest", "idol", "book", "oak door", "Vault", "torch-1"}) {
    WorldModel world = story(kManor);
    const Entity thing = must(world.find(name));
    must(world.set_key(thing, ""));
    parcels.push_back(must(north.send(world, thing, {"south"})));
  }
  return with_unsealed(parcels);
}

Seeds pack_seeds() {
  Seeds seeds;
  for (const std::string& text : source_seeds()) {
    const Value source = parse_json(text).value_or(Value());
    if (source["prototypes"].is_null() && source["traits"].is_null()) continue;
    Value pack = Value::map({{"diorama_pack", 1}, {"pack", "p"}, {"version", "2"}});
    for (const char* part : {"types", "traits", "prototypes"}) {
      if (!source[part].is_null()) pack = pack.with(part, source[part]);
    }
    const Value& needs = source["packs"];
    seeds.push_back(
        compact(pack.with("dependencies", needs.is_null() ? Value::list({"fiction"}) : needs)));
  }
  return seeds;
}

Seeds rule_seeds() {
  Seeds seeds{sample("fixtures/quarry.world.json")};
  for (std::uint64_t seed = 0; seed < 12; ++seed)
    seeds.push_back(test::random_story(seed, {.rooms = 3, .toys = 3, .rules = 6, .faulty = true}));
  return seeds;
}

Seeds formula_seeds() {
  return {"con * 10 + 2.5", "clamp(floor(con / 3), -1, max(1, 2, luck.base))",
          "if(con >= 7, mod(con, 2), -(round(0.5) != ceil(min(1))))"};
}

Seeds trizbort_seeds() {
  const std::string map = sample("fixtures/lighthouse.trizbort");
  return is_supported(import_trizbort(map)) ? Seeds{map} : Seeds{};
}

Seeds walkthrough_seeds() {
  return {
      "# A comment\ntake(you, lamp)\nexpect lamp in you\nexpect lamp: light.lit = false\r\n"
      "refuse take(you, idol): not_here\nexpect variable turns = 0\nput_in(you, lamp, chest)",
      "right\ndown # a comment\nwait\nexpect not won\n"};
}

Seeds request_seeds() {
  return {R"(0
["checkpoint", "one"]
["create", "toad", "actor"]
["attach", "toad", "cursed", {"caster": "you", "kind": "dire"}]
["move", "toad", "box"]
["set", "book", "ledger", "debts/bo", {"sum": 3}]
["erase", "book", "ledger", "debts/ann"]
["set", "idol", "notes", "seen", [1, {"$entity": "toad"}]]
["relate", "you", "likes", "toad"]
["set_state", "seen", {"who": {"$entity": "toad"}}]
["spawn", "manor:obj:torch", {"light": {"lit": true}}]
["clone", "Vault"]
["remove", "chest"]
["undo"]
["redo"])",
          R"(0
["open_feed", 8]
["fork", "f"]
["begin"]
["rename", "lamp", "lantern"]
["detach", "lamp", "light"]
["connect", "Hall", "down", "Cellar"]
["move", "i07", "you"]
["commit"]
["diff_fork", "f"]
["award", "a", 5, "For luck"]
["set_lasting", "mood", true]
["can", "you", "take", "lamp"]
["route", "Study", "Cellar"]
["match", "you", "the hat"]
["survey", "you"]
["get", "Hall", "room", "exits/north"]
["with", "room"])",
          R"(0
["define_rules", {"verbs": {"ask": {"topic": true}}, "rules": [{"id": "t", "timer": "t"}, {"id": "r", "after": "ask", "word": "moon", "then": [{"start_timer": "t", "after": 9}, {"say": "{1}", "with": ["lamp"]}, {"remove": "lamp"}]}]}]
["start"]
["turn", "ask(you) the moon", ["r"]]
["do", "you", "ask", "moon"]
["rules"]
["end_story", true, "luck"]
["ending"])",
          R"(1
["affect", "Ann", "poison", "orc"]
["damage", "orc", "hp", 5, "Ann"]
["tick", 3]
["stat", "Ann", "strength"]
["spawn", "keep:obj:ingot"]
["set_resource", "Bo", "gold", 7]
["damage", "orc", "blood", 500, "Cy"])",
          R"(2
["step", "agent", "right"]
["step", "agent", "pick_up"]
["things_at", "level", 1, 1]
["place_at", "agent", "level", 2, 1]
["render_text", "level"]
["export_level", "level"]
["sweep"])"};
}

}  // namespace diorama::fuzz
