#include "diorama/document.hpp"

#include <algorithm>
#include <array>

#include "check/wording.hpp"
#include "definitions.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "json/difference.hpp"
#include "open/read_options.hpp"
#include "passages.hpp"
#include "paths.hpp"
#include "references.hpp"
#include "rule_folding.hpp"
#include "saved_games.hpp"

namespace diorama {

using editing::Draft;
using editing::kNowhere;
using editing::Revision;
using editing::Splice;

namespace {

// The one splice that turns `from` into `to`.
Splice difference(std::string_view from, std::string_view to) {
  const auto [head, tail] = common_ends(from, to);
  return {head, from.size() - tail, std::string(to.substr(head, to.size() - head - tail))};
}

void insert_entity(Draft& draft, std::size_t parent, std::size_t before,
                   const editing::Piece& piece) {
  const std::array<std::string, 1> list{parent != kNowhere ? "contents" : "entities"};
  if (marked_object(draft, parent)[list[0]].is_null())
    draft.set(marked_object(draft, parent), list, {"[]"});
  const Json siblings = marked_object(draft, parent)[list[0]];
  if (!siblings.is(JsonKind::array)) {
    siblings.reject(ErrorCode::invalid_value, "this must be a list before an entity can go in it");
  }
  draft.insert(siblings, before != kNowhere ? marked_object(draft, before) : Json(), piece, true);
}

std::string stated_key(Json object) {
  return std::string(object["key"].is(JsonKind::string) ? trim(object["key"].string()) : "");
}

// The errors of a source that was already wrong are worded with the new name, so they are counted.
void require_no_new_error(std::span<const Finding> before, std::span<const Finding> after) {
  const auto errors = [](std::span<const Finding> findings) {
    return std::ranges::count(findings, Severity::error, &Finding::severity);
  };
  if (errors(after) <= errors(before)) return;
  const auto fresh = std::ranges::find_if(after, [&](const Finding& finding) {
    return finding.severity == Severity::error &&
           std::ranges::count(before, finding.message, &Finding::message) == 0;
  });
  fail(ErrorCode::invalid_value, "that would leave the source wrong{}",
       fresh != after.end() ? ": " + fresh->message : "");
}

}  // namespace

struct Document::State {
  /// What leads to a neighbouring revision.
  struct Step {
    Splice bytes;
    std::vector<Node> nodes;
  };

  OpenOptions options;
  std::string name;
  std::shared_ptr<const Revision> now;
  /// Where each open transaction began.
  std::vector<std::shared_ptr<const Revision>> begun{};
  std::vector<Step> undone{};
  std::vector<Step> done{};
  std::uint32_t last_node = 0;
  bool declares_renames = false;

  [[nodiscard]] std::shared_ptr<Revision> read(std::string bytes) const {
    return std::make_shared<Revision>(std::move(bytes), name, options, now.get());
  }

  // Gives a new node to each entity that has none.
  void number(Revision& revision, std::vector<Node> nodes) {
    nodes.resize(revision.entities().size(), Node::top);
    for (Node& node : nodes) {
      if (node == Node::top) node = Node{++last_node};
    }
    revision.set_nodes(std::move(nodes));
  }

  [[nodiscard]] static Step step_between(const Revision& from, const Revision& to) {
    return {difference(from.file().bytes, to.file().bytes), to.nodes()};
  }

  void record(const Revision& before, const Revision& after) {
    done.push_back(step_between(after, before));
    undone.clear();
    forget_oldest_steps();
  }

  void adopt(const Draft& draft, std::shared_ptr<Revision> next) {
    if (next->file().bytes == now->file().bytes) return;
    std::vector<Node> nodes(next->entities().size(), Node::top);
    for (std::size_t old = 0; old < now->nodes().size(); ++old) {
      const std::size_t index = next->index_at(draft.mark(old), old);
      if (index != kNowhere) nodes[index] = now->nodes()[old];
    }
    number(*next, std::move(nodes));
    if (begun.empty()) record(*now, *next);
    now = std::move(next);
  }

  void require_transaction() const {
    if (begun.empty()) fail(ErrorCode::bad_request, "no transaction is open");
  }

