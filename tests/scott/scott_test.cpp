#include "converter.hpp"
#include "diorama/check.hpp"
#include "diorama/walkthrough.hpp"
#include "scripts.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

std::string text_of(const std::string& file) { return must(read_file(project_file(file))); }

scott::GameFile the_well() { return scott::read_game(text_of("examples/scott/well.dat"), "well"); }

}  // namespace

// The traces were recorded from an interpreter of the format that shares no code with this one.
TEST_CASE("a converted game goes through the states of the original") {
  const std::string name = GENERATE("tests/scott/win", "tests/scott/lose");
  CHECK(scott::trace(the_well(), text_of(name + ".script")) == text_of(name + ".trace"));
}

TEST_CASE("the explorer's win becomes a script that wins") {
  const scott::GameFile game = the_well();
  WorldModel story = must(open_memory(scott::convert(game, "The Well", {})));
  const Exploration found = must(explore(story, {.max_seconds = 0, .first_win = true}));
  const std::string script = scott::script_of(story, must(write_walkthrough(found)), "win");
  CAPTURE(script);
  for (const scott::ScriptLine& line : scott::read_script(game, story, script))
    must(line.action ? play_turn(story, *line.action, line.luck) : begin_story(story, line.luck));
  CHECK(must(goal_met(story)));
}

TEST_CASE("a line that ends the game is a victory only if it is named") {
  constexpr int kJump = 13;
  const auto jump = [](const std::set<int>& wins, const char* outcome) {
    return message_of(guarded([&] {
      must(replay(must(open_memory(scott::convert(the_well(), "", wins))),
                  std::string("JUMP(you) well\nexpect ") + outcome));
    }));
  };
  CHECK(jump({}, "lost") == "ok");
  CHECK(jump({kJump}, "won") == "ok");
  CHECK_THAT(jump({kJump + 1}, "won"), Contains("no line 14 that ends it"));
}

TEST_CASE("a converted game has no unreachable room, and knows whole words and synonyms") {
  const std::string source = scott::convert(the_well(), "", {});
  for (const Finding& finding : must(check_memory(source))) CHECK(finding.code != "unreachable");
  CHECK_THAT(source, Contains(R"("phrases":["get $word","take* $word"])"));
  CHECK(message_of(replay(must(open_memory(source)),
                          "GET(you) apple\ngo(you) north\nGET(you) lantern\nexpect Lamp in you")) ==
        "ok");
}

TEST_CASE("a wait becomes an idle command where GO by itself is a direction") {
  scott::GameFile game = the_well();
  game.nouns.at(6) = "GO";
  const WorldModel story = must(open_memory(scott::convert(game, "", {})));
  CHECK(scott::script_of(story, "start !\nwait !", "w") == "(start)\nTIE ZZZZ\n");
}

TEST_CASE("a game that is cut short is refused with its line") {
  const std::string whole = text_of("examples/scott/well.dat");
  CHECK(message_of(guarded([&] {
          (void)scott::read_game(whole.substr(0, whole.find("\"GO\"")), "well");
        })) == "well:24: a Scott Adams game has a text in quotes here, but the file ends");
}

}  // namespace diorama::test
