#include "diorama/walkthrough.hpp"

#include <algorithm>
#include <charconv>
#include <deque>

#include "diorama/loader.hpp"
#include "diorama/text.hpp"
#include "expectations.hpp"
#include "fail.hpp"
#include "walkthrough_player.hpp"

namespace diorama {
namespace explorer {
namespace {

/// Makes chances fall as a line of a walkthrough says, while it lives.
class StatedLuck {
 public:
  StatedLuck(WorldModel& world, std::string_view text) : world_(world) {
    if (text.empty()) return;
    if (!text.starts_with('!'))
      fail(ErrorCode::bad_request, "only luck, such as !storm, can follow a move");
    while (!text.empty()) {
      const std::size_t end = std::min(text.find(" !"), text.size());
      add(trim(text.substr(1, end - 1)));
      text = trim(text.substr(end));
    }
    luck = [this](std::string_view chance) { return std::erase(chances_, chance) > 0; };
    Loader(world).set_dice([this](std::int64_t low, std::int64_t high) { return draw(low, high); });
  }
  StatedLuck(const StatedLuck&) = delete;
  StatedLuck& operator=(const StatedLuck&) = delete;
  ~StatedLuck() { Loader(world_).set_dice({}); }

  Luck luck;

  void require_used() const {
    if (!chances_.empty())
      fail(ErrorCode::expectation, "this move takes no chance \"{}\"", chances_.front());
    if (!draws_.empty()) fail(ErrorCode::expectation, "this move draws fewer numbers than that");
  }

 private:
  void add(std::string_view item) {
    if (item.empty()) return;
    if (!item.starts_with('=')) return chances_.push_back(std::string(item));
    const char* end = item.data() + item.size();
    const auto [stop, problem] = std::from_chars(item.data() + 1, end, draws_.emplace_back());
    if (problem != std::errc() || stop != end)
      fail(ErrorCode::bad_request, "a number that is drawn is written like !=3");
  }

  std::optional<std::int64_t> draw(std::int64_t low, std::int64_t high) {
    if (draws_.empty()) return std::nullopt;
    const std::int64_t number = draws_.front();
    draws_.pop_front();
    if (number >= low && number <= high) return number;
    fail(ErrorCode::expectation, "this move draws from {} to {}, and so not {}", low, high, number);
  }

  WorldModel& world_;
  std::vector<std::string> chances_;
  std::deque<std::int64_t> draws_;
};

}  // namespace

void WalkthroughPlayer::follow(const WalkthroughLine& line) {
  at_line(line, [&] { follow_unplaced(line); });
}

void WalkthroughPlayer::follow_unplaced(const WalkthroughLine& line) {
  using Kind = WalkthroughLine::Kind;
  const bool is_start = line.kind == Kind::move && line.move.text == kStartMove;
  if (!std::exchange(has_begun_, true) && !is_start) {
    last_ = game_.begin(world_, {});
    if (listener_) listener_(kStartMove, last_);
  }
  if (line.kind == Kind::expectation) return expect(world_, game_, last_, line.claim);
  last_ = try_move(world_, game_, line.move);
  if (listener_) listener_(line.move.text, last_);
  const Verdict& verdict = last_.verdict;
  const std::string outcome =
      verdict.allowed()
          ? "allowed"
          : fmt::format("refused: {}{}", verdict.reason(),
                        verdict.subject() ? ", " + world_.describe(verdict.subject()) : "");
  if (line.kind == Kind::move) {
    if (verdict.refused()) fail(ErrorCode::expectation, "{} is {}", line.move.text, outcome);
    ++moves_;
  } else if (verdict.reason() != line.claim && last_.failed != line.claim) {
    fail(ErrorCode::expectation, "expected {} to be refused as {}, but it is {}", line.move.text,
         line.claim, outcome);
  }
}

Turn try_move(WorldModel& world, Game& game, const Move& move) {
  StatedLuck stated(world, move.luck);
  Turn turn = game.play_text(world, move.text, stated.luck);
  if (turn.verdict.allowed()) stated.require_used();
  return turn;
}

}  // namespace explorer

Result<std::size_t> replay(const WorldModel& world, std::string_view walkthrough,
                           std::string_view name, const Gameplay& gameplay,
                           const TurnListener& listener) {
  return guarded([&] {
    if (explorer::lacks_host_rules(world, gameplay)) {
      fail(ErrorCode::invalid_value,
           "{}: the story needs its host's rules: replay it from the host", name);
    }
    const auto lines = explorer::read_walkthrough(walkthrough, name, world.limits());
    WorldModel fork = explorer::fork_for_play(world, gameplay);
    const std::unique_ptr<explorer::Game> game = explorer::make_game(fork, gameplay);
    explorer::WalkthroughPlayer player(fork, *game, listener);
    for (const explorer::WalkthroughLine& line : lines) player.follow(line);
    return player.moves();
  });
}

}  // namespace diorama
