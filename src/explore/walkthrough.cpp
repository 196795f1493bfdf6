#include "diorama/walkthrough.hpp"

#include "diorama/json.hpp"
#include "diorama/testing.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "game.hpp"
#include "io/encoding.hpp"
#include "json/document.hpp"

namespace diorama {
namespace explorer {
namespace {

constexpr std::size_t kNoPlace = std::string_view::npos;

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

// A comment starts a line, or stands between spaces outside any quotes.
std::string_view without_comment(std::string_view line) {
  line = trim(line);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\\')
      ++i;
    else if (line[i] == '"')
      quoted = !quoted;
    else if (line[i] == '#' && (i == 0 || (!quoted && line.substr(i - 1, 3) == " # "))) {
      return trim(line.substr(0, i));
    }
  }
  return line;
}

void require_text(std::string_view text, std::string_view name) {
  const auto bad = io::find_bad_text(text);
  if (!bad) return;
  const Position place = io::Lines().position(text, bad->offset);
  throw Error(ErrorCode::invalid_value, fmt::format("{}:{}: {}", name, place.line, bad->problem),
              place);
}

class WalkthroughPlayer {
 public:
  WalkthroughPlayer(const WorldModel& world, const Gameplay& gameplay)
      : world_(must(world.fork())), game_(make_game(world_, gameplay)) {}

  [[nodiscard]] std::size_t moves() const noexcept { return moves_; }

  void follow_text(std::string_view text, std::string_view name) {
    bool any = false;
    for (std::uint32_t number = 1; !text.empty(); ++number) {
      const std::size_t end = text.find_first_of("\r\n");
      const std::string_view line = without_comment(text.substr(0, end));
      text = end == kNoPlace ? "" : text.substr(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
      if (line.empty()) continue;
      any = true;
      at(fmt::format("{}:{}", name, number), {number, 1}, [&] { follow(line); });
    }
    if (!any) fail(ErrorCode::expectation, "{}: it has no moves and no expectations", name);
  }

  void follow_report(std::string_view text, std::string_view name) {
    const Value report = plain_json(text, name);
    if (!report["winnable"].as_bool() || report["solution"].kind() != Value::Kind::list) {
      fail(ErrorCode::expectation, "{}: it is not an exploration that found a solution", name);
    }
    for (const Value& move : report["solution"].items()) {
      at(fmt::format("{}: move {}", name, moves_ + 1), {}, [&] { play(move.as_string()); });
    }
    at(name, {}, [&] { expect_won(true); });
  }

 private:
  [[nodiscard]] Value plain_json(std::string_view text, std::string_view name = {}) const {
    return JsonDocument(text, {name, world_.limits(), ErrorCode::invalid_value}).root().value();
  }

  template <class Step>
  static void at(std::string_view place, Position position, const Step& step) {
    if (const Result<> done = guarded(step); !done) {
      throw Error(done.error().code(), fmt::format("{}: {}", place, done.error().message()),
                  position);
    }
  }

  void follow(std::string_view line) {
    if (take_prefix(line, "expect ")) return expect(line);
    if (!take_prefix(line, "refuse ")) return play(line);
    const std::size_t colon = line.rfind(": ");
    if (colon == kNoPlace) {
      fail(ErrorCode::bad_request, "a refusal is written like: refuse open(you, gate): locked");
    }
    must(testing::expect_refusal(world_, line.substr(0, colon), trim(line.substr(colon + 1))));
  }

  void play(std::string_view move) {
    game_->play_text(world_, move);
    ++moves_;
  }

  void expect(std::string_view claim) {
    if (claim == "won" || claim == "not won") return expect_won(claim == "won");
    if (const std::size_t sign = claim.find(" = "); sign != kNoPlace) {
      return expect_value(trim(claim.substr(0, sign)), plain_json(claim.substr(sign + 3)));
    }
    expect_place(claim);
  }

  void expect_won(bool wanted) {
    game_->require_goal();
    if (game_->won(world_) == wanted) return;
    if (!wanted) fail(ErrorCode::expectation, "expected the story not to be won, but it is");
    for (const Condition& condition : game_->goal()) require(condition);
    fail(ErrorCode::expectation, "expected the story to be won, but it is not");
  }

  void expect_value(std::string_view subject, const Value& value) {
    if (take_prefix(subject, "variable ")) {
      return require(
          read_condition(world_, Value::map({{"variable", subject}, {"equals", value}})));
    }
    const std::size_t colon = subject.rfind(": ");
    const std::size_t dot = subject.find('.', colon);
    if (dot == kNoPlace) malformed();
    require(
        read_condition(world_, Value::map({{"entity", subject.substr(0, colon)},
                                           {"trait", subject.substr(colon + 1, dot - colon - 1)},
                                           {"field", subject.substr(dot + 1)},
                                           {"equals", value}})));
  }

  // A name may itself have "in" in it: ship in a bottle in Study.
  void expect_place(std::string_view claim) {
    constexpr std::string_view kIn = " in ";
    Result<Condition> place = guarded([]() -> Condition { malformed(); });
    for (std::size_t in = claim.find(kIn); in != kNoPlace; in = claim.find(kIn, in + 1)) {
      place = guarded([&] {
        return read_condition(world_, Value::map({{"entity", claim.substr(0, in)},
                                                  {"in", claim.substr(in + kIn.size())}}));
      });
      if (place) break;
    }
    require(must(std::move(place)));
  }

  [[noreturn]] static void malformed() {
    fail(ErrorCode::bad_request,
         "after \"expect\" comes one of: won; not won; lamp in Study; "
         "lamp: light.lit = true; variable turns = 3");
  }

  void require(const Condition& condition) const {
    if (condition.holds(world_)) return;
    const std::string who = world_.describe(condition.entity);
    if (condition.holder) {
      const Entity place = world_.location(condition.entity);
      fail(ErrorCode::expectation, "expected {} in {}, but it is {}{}", who,
           world_.describe(condition.holder), place ? "in " : "", world_.describe(place));
    }
    fail(ErrorCode::expectation, "expected {}{} to be {}, but it is {}", condition.path,
         condition.field ? " of " + who : "", must(to_json(world_, condition.wanted)),
         must(to_json(world_, condition.actual(world_))));
  }

  WorldModel world_;
  std::unique_ptr<Game> game_;
  std::size_t moves_ = 0;
};

}  // namespace
}  // namespace explorer

Result<std::size_t> replay(const WorldModel& world, std::string_view walkthrough,
                           std::string_view name, const Gameplay& gameplay) {
  return guarded([&] {
    if (explorer::lacks_host_rules(world, gameplay)) {
      fail(ErrorCode::invalid_value,
           "{}: the story needs its host's rules: replay it from the host", name);
    }
    if (walkthrough.size() > world.limits().file_bytes) {
      fail(ErrorCode::limit, "{} passes the limit file_bytes ({})", name,
           world.limits().file_bytes);
    }
    std::string converted;
    walkthrough = io::decode(walkthrough, converted);
    explorer::require_text(walkthrough, name);
    explorer::WalkthroughPlayer player(world, gameplay);
    if (trim(walkthrough).starts_with('{') || trim(walkthrough).starts_with('/')) {
      player.follow_report(walkthrough, name);
    } else {
      player.follow_text(walkthrough, name);
    }
    return player.moves();
  });
}

}  // namespace diorama
