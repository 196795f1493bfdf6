#include <algorithm>
#include <unordered_map>

#include "diorama/grid/authoring.hpp"
#include "diorama/loader.hpp"
#include "diorama/persist.hpp"
#include "diorama/references.hpp"
#include "levels.hpp"

namespace diorama::grid {
namespace {

// The things on the board, each before what it holds. Siblings are in creation order, so that
// "first" means the same in the export.
std::vector<Entity> in_document_order(const Board& board) {
  const auto on_board = board.with<Position>();
  std::vector<Entity> pending(on_board.rbegin(), on_board.rend());
  std::vector<Entity> ordered;
  while (!pending.empty()) {
    ordered.push_back(pending.back());
    pending.pop_back();
    std::vector<Entity> held = board.world.contents(ordered.back()).to_vector();
    std::ranges::sort(held);
    pending.insert(pending.end(), held.rbegin(), held.rend());
  }
  return ordered;
}

// Copies one level into a world of its own.
class LevelCopier {
 public:
  explicit LevelCopier(const Board& board)
      : from_(board.world),
        level_(board.level),
        things_(in_document_order(board)),
        to_(must(WorldModel::make(must(from_.options())))),
        loader_(to_) {}

  const WorldModel& copy() {
    must(to_.set_story({.title = std::string(from_.name(level_))}));
    for (const Entity thing : things_) must(loader_.reserve_key(from_.key(thing)));
    const Entity level = must(loader_.create(
        {.name = from_.name(level_), .type = from_.type(level_), .key = from_.key(level_)}));
    copies_[level_] = level;
    must(to_.attach(level, trait_of<Grid>, must(from_.get(level_, trait_of<Grid>))));
    for (const Entity thing : things_) create(thing);
    for (const Entity thing : things_) {
      copy_trait(thing, intrinsic::trait);
      for (const Trait trait : must(from_.traits(thing))) copy_trait(thing, trait);
    }
    must(to_.set_player(copy_of(from_.player())));
    return to_;
  }

 private:
  [[nodiscard]] Entity copy_of(Entity original) const {
    const auto found = copies_.find(original);
    return found != copies_.end() ? found->second : Entity{};
  }

  // The source will have only the present version of a prototype, if it still has one.
  void create(Entity thing) {
    const Prototype* version = from_.prototype(thing);
    const bool known = version != nullptr && from_.registry().find_prototype(version->ref);
    const Entity copy = must(loader_.create({.type = from_.type(thing),
                                             .proto = known ? std::string_view(version->ref) : "",
                                             .parent = copy_of(from_.location(thing))}));
    copies_[thing] = copy;
  }

  void copy_trait(Entity thing, Trait trait) {
    const Entity copy = copy_of(thing);
    const bool same_version = from_.prototype(thing) == to_.prototype(copy);
    const TraitInfo& info = *from_.registry().info(trait);
    std::vector<Field> fields = info.fields;
    if (info.extras) fields.push_back(info.extras);
    std::vector<FieldValue> values;
    for (const Field field : fields) {
      const Value* value = same_version ? from_.peek_own(thing, field) : from_.peek(thing, field);
      if (value == nullptr) continue;
      values.push_back({field, replace_entities(*from_.registry().info(field)->schema, *value,
                                                [&](Entity target) { return copy_of(target); })});
    }
    must(loader_.put(copy, trait, values, Loader::Checking::as_stored));
  }

  const WorldModel& from_;
  Entity level_;
  std::vector<Entity> things_;
  WorldModel to_;
  Loader loader_;
  std::unordered_map<Entity, Entity> copies_;
};

}  // namespace

Result<std::string> export_level(const WorldModel& world, Entity level) {
  return guarded([&] {
    const Board board(world, level);
    check_board(board);
    return must(write_source(LevelCopier(board).copy()));
  });
}

}  // namespace diorama::grid
