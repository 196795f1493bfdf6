#include <algorithm>

#include "schema/declarations.hpp"
#include "world_core.hpp"

// A world's life, settings and history.

namespace diorama {

WorldModel::WorldModel(std::shared_ptr<core::World> world) noexcept
    : world_(std::move(world)), registry_(&world_->state().registry) {}
WorldModel::WorldModel(WorldModel&& other) noexcept = default;
WorldModel::~WorldModel() = default;

WorldModel& WorldModel::operator=(WorldModel&& other) noexcept {
  std::shared_ptr<core::World> next = std::move(other.world_);
  // A store must follow a world that goes back to a fork of itself.
  const bool is_followed = world_.use_count() > 1 && next && next->origin.lock() == world_;
  if (is_followed) next->origin.reset();
  if (is_followed && next.use_count() == 1) {
    *world_ = std::move(*next);
    return *this;
  }
  if (is_followed) world_->successor = next;
  world_ = std::move(next);
  registry_ = other.registry_;
  return *this;
}

const Value& WorldModel::null_value() noexcept {
  static constinit const Value null;
  return null;
}

Result<WorldModel> WorldModel::make(WorldOptions options) {
  return guarded([&] {
    const core::State empty(options.registry ? options.registry : must(Registry::core()));
    core::Shared<core::Settings> settings;
    settings.own() = {
        {}, options.limits, std::move(options.log), {}, std::make_shared<const core::State>(empty)};
    return WorldModel(std::make_shared<core::World>(empty, std::move(settings), options.ids));
  });
}

Result<WorldOptions> WorldModel::options() const {
  return guarded([&] {
    return WorldOptions{*registry_, world_->ids, world_->settings->limits, world_->settings->log};
  });
}

bool same_story(const Story& a, const Story& b) noexcept {
  if (a.identity().empty()) return false;
  if (a.identity() == b.identity()) return true;
  return (a.id.empty() || b.id.empty()) && a.title == b.title && !a.title.empty();
}

const Story& WorldModel::story() const noexcept { return world_->settings->story; }

Result<> WorldModel::set_story(Story story) {
  return guarded([&] {
    const core::Validation validation{.text_bytes = limits().text_bytes};
    const core::ErrorPath where{nullptr, "story"};
    core::check_text(story.id, validation, {&where, "id"});
    core::check_text(story.title, validation, {&where, "title"});
    core::check_text(story.edition, validation, {&where, "edition"});
    story.metadata =
        core::conform(core::any_schema(), story.metadata, validation, {&where, "metadata"});
    story.declarations =
        core::conform(core::any_schema(), story.declarations, validation, {&where, "declarations"});
    core::check_declarations(story.declarations);
    world_->settings.own().story = std::move(story);
  });
}

IdStyle WorldModel::id_style() const noexcept { return world_->ids; }
void WorldModel::widen_ids() noexcept { world_->ids = IdStyle::wide; }
const Limits& WorldModel::limits() const noexcept { return world_->settings->limits; }

Result<> WorldModel::set_log(LogCallback log) {
  return guarded([&] { world_->settings.own().log = std::move(log); });
}

std::shared_ptr<const void> WorldModel::rules(std::string_view name) const noexcept {
  const auto& all = world_->settings->rules;
  const auto found = std::ranges::find(all, name, &core::Settings::Rules::name);
  return found != all.end() ? found->object : nullptr;
}

Result<> WorldModel::set_rules(std::string_view name, std::shared_ptr<const void> rules) {
  return guarded([&] {
    auto& all = world_->settings.own().rules;
    auto found = std::ranges::find(all, name, &core::Settings::Rules::name);
    if (found == all.end()) found = all.insert(found, {std::string(name), nullptr});
    found->object = std::move(rules);
    if (!found->object) all.erase(found);
  });
}

Result<> WorldModel::begin() {
  return guarded([&] { world_->journal.begin(); });
}
Result<> WorldModel::commit() {
  return guarded([&] { world_->journal.commit(); });
}
Result<> WorldModel::rollback() {
  return guarded([&] { world_->journal.rollback(); });
}
std::size_t WorldModel::transaction_depth() const noexcept {
  return world_->journal.transaction_depth();
}

std::size_t& Loader::tally(const WorldModel& world) noexcept {
  return core::World::of(world).journal.tally;
}

Result<> WorldModel::checkpoint(std::string_view label) {
  return guarded([&] {
    if (!label.empty()) core::check_text(label, world_->validation(), {nullptr, "a label"});
    world_->journal.checkpoint(label);
  });
}
Result<> WorldModel::undo() {
  return guarded([&] { world_->journal.undo(); });
}
Result<> WorldModel::redo() {
  return guarded([&] { world_->journal.redo(); });
}
std::size_t WorldModel::undo_depth() const noexcept { return world_->journal.undo_depth(); }
std::size_t WorldModel::redo_depth() const noexcept { return world_->journal.redo_depth(); }
std::string_view WorldModel::undo_label(std::size_t steps) const noexcept {
  return world_->journal.undo_label(steps);
}
std::string_view WorldModel::redo_label(std::size_t steps) const noexcept {
  return world_->journal.redo_label(steps);
}
Result<> WorldModel::limit_history(HistoryLimit limit) {
  return guarded([&] { world_->journal.limit(limit); });
}
Result<> WorldModel::clear_history() {
  return guarded([&] { world_->journal.clear_history(); });
}

Result<FeedCursor> WorldModel::open_feed(std::size_t capacity) {
  return guarded([&] { return world_->journal.open_feed(capacity); });
}

Result<std::vector<Change>> WorldModel::read_feed(FeedCursor& cursor) const {
  return guarded([&] {
    const core::Feed* feed = world_->journal.feed();
    if (feed == nullptr) fail(ErrorCode::feed_lost, "this world has no change feed: open one");
    std::vector<Change> changes = feed->since(cursor);
    cursor = feed->end();
    return changes;
  });
}

void WorldModel::close_feed() noexcept { world_->journal.close_feed(); }

Result<WorldModel> WorldModel::fork() const {
  return guarded([&] {
    world_->journal.require_no_transaction("fork");
    WorldModel fork = world_->with_state(world_->state());
    fork.world_->origin = world_;
    fork.world_->origin_hash = hash();
    return fork;
  });
}

std::uint64_t WorldModel::hash() const noexcept { return core::state_hash(world_->state()); }

}  // namespace diorama
