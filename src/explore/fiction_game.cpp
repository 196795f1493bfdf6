#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <unordered_map>

#include "digest.hpp"
#include "diorama/fiction/map.hpp"
#include "fail.hpp"
#include "fiction/stated_rules.hpp"
#include "game.hpp"
#include "pruner.hpp"
#include "systems/searching.hpp"

namespace diorama::explorer {
namespace {

struct Phrasing {
  std::string_view verb;
  std::string_view words;
  std::string_view preposition;
};

constexpr std::array<Phrasing, 8> kPhrasings{{{verbs::look_under, "look under", ""},
                                              {verbs::look_behind, "look behind", ""},
                                              {verbs::put_in, "put", "in"},
                                              {verbs::put_on, "put", "on"},
                                              {verbs::give, "give", "to"},
                                              {verbs::switch_on, "switch on", ""},
                                              {verbs::switch_off, "switch off", ""},
                                              {verbs::take_off, "take off", ""}}};

std::string in_phrase(const WorldModel& world, const Action& action, std::string_view phrase) {
  const std::array<std::pair<std::string_view, std::string_view>, 3> slots{
      {{"$thing", world.name(action.thing)},
       {"$other", world.name(action.other)},
       {"$word", action.word.is_null() ? "anything" : action.word.as_string()}}};
  std::string words;
  while (!phrase.empty()) {
    const auto slot = std::ranges::find_if(
        slots, [&](const auto& each) { return phrase.starts_with(each.first); });
    words += slot != slots.end() ? slot->second : phrase.substr(0, 1);
    phrase.remove_prefix(slot != slots.end() ? slot->first.size() : 1);
  }
  return words;
}

std::string in_words(const WorldModel& world, const Action& action) {
  for (const fiction::UsableVerb& verb : fiction::usable_verbs(world)) {
    if (verb.name != action.verb.as_string() || verb.is_built_in) continue;
    const bool is_plain = verb.has_topic && action.word.is_null() && verb.words.empty();
    std::string phrase = verb.phrases.front();
    std::erase(phrase, '*');
    if (is_plain && phrase.ends_with(" $word") && !action.thing) phrase.resize(phrase.rfind(' '));
    return in_phrase(world, action, phrase);
  }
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
      : Game(world, gameplay),
        chosen_(chosen),
        additions_(fiction::additions_to(world)),
        is_timeless_(!additions_.change_play && !ticking::has_work(world) && !has_ended(world) &&
                     simple_goal(world, goal()) && !gameplay.won) {
    if (chosen && chosen != world.player() && !world.has<Actor>(chosen)) {
      fail(ErrorCode::invalid_value, "{} is not an actor, so cannot move", world.describe(chosen));
    }
    if (chosen || world.player()) return;
    fail(ErrorCode::invalid_value, "the story has no \"player\", so there is nobody to move");
  }

  Turn begin(WorldModel& world, const Luck& luck) override {
    return must(begin_story(world, luck));
  }

  void list(const WorldModel& world, std::vector<Choice>& choices) override {
    if (additions_.start && world.variable(kBegunVariable).is_null())
      return choices.push_back({kStart});
    if (!world.exists(actor(world))) return;
    must(possible_actions(world, actor(world), actions_));
    if (pruner_) {
      std::erase_if(actions_,
                    [&](const Action& each) { return !built_in_.contains(each.verb.as_string()); });
      pruner_->rank(world, actions_, ranks_);
    }
    for (std::size_t i = 0; i < actions_.size(); ++i) {
      const Rank rank = pruner_ ? ranks_[i] : kHelpful;
      if (rank != kIdle) choices.push_back({number(world, actions_[i]), rank});
    }
    if (!is_timeless_ && !has_ended(world)) choices.push_back({kWait});
  }

  void play(WorldModel& world, MoveId move, const Luck& luck) override {
    if (move == kStart) return (void)begin(world, luck);
    const Action action = action_of(world, move);
    // Where nothing comes of time, a turn is only its action. Play can then go on after a win.
    const Verdict verdict =
        is_timeless_ ? must(perform(world, action)) : played(world, action, luck).verdict;
    if (verdict.allowed()) return;
    fail(ErrorCode::invalid_value,
         "{} was allowed and then refused: rules must keep all their state in the world",
         must(format_action(world, action)));
  }

  bool try_to_play(WorldModel& world, MoveId move, const Luck& luck) override {
    if (move == kStart || (additions_.start && world.variable(kBegunVariable).is_null()))
      return Game::try_to_play(world, move, luck);
    const Action action = action_of(world, move);
    const Numbered& listed = moves_[move];
    const auto is_gone = [&](Entity was, Entity now) { return was && !world.exists(now); };
    if (!world.exists(action.actor) || is_gone(listed.action.thing, action.thing) ||
        is_gone(listed.action.other, action.other) ||
        (!listed.room_id.is_null() &&
         listed.room_id.as_string() != world.id(room_of(world, action.actor)))) {
      return false;
    }
    return (is_timeless_ ? must(perform(world, action)) : played(world, action, luck).verdict)
        .allowed();
  }

  [[nodiscard]] bool follows_rules() const noexcept override { return !gameplay().won; }

  [[nodiscard]] bool has_fired(const Value& rule) const noexcept override {
    return std::ranges::count(last_.events, rule, &TurnEvent::rule) > 0;
  }

  // A rule may change who the player is.
  [[nodiscard]] Entity actor(const WorldModel& world) const override {
    return chosen_ ? chosen_ : world.player();
  }

  Turn play_text(WorldModel& world, std::string_view text, const Luck& luck) override {
    if (text == kStartMove) return begin(world, luck);
    const bool waits = text == kWaitMove || text == kPassMove;
    return played(world, waits ? Action() : must(parse_action(world, text)), luck);
  }

  [[nodiscard]] Move describe(const WorldModel& world, MoveId move) const override {
    if (move == kStart) return {std::string(kStartMove), std::string(kStartMove)};
    if (move == kWait) return {std::string(kWaitMove), std::string(kWaitMove)};
    const Action action = action_of(world, move);
    return {must(format_action(world, action)), in_words(world, action)};
  }

  [[nodiscard]] std::uint64_t key(WorldModel& world) const override {
    return is_timeless_ ? world.hash() : Game::key(world);
  }

  [[nodiscard]] bool runs_code(const WorldModel& world) const override {
    return additions_.have_code || (!is_timeless_ && ticking::has_code(world));
  }

  Assurance prune(const WorldModel& world) override {
    if (!is_timeless_ || goal().conditions.empty()) return Assurance::none;
    simple_goal_ = *simple_goal(world, goal());
    PruningFacts facts(world, actor(world), simple_goal_);
    if (!facts.is_regular()) return Assurance::none;
    for (fiction::UsableVerb& verb : fiction::usable_verbs(world)) {
      if (verb.is_built_in) built_in_.insert(std::move(verb.name));
    }
    return pruner_.emplace(std::move(facts)).facts().assurance();
  }

  [[nodiscard]] std::vector<std::string> left_out(const WorldModel& world) const override {
    const Entity mover = actor(world);
    std::vector<std::string> notes{
        fmt::format("Moves by anyone but {}, unless a rule makes them.",
                    mover == world.player() ? "the player" : world.describe(mover))};
    if (pruner_ && pruner_->facts().idle_count() > 0) {
      notes.push_back(fmt::format("Moves with things that cannot matter to the goal: {}.",
                                  pruner_->facts().idle_names(world)));
    }
    return notes;
  }

 private:
  static constexpr MoveId kStart = 0;
  static constexpr MoveId kWait = 1;

  /// A thing that a rule makes has a new handle each time that its move is replayed, but one ID.
  struct Numbered {
    Action action;
    Value thing_id;
    Value other_id;
    /// Null unless it is a way out of that room.
    Value room_id;
  };

  // A search cannot go on from what play would only log.
  const Turn& played(WorldModel& world, const Action& action, const Luck& luck) {
    last_ = must(play_turn(world, action, luck));
    if (!last_.failures.empty()) throw Error(last_.failures.front().error);
    return last_;
  }

  // Going north from two rooms is two moves, so that each can be reported as a way to lose.
  MoveId number(const WorldModel& world, const Action& action) {
    std::uint64_t digest = digest_text(action.verb.as_string());
    if (action.thing) digest = digest_text(world.id(action.thing), digest);
    if (action.other) digest = digest_text(world.id(action.other), digest);
    if (!action.word.is_null()) digest = digest_text(action.word.as_string(), digest);
    const bool travels = action.verb.as_string() == verbs::go;
    const std::string_view room = travels ? world.id(room_of(world, action.actor)) : "";
    if (travels) digest = digest_text(room, digest);
    const auto [known, is_new] = ids_.try_emplace(digest, static_cast<MoveId>(moves_.size()));
    if (is_new)
      moves_.push_back({action, world.id(action.thing), world.id(action.other),
                        travels ? Value(room) : Value()});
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
  fiction::Additions additions_;
  /// Only the built-in verbs change anything, and the goal is a simple one.
  bool is_timeless_;
  Goal simple_goal_;
  std::optional<Pruner> pruner_;
  std::set<std::string, std::less<>> built_in_;
  /// The first two stand for `kStart` and `kWait`.
  std::vector<Numbered> moves_{2};
  std::unordered_map<std::uint64_t, MoveId> ids_;
  std::vector<Action> actions_;
  std::vector<Rank> ranks_;
  Turn last_;
};

}  // namespace

std::unique_ptr<Game> fiction_game(const WorldModel& world, const Gameplay& gameplay,
                                   Entity actor) {
  return std::make_unique<FictionGame>(world, gameplay, actor);
}

}  // namespace diorama::explorer
