#include <algorithm>

#include "schema/registry_access.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

// Collects the entities of either state in the slots that differ.
class Differences {
 public:
  Differences(const State& a, const State& b) noexcept : a_(a), b_(b) {}

  void add_nodes() {
    a_.nodes.pages().for_each_unshared(b_.nodes.pages(), [&](std::uint32_t number, const auto* ours,
                                                             const auto* theirs) {
      for (std::uint32_t i = 0; i < kFanOut; ++i) {
        add_node(number * kFanOut + i, ours ? (*ours)[i] : Node{}, theirs ? (*theirs)[i] : Node{});
      }
    });
  }

  void add_columns() {
    const Columns& ours = *a_.columns;
    const Columns& theirs = *b_.columns;
    if (&ours == &theirs) return;
    add_column(ours.prototypes, theirs.prototypes);
    for_each_pair(ours.fields, theirs.fields,
                  [&](const auto& x, const auto& y) { add_column(x, y); });
    for_each_pair(ours.traits, theirs.traits, [&](const auto& x, const auto& y) { add_set(x, y); });
  }

  void add_all() {
    for (const State* state : {&a_, &b_}) {
      state->for_each_node([&](const Node& node) { entities_.push_back(node.handle); });
    }
  }

  [[nodiscard]] std::vector<Entity> sorted() && {
    std::ranges::sort(entities_);
    entities_.erase(std::unique(entities_.begin(), entities_.end()), entities_.end());
    return std::move(entities_);
  }

 private:
  template <class T, class Visit>
  static void for_each_pair(const std::vector<T>& ours, const std::vector<T>& theirs, Visit visit) {
    const T empty;
    for (std::size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
      visit(i < ours.size() ? ours[i] : empty, i < theirs.size() ? theirs[i] : empty);
    }
  }

  void add(Slot slot) {
    for (const State* state : {&a_, &b_}) {
      const Node* node = state->nodes.find(slot);
      if (node != nullptr && node->handle) entities_.push_back(node->handle);
    }
  }

  void add_node(Slot slot, const Node& ours, const Node& theirs) {
    const bool rehomed = ours.handle != theirs.handle || ours.parent != theirs.parent;
    if (rehomed || ours.first != theirs.first) add(slot);
    if (!rehomed && ours.next == theirs.next) return;
    add(ours.parent);
    add(theirs.parent);
  }

  void add_column(const Column& ours, const Column& theirs) {
    ours.cells.pages().for_each_unshared(theirs.cells.pages(),
                                         [&](std::uint32_t number, const auto* x, const auto* y) {
                                           const Cell vacant;
                                           for (std::uint32_t i = 0; i < kFanOut; ++i) {
                                             if ((x ? (*x)[i] : vacant) != (y ? (*y)[i] : vacant))
                                               add(number * kFanOut + i);
                                           }
                                         });
  }

  void add_set(const SlotSet& ours, const SlotSet& theirs) {
    ours.pages().for_each_unshared(
        theirs.pages(), [&](std::uint32_t page, const auto*, const auto*) {
          for (std::uint32_t number = page * kFanOut; number < (page + 1) * kFanOut; ++number) {
            for_each_bit(ours.word(number) ^ theirs.word(number),
                         [&](std::uint32_t i) { add(number * kFanOut + i); });
          }
        });
  }

  const State& a_;
  const State& b_;
  std::vector<Entity> entities_;
};

}  // namespace
}  // namespace core

Result<std::vector<Entity>> Loader::touched(const WorldModel& before, const WorldModel& after) {
  return guarded([&] {
    core::Differences differences(core::World::of(before).state(), core::World::of(after).state());
    if (RegistryAccess::extends(after.registry(), before.registry()) ||
        RegistryAccess::extends(before.registry(), after.registry())) {
      differences.add_nodes();
      differences.add_columns();
    } else {
      differences.add_all();
    }
    return std::move(differences).sorted();
  });
}

Result<> Loader::written(const WorldModel& world, std::vector<Written>& parts) {
  using Kind = core::Primitive::Kind;
  const core::World& inside = core::World::of(world);
  const core::State& state = inside.state();
  parts.clear();
  return guarded([&] {
    for (const core::Primitive& each : inside.journal.uncommitted()) {
      if (each.kind == Kind::existence) {
        parts.push_back({Written::Kind::place, each.value.as_entity()});
      } else if (each.kind == Kind::variable && each.subject > core::kOwnVariables.size()) {
        parts.push_back(
            {Written::Kind::variable, {}, each.subject, state.variables->names.name(each.subject)});
      } else if (each.kind == Kind::place || each.kind == Kind::trait || each.kind == Kind::field) {
        const Written::Kind kind = each.kind == Kind::place   ? Written::Kind::place
                                   : each.kind == Kind::trait ? Written::Kind::trait
                                                              : Written::Kind::field;
        const auto index = static_cast<std::uint32_t>(each.kind == Kind::place ? 0 : each.word);
        if (const Entity entity = state.handle(each.subject))
          parts.push_back({kind, entity, index});
      }
    }
  });
}

}  // namespace diorama
