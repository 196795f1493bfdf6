#include "guide.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "fail.hpp"

namespace diorama::explorer {

Guide::Guide(Tracker& tracker, std::string_view walkthrough) : tracker_(tracker) {
  if (walkthrough.empty()) return;
  for (WalkthroughLine& line :
       read_walkthrough(walkthrough, "the walkthrough", tracker.world().limits())) {
    if (line.kind == WalkthroughLine::Kind::move) moves_.push_back(std::move(line.move));
  }
}

// A walkthrough may spell a move in many ways, so moves are matched by where they lead.
std::optional<Route> Guide::steps_for(std::size_t position) {
  const Move& move = moves_[position];
  Playground& playground = tracker_.playground();
  WorldModel& world = playground.world();
  const std::size_t length = tracker_.length();
  const Luck luck = [marks = move.luck + ' '](std::string_view chance) {
    return marks.find('!' + std::string(chance) + ' ') != std::string::npos;
  };
  playground.begin_edit();
  const Result<Turn> turn =
      guarded([&] { return playground.game().play_text(world, move.text, luck); });
  const std::uint64_t outcome = world.hash();
  playground.go_back_to(length);
  if (!accepted(turn)) {
    if (position + 1 == moves_.size() && !is_understood_)
      fail(ErrorCode::bad_request, "no move of the walkthrough is one of this story's: {}",
           turn.error().message());
    return Route();
  }
  is_understood_ |= move.text != kWaitMove && move.text != kStartMove;
  if (turn->verdict.refused()) return std::nullopt;
  std::vector<Choice> choices;
  playground.game().list(world, choices);
  // The same words first, since several moves may do nothing but pass the time.
  std::stable_partition(choices.begin(), choices.end(), [&](const Choice& each) {
    return playground.game().describe(world, each.move).text == move.text;
  });
  Route steps;
  for (auto choice = choices.begin(); choice != choices.end() && steps.empty(); ++choice) {
    const bool is_same = playground.game().describe(world, choice->move).text == move.text;
    playground.for_each_outcome(choice->move, [&](Step step) {
      const bool has_draws = move.luck.find("!=") != std::string::npos;
      const bool fits =
          is_same && has_draws ? playground.dice().text() == move.luck : world.hash() == outcome;
      if (fits && steps.empty()) steps.push_back(step);
    });
    if (is_same && steps.empty()) steps.push_back({choice->move});
  }
  return steps;
}

}  // namespace diorama::explorer