  void commit() {
    require_transaction();
    const Revision& start = *begun.back();
    if (begun.size() == 1 && start.file().bytes != now->file().bytes) record(start, *now);
    begun.pop_back();
  }

  void rollback() noexcept {
    now = std::move(begun.back());
    begun.pop_back();
  }

  // Several edits as one.
  template <class Edits>
  Result<> transact(const Edits& edits) {
    return guarded([&] {
      begun.push_back(now);
      try {
        edits();
        commit();
      } catch (...) {
        rollback();
        throw;
      }
    });
  }

  // Keeps the history within a world's default cap, but for the last step.
  void forget_oldest_steps() noexcept {
    std::size_t bytes = 0;
    const auto first_lost = std::find_if(done.rbegin() + 1, done.rend(), [&](const Step& step) {
      bytes += sizeof step + step.bytes.text.size() + step.nodes.size() * sizeof(Node);
      return bytes > kDefaultHistoryLimit.bytes;
    });
    done.erase(done.begin(), first_lost.base());
  }

  void finish(Draft& draft) {
    std::shared_ptr<Revision> next = read(now->encoded(draft.text()));
    // An edit must not leave what cannot be edited further, as one that passes a limit would.
    if (!next->file().json) (void)draft.root();
    const bool is_sound = next->file().notes.problems.empty();
    if (now->file().world && !is_sound && next->clashing_keys() > now->clashing_keys()) {
      fail(ErrorCode::conflict, "that key is already another entity's");
    }
    if (mend_references(draft, *now, *next)) next = read(now->encoded(draft.text()));
    adopt(draft, std::move(next));
  }

  [[nodiscard]] Draft draft() const {
    (void)now->object(kNowhere);
    return now->draft({name, options.limits});
  }

  template <class Change>
  Result<> edit(const Change& change) {
    return guarded([&] {
      Draft edited = draft();
      change(edited);
      finish(edited);
    });
  }

  Result<> travel(std::vector<Step>& ahead, std::vector<Step>& behind, std::string_view verb) {
    return guarded([&] {
      if (!begun.empty()) fail(ErrorCode::busy, "cannot {} inside a transaction", verb);
      if (ahead.empty()) fail(ErrorCode::no_history, "there is no edit to {}", verb);
      const Splice& splice = ahead.back().bytes;
      std::string bytes = now->file().bytes;
      bytes.replace(splice.begin, splice.end - splice.begin, splice.text);
      std::shared_ptr<Revision> next = read(std::move(bytes));
      number(*next, ahead.back().nodes);
      behind.push_back(step_between(*next, *now));
      now = std::move(next);
      ahead.pop_back();
    });
  }

  [[nodiscard]] std::size_t entity_index(Node node) const {
    if (node == Node::top)
      fail(ErrorCode::not_found, "this needs an entity, and not the top of the source");
    return now->index_of(node);
  }

  [[nodiscard]] std::size_t child_index(Node parent, Node child) const {
    const std::size_t index = now->index_of(child);
    if (index != kNowhere && now->parent_of(index) != now->index_of(parent)) {
      fail(ErrorCode::invalid_value, "the entity to go before is not written in that parent");
    }
    return index;
  }

