#include "playground.hpp"

#include <algorithm>
#include <limits>

#include "digest.hpp"
#include "diorama/json.hpp"
#include "fiction/stated_rules.hpp"
#include "systems/searching.hpp"

namespace diorama::explorer {
namespace {

std::uint64_t digest_of_order(const WorldModel& world) {
  std::uint64_t digest = 0;
  for (const Entity entity : must(world.entities())) {
    const Entity next = world.next_sibling(entity);
    if (next) digest += digest_text(world.id(next), digest_text(world.id(entity)));
  }
  return digest;
}

// Queries give entities in this order.
std::uint64_t digest_of_creation(const WorldModel& world) {
  std::uint64_t digest = 0;
  for (const Entity entity : must(world.entities())) digest = digest_text(world.id(entity), digest);
  return digest;
}

std::uint64_t digest_of_field(const WorldModel& world, Field field) {
  const FieldInfo& info = *world.registry().info(field);
  std::uint64_t digest = 0;
  for (const Entity entity : must(world.query({.with = {info.trait}}))) {
    const Value& value = *world.peek(entity, field);
    if (value == info.schema->default_value) continue;
    digest += digest_text(value == Value(true) ? "" : must(to_json(world, value)),
                          digest_text(world.id(entity)));
  }
  return digest;
}

// Whether it does more with the action's word than say it.
bool keeps_word(const language::Node& node) {
  return node.op == language::Op::given_word ||
         (node.op != language::Op::say && std::ranges::any_of(node.parts, keeps_word));
}

}  // namespace

Playground::Playground(const WorldModel& world, const ExploreOptions& options)
    : world_(fork_for_play(world, options.gameplay)),
      options_(options),
      game_(make_game(world_, options.gameplay)),
      dice_(world_),
      generator_(world.random_state()),
      has_order_(options.order_matters) {
  game_->require_goal();
  const std::vector<fiction::UsableVerb> verbs = fiction::usable_verbs(world_);
  for (const language::Rule* rule : fiction::stated_rules(world_.registry())) {
    const bool has_topic = std::ranges::any_of(verbs, [&](const fiction::UsableVerb& verb) {
      return verb.has_topic &&
             (rule->verbs.empty() || std::ranges::count(rule->verbs, verb.name) > 0);
    });
    for (const auto* root : {&rule->filter, &rule->condition, &rule->then, &rule->otherwise}) {
      note_reads(*root);
      keeps_any_topic_ |= has_topic && keeps_word(*root);
    }
  }
  for (const fiction::Condition& condition : game_->goal().conditions) note_reads(condition.node);
  // A host that gives a key has said what its code reads.
  if (!options.key && (options.gameplay.won || game_->runs_code(world_))) {
    has_order_ = has_creation_order_ = true;
    unhashed_.clear();
    for (const FieldInfo& field : world_.registry().fields()) {
      if (field.schema->unhashed) unhashed_.push_back(field.key);
    }
  }
  begin_unless_by_chance();
}

void Playground::note_reads(const language::Node& root) {
  using language::Op;
  for_each_node(root, [&](const language::Node& node) {
    has_ticks_ |= node.op == Op::variable && node.text().starts_with("clock:");
    has_order_ |= node.op == Op::for_each && (node.parts[0].parts[0] || node.parts[0].parts[1]);
    has_creation_order_ |=
        node.op == Op::for_each && !node.parts[0].parts[0] && !node.parts[0].parts[1];
    if (node.op == Op::field && world_.registry().info(node.field)->schema->unhashed &&
        std::ranges::count(unhashed_, node.field) == 0) {
      unhashed_.push_back(node.field);
    }
  });
}

// Otherwise the start is the first move, so that each of its outcomes is tried.
void Playground::begin_unless_by_chance() {
  must(world_.begin());
  dice_.load(0);
  game_->begin(world_, dice_.luck());
  must(dice_.were_rolled() ? world_.rollback() : world_.commit());
}

void Playground::open(Step step) {
  route_.push_back(step);
  must(world_.begin());
  dice_.load(step.fate);
}

bool Playground::try_to_play(Step step) {
  open(step);
  if (game_->try_to_play(world_, step.move, dice_.luck())) return true;
  go_back_to(route_.size() - 1);
  return false;
}

void Playground::begin_edit() { open({.move = std::numeric_limits<MoveId>::max()}); }

void Playground::play(Step step) {
  open(step);
  game_->play(world_, step.move, dice_.luck());
  // Code with a generator of its own, seeded from the world's, has outcomes that cannot be listed.
  if (world_.random_state() != generator_) dice_.note_sampling();
}

void Playground::go_back_to(std::size_t length) {
  for (; route_.size() > length; route_.pop_back()) must(world_.rollback());
}

void Playground::go_to(std::span<const Step> route) {
  const auto shared = std::mismatch(route.begin(), route.end(), route_.begin(), route_.end()).first;
  go_back_to(static_cast<std::size_t>(shared - route.begin()));
  for (const Step step : route.subspan(route_.size())) play(step);
}

std::uint16_t Playground::ending() {
  if (!has_ended(world_)) return 0;
  const auto next =
      static_cast<std::uint16_t>(std::min<std::size_t>(endings_.size() + 1, UINT16_MAX));
  return endings_.try_emplace(must(diorama::ending(world_)).value_or(Ending()).name, next)
      .first->second;
}

std::uint64_t Playground::key() {
  std::uint64_t key = game_->key(world_);
  if (has_ticks_)
    key = chain(key, static_cast<std::uint64_t>(world_.variable(kTicksVariable).as_int()));
  for (const Field field : unhashed_) key = chain(key, digest_of_field(world_, field));
  if (has_order_) key = chain(key, digest_of_order(world_));
  if (has_creation_order_) key = chain(key, digest_of_creation(world_));
  return options_.key ? chain(key, must(options_.key(world_))) : key;
}

bool Playground::has_begun_to_read_ticks() noexcept {
  if (has_ticks_ || !tick_watch_.was_read()) return false;
  return has_ticks_ = true;
}

std::string_view Playground::blind_spot() const noexcept {
  if (dice_.have_sampled()) return "Some outcomes of chance, which has too many to try them all.";
  return keeps_any_topic_ ? "Topics that no rule names, though a rule makes use of any." : "";
}

std::vector<Move> Playground::describe(const Route& route) {
  go_back_to(0);
  std::vector<Move> moves;
  for (const Step step : route) {
    moves.push_back(game_->describe(world_, step.move));
    play(step);
    moves.back().luck = dice_.text();
  }
  return moves;
}

}  // namespace diorama::explorer
