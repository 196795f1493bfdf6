// A whole game in one file. Run it beside orchard.world.json.

#include <array>
#include <cstdlib>
#include <diorama/fiction.hpp>
#include <diorama/guard.hpp>
#include <diorama/open.hpp>
#include <diorama/progress.hpp>
#include <iostream>
#include <sstream>
#include <string>

using namespace diorama;

namespace {

// "go north", "take key" or "unlock gate with key", padded with empty strings.
using Words = std::array<std::string, 4>;

void look(const WorldModel& world) {
  const Entity player = world.player();
  std::cout << world.name(room_of(world, player)) << '\n';
  for (const Entity thing : must(scope(world, player))) {
    const bool carried = world.encloses(player, thing);
    std::cout << "  " << world.name(thing) << (carried ? " (carried)\n" : "\n");
  }
}

// Prints what the story's rules said in a turn, and returns whether they said anything.
bool narrate(const Turn& turn) {
  bool said = false;
  for (const TurnEvent& event : turn.events) {
    if (event.kind != TurnEvent::Kind::say) continue;
    std::cout << event.text.as_string() << '\n';
    said = true;
  }
  return said;
}

Entity find_noun(const WorldModel& world, const std::string& word) {
  if (word.empty()) return {};
  const auto things = must(resolve_noun(world, world.player(), word));
  if (things.empty()) throw Error(ErrorCode::not_found, "You see no such thing.");
  if (things.size() > 1) throw Error(ErrorCode::ambiguous, "Which one do you mean?");
  return things.front();
}

Action parse(const WorldModel& world, const Words& words) {
  if (words[0] == "go") return {.verb = words[0], .actor = world.player(), .word = words[1]};
  return {words[0], world.player(), find_noun(world, words[1]), find_noun(world, words[3])};
}

void play(WorldModel& world, const Action& action) {
  must(world.checkpoint());
  const Result<Turn> played = play_turn(world, action);
  if (!played) must(world.undo());  // Drops the checkpoint, since nothing happened.
  const Turn turn = must(played);

  const bool said = narrate(turn);
  if (!turn.verdict.allowed()) {
    if (!said) std::cout << "You can't: " << turn.verdict.reason() << ".\n";
    must(world.undo());
  } else if (turn.ending) {
    std::cout << (turn.ending->won ? "You have won!\n" : "You have lost.\n");
  } else if (action.verb == "go") {
    look(world);
  } else if (!said) {
    std::cout << "Done.\n";
  }
}

void obey(WorldModel& world, const Words& words) {
  if (words[0] == "look") {
    look(world);
  } else if (words[0] == "undo") {
    must(world.undo());
    look(world);
  } else if (words[0] == "save") {
    must(save_progress(world, "orchard.save"));
    std::cout << "Saved.\n";
  } else if (words[0] == "restore") {
    must(restore(world, "orchard.save"));
    look(world);
  } else {
    play(world, parse(world, words));
  }
}

void run() {
  WorldModel world = must(open("orchard.world.json"));
  narrate(must(begin_story(world)));
  look(world);
  for (std::string line; std::cout << "\n> " && std::getline(std::cin, line);) {
    Words words;
    std::istringstream(line) >> words[0] >> words[1] >> words[2] >> words[3];
    if (words[0].empty()) continue;
    if (words[0] == "quit") return;
    const Result<> obeyed = guarded([&] { obey(world, words); });
    if (!obeyed) std::cout << obeyed.error().message() << '\n';
  }
}

}  // namespace

int main() {
  const Result<> done = guarded(run);
  if (!done) std::cerr << done.error().message() << '\n';
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
