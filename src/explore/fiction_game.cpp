#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include "digest.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/rules.hpp"
#include "fail.hpp"
#include "game.hpp"
#include "pruner.hpp"

namespace diorama::explorer {
namespace {

struct Phrasing {
  std::string_view verb;
  std::string_view words;
  std::string_view preposition;
};

constexpr std::array<Phrasing, 6> kPhrasings{{{verbs::put_in, "put", "in"},
                                              {verbs::put_on, "put", "on"},
                                              {verbs::give, "give", "to"},
                                              {verbs::switch_on, "switch on", ""},
                                              {verbs::switch_off, "switch off", ""},
                                              {verbs::take_off, "take off", ""}}};

std::string in_words(const WorldModel& world, const Action& action) {
  Phrasing phrasing{{}, action.verb.as_string(), "with"};
  for (const Phrasing& special : kPhrasings) {
    if (special.verb == action.verb.as_string()) phrasing = special;
  }
  const bool travels = action.verb.as_string() == verbs::go;
  std::string words(travels && action.thing ? "roll" : phrasing.words);
  if (action.thing) words += fmt::format(" {}", world.name(action.thing));
  if (action.other) words += fmt::format(" {} {}", phrasing.preposition, world.name(action.other));
  if (!action.word.is_null()) words += fmt::format(" {}", action.word.as_string());
  const Entity room = room_of(world, action.actor);
  return travels && room ? fmt::format("{} from {}", words, world.name(room)) : words;
}

class FictionGame final : public Game {
 public:
  FictionGame(const WorldModel& world, const Gameplay& gameplay, Entity chosen)
      : Game(world, gameplay), chosen_(chosen) {
    if (chosen && chosen != world.player() && !world.has<Actor>(chosen)) {
      fail(ErrorCode::invalid_value, "{} is not an actor, so cannot move", world.describe(chosen));
    }
    if (actor(world)) return;
    fail(ErrorCode::invalid_value, "the story has no \"player\", so there is nobody to move");
  }

  void list(const WorldModel& world, std::vector<Choice>& choices) override {
    must(possible_actions(world, actor(world), actions_));
    if (pruner_) pruner_->rank(world, actions_, ranks_);
    for (std::size_t i = 0; i < actions_.size(); ++i) {
      const Rank rank = pruner_ ? ranks_[i] : kHelpful;
      if (rank != kIdle) choices.push_back({number(world, actions_[i]), rank});
    }
  }

  void play(WorldModel& world, MoveId move) override {
    const Action action = action_of(world, move);
    if (must(perform(world, action)).allowed()) return;
    fail(ErrorCode::invalid_value,
         "{} was allowed and then refused: rules must keep all their state in the world",
         must(format_action(world, action)));
  }

  void play_text(WorldModel& world, std::string_view text) override {
    const Verdict verdict = must(perform(world, must(parse_action(world, text))));
    if (verdict.allowed()) return;
    fail(ErrorCode::expectation, "{} is refused: {}, {}", text, verdict.reason(),
         world.describe(verdict.subject()));
  }

  [[nodiscard]] Move describe(const WorldModel& world, MoveId move) const override {
    const Action action = action_of(world, move);
    return {must(format_action(world, action)), in_words(world, action)};
  }

  // What an added rule or a host's predicate reads cannot be known, so nothing can be left out for
  // them.
  Assurance prune(const WorldModel& world) override {
    if (goal().empty() || has_added_rules(world)) return Assurance::none;
    PruningFacts facts(world, actor(world), goal());
    if (!facts.is_regular()) return Assurance::none;
    return pruner_.emplace(std::move(facts)).facts().assurance();
  }

  [[nodiscard]] std::vector<std::string> left_out(const WorldModel& world) const override {
    std::vector<std::string> notes{
        fmt::format("Only {} moves, and no timer or system runs.", world.describe(actor(world)))};
    if (pruner_ && pruner_->facts().idle_count() > 0) {
      notes.push_back(fmt::format("Moves with things that cannot matter to the goal: {}.",
                                  pruner_->facts().idle_names(world)));
    }
    return notes;
  }

 private:
  /// A thing that a rule makes has a new handle each time that its move is replayed, but one ID.
  struct Numbered {
    Action action;
    Value thing_id;
    Value other_id;
  };

  // A rule may change who the player is.
  [[nodiscard]] Entity actor(const WorldModel& world) const {
    return chosen_ ? chosen_ : world.player();
  }

  // Going north from two rooms is two moves, so that each can be reported as a way to lose.
  MoveId number(const WorldModel& world, const Action& action) {
    std::uint64_t digest = digest_text(action.verb.as_string());
    if (action.thing) digest = digest_text(world.id(action.thing), digest);
    if (action.other) digest = digest_text(world.id(action.other), digest);
    if (!action.word.is_null()) {
      digest = digest_text(world.id(room_of(world, action.actor)),
                           digest_text(action.word.as_string(), digest));
    }
    const auto [known, is_new] = ids_.try_emplace(digest, static_cast<MoveId>(moves_.size()));
    if (is_new) moves_.push_back({action, world.id(action.thing), world.id(action.other)});
    return known->second;
  }

  [[nodiscard]] Action action_of(const WorldModel& world, MoveId move) const {
    const Numbered& numbered = moves_[move];
    const auto renew = [&](Entity& noun, const Value& id) {
      if (noun && !world.exists(noun)) noun = world.by_id(id.as_string());
    };
    Action action = numbered.action;
    action.actor = actor(world);
    renew(action.thing, numbered.thing_id);
    renew(action.other, numbered.other_id);
    return action;
  }

  Entity chosen_;
  std::optional<Pruner> pruner_;
  std::vector<Numbered> moves_;
  std::unordered_map<std::uint64_t, MoveId> ids_;
  std::vector<Action> actions_;
  std::vector<Rank> ranks_;
};

}  // namespace

bool has_added_rules(const WorldModel& world) {
  const auto brings_rules = [](const auto& pack) {
    return std::ranges::count(pack->extensions, "fiction", &Extension::pack) > 0;
  };
  return !must(rulebooks(world)).empty() ||
         std::ranges::any_of(world.registry().packs(), brings_rules);
}

std::unique_ptr<Game> fiction_game(const WorldModel& world, const Gameplay& gameplay,
                                   Entity actor) {
  return std::make_unique<FictionGame>(world, gameplay, actor);
}

}  // namespace diorama::explorer
