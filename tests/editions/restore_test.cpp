#include "diorama/json.hpp"
#include "diorama/loader.hpp"
#include "manor.hpp"

namespace diorama::test {
namespace {

std::string saved_game(const std::vector<std::string>& requests) {
  WorldModel world = manor();
  play(world, requests);
  return must(write_progress(world));
}

std::string unsealed(const std::string& saved) {
  return saved.substr(0, saved.rfind(",\"checksum\"")) + '}';
}

/// The game that fixtures/progress-1.json holds.
WorldModel fixture_game() {
  WorldModel world = manor();
  must(world.define(must(parse_schema("wet", R"({"fields": {"drips": "int"}})"))));
  must(world.define(must(parse_prototype("toad", R"({"name": "toad", "traits": {"wet": {}}})"))));
  play(world, {R"(["move","you","Study"])", R"(["move","i07","you"])", R"(["move","i09",null])",
               R"(["remove","chest"])", R"(["spawn","toad"])", R"(["move","toad","box"])",
               R"(["set","toad","wet","drips",3])", R"(["set","idol","cursed","caster","toad"])",
               R"(["detach","lamp","light"])", R"(["attach","lamp","fixed",{}])",
               R"(["set","Hall","room","exits/down",{"to":"Cellar"}])",
               R"(["set_state","turns",12])", R"(["set_state","mood",null])"});
  must(world.seed_random(7));
  must(world.set_player(must(world.find("toad"))));
  return world;
}

}  // namespace

TEST_CASE("a progress save of each format opens whole") {
  const std::string saved = must(read_file(project_file(GENERATE(
      "fixtures/progress-1.json", "fixtures/progress-2.json", "fixtures/progress-2-clues.json"))));
  const WorldModel expected = fixture_game();
  WorldModel world = manor();
  const RestoreReport report = must(restore_memory(world, saved, {.strict = true}));
  CHECK(report.edition == "1");
  CHECK(world.hash() == expected.hash());
  CHECK(containment(world) == containment(expected));
  CHECK(must(write_progress(expected)) ==
        must(read_file(project_file("fixtures/progress-2-clues.json"))));
}

TEST_CASE("restoring discards the game in hand, as one step, and handles stay good") {
  WorldModel world = manor();
  const Entity map = must(world.find("map"));
  const Entity rod = must(world.create("rod", types::item));
  const Entity wand = must(world.create("wand", types::item));
  must(world.move(wand, map));
  const std::string saved = must(write_progress(world));
  const std::uint64_t then = world.hash();

  must(world.move(wand, {}));
  play(world, {R"(["remove","chest"])", R"(["remove","rod"])", R"(["set_state","turns",4])"});
  const Entity later = must(world.create("later", types::item));
  const std::uint64_t now = world.hash();
  must(restore_memory(world, saved));
  CHECK(world.hash() == then);
  CHECK(world.location(wand) == map);
  CHECK((!world.exists(later) && !world.exists(rod)));
  CHECK(world.undo_depth() == 1);
  CHECK(world.undo_label() == "restore");
  must(world.undo());
  CHECK((world.hash() == now && world.exists(later)));
  must(world.redo());
  CHECK(world.hash() == then);

  must(restore_memory(world, saved, {.keep_order = true}));
  CHECK(must(world.find("rod")) < must(world.find("wand")));
  CHECK(must(write_progress(world)) == saved);
}

TEST_CASE("a handle does not pass to another thing that has the same ID") {
  WorldModel world = manor();
  const Entity fish = must(world.create("fish", types::item));
  must(restore_memory(world, saved_game({R"(["create","wand","item"])"})));
  CHECK(!world.exists(fish));
}

TEST_CASE("a restore that fails changes nothing, history included") {
  WorldModel first = manor();
  first.widen_ids();
  play(first, {R"(["set","idol","cursed","power",9])", R"(["remove","chest"])"});
  const std::string saved = must(write_progress(first));
  WorldModel world = manor({{R"("default": 1})", R"("default": 1, "max": 5})"}});
  play(world, {R"(["checkpoint"])", R"(["move","lamp","you"])", R"(["checkpoint"])",
               R"(["remove","box"])", R"(["undo"])"});
  const std::string before = must(write_save(world));

  CHECK_THAT(message_of(restore_memory(world, saved, {.strict = true})),
             Contains("invalid: idol (i04): cursed.power: 9 is above the maximum 5"));
  const auto give_up = [](WorldModel& merged, const RestoreReport&) -> Result<> {
    must(merged.create("junk"));
    return tl::unexpected(Error(ErrorCode::io, "no"));
  };
  CHECK(code_of(restore_memory(world, saved, {.migrate = give_up})) == "io");
  const auto leave_open = [](WorldModel& merged, const RestoreReport&) { return merged.begin(); };
  CHECK(code_of(restore_memory(world, saved, {.migrate = leave_open})) == "busy");
  CHECK(code_of(world.transact([&] { return restore_memory(world, saved); })) == "busy");

  CHECK(must(write_save(world)) == before);
  CHECK((world.undo_depth() == 1 && world.redo_depth() == 1 && world.transaction_depth() == 0));
}

TEST_CASE("a host's migration runs inside the restore, with what was dropped") {
  WorldModel world = manor({{R"("power")", R"("might")"}});
  const std::uint64_t opened = world.hash();
  const auto convert = [](WorldModel& merged, const RestoreReport& report) {
    const RestoreNote& note = report.notes.at(0);
    CHECK((note.trait == "cursed" && note.path == "power"));
    return merged.set(note.entity, "cursed", "might", note.played.as_int() * 10);
  };
  must(restore_memory(world, saved_game({R"(["set","idol","cursed","power",3])"}),
                      {.migrate = convert}));
  CHECK(must(world.get(must(world.find("idol")), "cursed", "might")).as_int() == 30);
  must(world.undo());
  CHECK(world.hash() == opened);
}

TEST_CASE("what play marked as lasting is lasting in the restored game") {
  WorldModel played = manor();
  must(played.set_lasting("mood", true));
  WorldModel world = manor();
  must(restore_memory(world, must(write_progress(played)), {.strict = true}));
  CHECK(world.hash() == played.hash());
  CHECK(world.lasting_variables().size() == 1);
}

TEST_CASE("a spawn whose prototype is gone keeps those of its traits that still fit") {
  const std::pair<std::string, std::string> cursed{R"("Pitch."},)",
                                                   R"("Pitch."}, "cursed": {"kind": "fatal"},)"};
  WorldModel played = manor({cursed});
  const std::string id(played.id(must(played.create({.proto = "manor:obj:torch"}))));
  WorldModel world = manor({{R"(, "fatal")", ""},
                            {"manor:obj:torch", "manor:obj:brand"},
                            {"manor:obj:torch", "manor:obj:brand"}});
  CHECK_THAT(kinds(must(restore_memory(world, must(write_progress(played))))), Contains("dropped"));
  CHECK(must(world.get(world.by_id(id), "identity", "description")) == "Pitch.");
  must(world.verify());
}

TEST_CASE("lasting variables outlive a restore") {
  WorldModel world = manor();
  must(world.set_lasting("mood", true));
  must(world.set_variable("mood", "mine"));
  must(restore_memory(world, saved_game({R"(["set_state","mood","saved"])"})));
  CHECK(world.variable("mood").as_string() == "mine");
}

TEST_CASE("a lasting variable that has no value yet takes the saved one") {
  const Rewrites lasting{{R"("state":)", R"("lasting": ["hints", "pet"], "state":)"}};
  WorldModel played = manor(lasting);
  must(played.set_variable("hints", 3));
  const std::string saved = must(write_progress(played));
  WorldModel world = manor(lasting);
  const auto give_up = [](WorldModel&, const RestoreReport&) -> Result<> {
    return tl::unexpected(Error(ErrorCode::io, "no"));
  };
  CHECK(code_of(restore_memory(world, saved, {.migrate = give_up})) == "io");
  CHECK(world.variable("hints").is_null());
  must(restore_memory(world, saved, {.strict = true}));
  CHECK(world.hash() == played.hash());

  played = manor();
  must(played.set_variable("pet", played.player()));
  const RestoreReport report = must(restore_memory(world, must(write_progress(played))));
  REQUIRE(kinds(report) == "invalid");
  CHECK(report.notes[0].message ==
        "state.pet: a variable that outlives undo cannot hold an entity");
  CHECK(world.variable("hints") == Value(3));
}

TEST_CASE("progress is against the story as opened, after a full save and a reload too") {
  const WorldModel played = fixture_game();
  const WorldModel reloaded = must(open_memory(must(write_save(played))));
  WorldModel later = manor({{"A lmap.", "A lamp."}});
  must(restore_memory(later, must(write_progress(reloaded)), {.strict = true}));
  must(later.set(later.by_key("lamp"), "identity", "description", "A lmap."));
  CHECK(later.hash() == played.hash());
}

TEST_CASE("definitions made in play meet the author's") {
  WorldModel world =
      manor({{R"("notes": {"open")", R"("wet": {"fields": {"drips": "bool"}}, "notes": {"open")"},
             {R"("prototypes": {)", R"("prototypes": {"toad": {"name": "frog"},)"}});
  const RestoreReport report = must(restore_memory(world, must(write_progress(fixture_game()))));
  CHECK(kinds(report) == "conflict invalid invalid");
  CHECK(world.name(world.player()) == "toad");
}

TEST_CASE("a trait that has grown since the save is no obstacle") {
  WorldModel world = fixture_game();
  const std::string saved = must(write_progress(world));
  must(world.define(must(parse_schema("wet", R"({"fields": {"drips": "int", "age": "int"}})"))));
  must(world.set(world.player(), "wet", "drips", 4));
  CHECK(kinds(must(restore_memory(world, saved))).empty());
  CHECK(must(world.get(world.player(), "wet", "drips")).as_int() == 3);
}

TEST_CASE("a field that is newly required is reported, and the world can still be exported") {
  const auto edition = [](const std::string& type) {
    return manor(
        {{R"("caster":)", R"("by": {"type": ")" + type + R"(", "required": true}, "caster":)"},
         {R"("cursed": {},)", ""}});
  };
  const std::string saved =
      saved_game({R"(["create","wand","item"])", R"(["attach","wand","cursed",{"power":2}])",
                  R"(["attach","map","cursed",{}])"});
  for (const std::string type : {"entity", "int"}) {
    WorldModel world = edition(type);
    const RestoreReport report = must(restore_memory(world, saved));
    CHECK(kinds(report) == "invalid invalid");
    CHECK(report.notes.at(0).path == "by");
    CHECK(must(open_memory(must(write_source(world)))).hash() == world.hash());
    // From here on it is this edition's own game.
    WorldModel again = edition(type);
    CHECK(kinds(must(restore_memory(again, must(write_progress(world))))).empty());
    CHECK(again.hash() == world.hash());
  }
}

TEST_CASE("only a whole progress save of the same story is restored") {
  const std::string saved = saved_game({R"(["move","map","box"])", R"(["create","wand","item"])"});
  const std::string open = unsealed(saved);
  const std::vector<std::pair<std::string, std::string>> refusals{
      {must(write_progress(manor({{R"("manor",)", R"("tower",)"}}))), R"(game of "tower")"},
      {must(write_save(manor())), "a whole world, not a progress save"},
      {"[]", "not a progress save"},
      {saved.substr(0, saved.size() / 2), ":"},
      {rewritten(saved, {{"wand", "want"}}), "damaged"},
      {rewritten(saved, {{"progress\":2", "progress\":3"}}), "progress format 3, from a newer"},
      {rewritten(open, {{"\"placed\":[", "\"placed\":[[0,0],"}}), "inside itself"},
      {rewritten(open, {{"\"placed\":[", "\"placed\":[[0,99],"}}), "a number below"},
      {rewritten(open, {{"\"placed\"", R"("elsewhere":[[0,"ab"]],"placed")"}}), "3 letters"},
      {rewritten(open, {{"\"placed\"", R"("outlines":[[0,"abc"]],"placed")"}}), "a number below"},
      {rewritten(open, {{"\"placed\"", R"("state":{"a":{"both":{}}},"placed")"}}), "is a map"},
      {rewritten(open, {{R"("clues":")", R"("clues":"a )"}}), "2 letters"},
      {rewritten(open, {{R"("clues":")", R"("clues":"aabbccdd )"}}), "at most 3 clues"},
      {rewritten(open, {{R"("clues":")", R"("clues":". . . . . . . . . . . . . . )"}}),
       "each of the cast"},
      {rewritten(open, {{"\"placed\"", R"("oddities":[99],"placed")"}}), "a number below"},
      {rewritten(open, {{"\"i0a\"", "\"I\""}}), "not an ID"},
  };
  WorldModel world = manor();
  for (const auto& [bytes, problem] : refusals) {
    const auto outcome = restore_memory(world, bytes);
    CHECK(code_of(outcome) == "bad_save");
    CHECK_THAT(message_of(outcome), Contains(problem));
  }
  CHECK(code_of(restore_memory(world, open)) == "ok");
}

TEST_CASE("a progress save says what it is to those that open worlds") {
  const std::string saved = saved_game({});
  CHECK_THAT(message_of(open_memory(saved)), Contains("this is a progress save"));
  const FileInfo info = must(read_info(saved));
  CHECK((to_string(info.format) == "progress" && info.version == 2 && info.story.id == "manor"));
}

TEST_CASE("a source's renames must have their shape") {
  for (const std::string renamed :
       {"[]", R"({"key": {}})", R"({"keys": {"a": 1}})", R"({"fields": {"a": "b"}})"}) {
    const auto world = open_memory(R"({"diorama": 1, "entities": [], "renamed": )" + renamed + "}");
    CHECK_THAT(message_of(world), Contains("1:43: renamed"));
  }
}

TEST_CASE("exec saves progress and restores it") {
  const ScratchFolder folder;
  WorldModel world = manor();
  const std::string path = must(to_json(world, folder.file("game")));
  play(world, {R"(["move","lamp","you"])", R"(["save_progress",)" + path + "]"});
  CHECK(ask(world, R"(["restore",)" + path + "]") ==
        R"({"ok":{"edition":"1","new_ids":[],"notes":[],"unsure":[]}})");
  WorldModel later = manor({{R"("lamp", "name": "brass lamp")", R"("pot", "name": "pot")"}});
  CHECK_THAT(ask(later, R"(["restore",)" + path + R"(,{"strict":true}])"),
             StartsWith(R"({"error":"conflict")"));
  CHECK_THAT(ask(later, R"(["restore",)" + path + "]"), Contains("brass lamp"));
  CHECK_THAT(ask(world, R"(["restore","no such file"])"), Contains("bad_save"));
}

TEST_CASE("a counter can be lowered, but not past an entity") {
  WorldModel world = manor();
  must(world.remove(must(world.create("wand", types::item))));
  must(Loader(world).set_counter('i', 9));
  CHECK(world.id(must(world.create("rod", types::item))) == "i0a");
  CHECK(code_of(Loader(world).set_counter('i', 9)) == "conflict");
}

}  // namespace diorama::test