  [[nodiscard]] Node node_at(std::size_t index) const noexcept {
    return index != kNowhere ? now->nodes()[index] : Node::top;
  }
};

Document::Document(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Document::Document(Document&& other) noexcept = default;
Document& Document::operator=(Document&& other) noexcept = default;
Document::~Document() = default;

Result<Document> Document::open(std::string_view path, const OpenOptions& options) {
  return guarded(
      [&] { return must(open_memory(opening::bytes_of(path, options), options, path)); });
}

Result<Document> Document::open_memory(std::string_view bytes, const OpenOptions& options,
                                       std::string_view name) {
  return guarded([&] {
    auto state = std::make_unique<State>(State{options, std::string(name), nullptr});
    std::shared_ptr<Revision> first = state->read(std::string(bytes));
    state->number(*first, {});
    state->now = std::move(first);
    return Document(std::move(state));
  });
}

const std::string& Document::bytes() const noexcept { return state_->now->file().bytes; }

std::span<const Finding> Document::findings() const noexcept {
  return state_->now->file().findings;
}

const WorldModel* Document::world() const noexcept {
  const std::optional<WorldModel>& world = state_->now->file().world;
  return world ? &*world : nullptr;
}

Result<std::vector<Node>> Document::children(Node node) const {
  return guarded([&] {
    const Revision& now = *state_->now;
    const std::size_t index = now.index_of(node);
    std::vector<Node> nodes;
    if (now.entities().empty()) return nodes;
    for (const auto& item :
         items_of(now.object(index)[index != kNowhere ? "contents" : "entities"])) {
      if (const std::size_t child = now.index_at(item.begin); child != kNowhere)
        nodes.push_back(now.nodes()[child]);
    }
    return nodes;
  });
}

Result<Node> Document::parent(Node node) const {
  return guarded(
      [&] { return state_->node_at(state_->now->parent_of(state_->entity_index(node))); });
}

Result<Position> Document::position(Node node) const {
  return guarded([&] {
    const Revision& now = *state_->now;
    const std::size_t offset = now.object(now.index_of(node)).offset();
    const std::optional<JsonDocument>& json = now.file().json;
    return json ? json->position(offset) : Position{};
  });
}

Result<Node> Document::find(std::string_view reference) const {
  return guarded([&] {
    if (world() == nullptr)
      fail(ErrorCode::not_found, "this text is not a source, so has no entities");
    const Entity keyed = world()->by_key(reference);
    const Result<Entity> found = keyed ? keyed : world()->find_by_name(reference);
    if (!found)
      throw Error(found.error().code(), checking::without_ids(found.error().message(), world()));
    if (node(*found) == Node::top)
      fail(ErrorCode::not_found, "\"{}\" is made by a pack, and is not written in the source",
           reference);
    return node(*found);
  });
}

Entity Document::entity(Node node) const noexcept {
  const std::size_t index = state_->now->find(node);
  return index != kNowhere ? state_->now->entities()[index].entity : Entity{};
}

Node Document::node(Entity entity) const noexcept {
  return state_->node_at(state_->now->find(entity));
}

Result<std::string> Document::get(Node node, std::string_view path) const {
  return guarded([&] {
    const Revision& now = *state_->now;
    const std::size_t index = now.index_of(node);
    Json json = now.object(index);
    if (!path.empty()) json = editing::item_at(json, steps_of(path, now, index)).value;
    const std::optional<JsonDocument>& parsed = now.file().json;
    const std::string_view rest = parsed ? parsed->text().substr(json.offset()) : "";
    return std::string(rest.substr(0, editing::SourceText(rest).past_value(0)));
  });
}

Result<Node> Document::add(Node parent, std::string_view json, Node before) {
  return guarded([&] {
    Draft draft = state_->draft();
    if (world() == nullptr)
      fail(ErrorCode::bad_save, "entities cannot be added until this text is a source");
    editing::Piece piece = draft.piece(json);
    if (!piece.text.starts_with('{'))
      fail(ErrorCode::invalid_value, "an entity is written as a JSON object");
    const std::size_t mark = draft.add_mark(piece);
    insert_entity(draft, state_->now->index_of(parent), state_->child_index(parent, before), piece);
    state_->finish(draft);
    return state_->node_at(state_->now->index_at(draft.mark(mark)));
  });
}

Result<> Document::move(Node node, Node parent, Node before) {
  return state_->edit([&](Draft& draft) {
    const Revision& now = *state_->now;
    const std::size_t index = state_->entity_index(node);
    const std::size_t holder = now.index_of(parent);
    const std::size_t next = state_->child_index(parent, before);
    if (now.is_within(holder, index))
      fail(ErrorCode::cycle, "an entity cannot be moved inside itself");
    erase_placements(draft, now, index);
    const JsonItem item = draft.trail_to(index).back();
    const std::vector<JsonItem> siblings = items_of(item.container);
    const auto following = std::ranges::find(siblings, item.begin, &JsonItem::begin) + 1;
    const bool in_place =
        next != kNowhere
            ? next == index || (following != siblings.end() && following->begin == draft.mark(next))
            : following == siblings.end() && holder == now.parent_of(index);
    if (!in_place) insert_entity(draft, holder, next, draft.cut(item));
  });
}

Result<> Document::remove(Node node) {
  const auto remove_alone = [&](Node gone) {
    must(state_->edit([&](Draft& draft) {
      const std::size_t index = state_->entity_index(gone);
      make_edits(draft, folded_without(*state_->now, index));
      draft.erase(draft.trail_to(index).back());
      erase_references_within(draft, *state_->now, index);
    }));
  };
  return state_->transact([&] {
    const std::vector<Node> doors = doors_in_use(*state_->now);
    remove_alone(node);
    const std::vector<Node> kept = doors_in_use(*state_->now);
    for (const Node door : doors) {
      if (!std::ranges::binary_search(kept, door) && state_->now->find(door) != kNowhere)
        remove_alone(door);
    }
  });
}

Result<> Document::connect(Node from, std::string_view direction, Node to,
                           const PassageOptions& options) {
  return state_->transact([&] { editing::write_passage(*this, from, direction, to, options); });
}

Result<std::string> Document::reference(Node node) {
  return guarded([&] {
    editing::Spelling spelling = spelling_of(*state_->now, state_->entity_index(node));
    if (spelling.is_new_key) must(set_key(node, spelling.text));
    return std::move(spelling.text);
  });
}

Result<> Document::rename(Node node, std::string_view name) {
  return guarded([&] {
    (void)state_->entity_index(node);
    must(set(node, "name", editing::json_string(name)));
  });
}

Result<> Document::set_key(Node node, std::string_view key) {
  return guarded([&] {
    const bool has_key = static_cast<bool>(state_->now->object(state_->entity_index(node))["key"]);
    if (!key.empty()) return must(set(node, "key", editing::json_string(key)));
    if (has_key) must(erase(node, "key"));
  });
}

Result<> Document::add_keys() {
  return state_->edit([&](Draft& draft) { add_missing_keys(draft, *state_->now); });
}

Result<> Document::set(Node node, std::string_view path, std::string_view json) {
  return state_->edit([&](Draft& draft) {
    const Revision& now = *state_->now;
    const std::size_t index = now.index_of(node);
    set_at(draft, now, index, path, draft.piece(json));
    if (!state_->declares_renames || index == kNowhere) return;
    const std::string old_key = stated_key(now.object(index));
    const std::string key = stated_key(marked_object(draft, index));
    if (!old_key.empty() && !key.empty() && key != old_key)
      editing::declare_key(draft, old_key, key);
  });
}

Result<> Document::erase(Node node, std::string_view path) {
  return state_->edit([&](Draft& draft) {
    const std::size_t index = state_->now->index_of(node);
    draft.erase(editing::item_at(marked_object(draft, index), steps_of(path, *state_->now, index)));
  });
}

Result<> Document::rename_definition(std::string_view path, std::string_view name) {
  return state_->edit([&](Draft& draft) {
    const Revision& now = *state_->now;
    const std::vector<std::string> steps = steps_of(path, now, kNowhere);
    draft.apply(editing::definition_renamed(now, steps, name));
    if (state_->declares_renames) declare_definition(draft, steps, name);
    require_no_new_error(findings(), state_->read(now.encoded(draft.text()))->file().findings);
  });
}

void Document::declare_renames(bool on) noexcept { state_->declares_renames = on; }

Result<> Document::replace(std::string_view bytes) {
  return guarded([&] {
    Draft draft = state_->now->draft({state_->name, state_->options.limits});
    draft.apply({difference(draft.text(), editing::decoded(bytes))});
    state_->adopt(draft, state_->read(std::string(bytes)));
  });
}

Result<> Document::begin() {
  return guarded([&] { state_->begun.push_back(state_->now); });
}

Result<> Document::commit() {
  return guarded([&] { state_->commit(); });
}

Result<> Document::rollback() {
  return guarded([&] {
    state_->require_transaction();
    state_->rollback();
  });
}

Result<> Document::undo() { return state_->travel(state_->done, state_->undone, "undo"); }

Result<> Document::redo() { return state_->travel(state_->undone, state_->done, "redo"); }

std::size_t Document::undo_depth() const noexcept { return state_->done.size(); }

std::size_t Document::redo_depth() const noexcept { return state_->undone.size(); }

}  // namespace diorama
