#include <algorithm>
#include <array>

#include "diorama/grid/picture.hpp"
#include "rule_book.hpp"

namespace diorama::grid {
namespace {

constexpr double kIconSide = 0.4;
constexpr std::array kIconCorners{Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}};

int hue_of_group(std::string_view group) {
  constexpr std::uint32_t kFnvBasis = 2166136261;
  constexpr std::uint32_t kFnvPrime = 16777619;
  std::uint32_t hash = kFnvBasis;
  for (const char byte : group) hash = (hash ^ static_cast<unsigned char>(byte)) * kFnvPrime;
  return static_cast<int>(hash % 360);
}

class Arranger {
 public:
  explicit Arranger(const WorldModel& world) : world_(world) {
    if (const auto hosts = host_rules(world)) {
      groups_ = hosts->groups;
      variants_.insert(variants_.end(), hosts->variants.begin(), hosts->variants.end());
    }
  }

  /// Adds the things of one cell, which come first to last.
  void arrange(std::span<const Entity> things) {
    std::vector<Entity> backgrounds;
    std::vector<Entity> others;
    for (const Entity thing : things) {
      (world_.peek(thing, &Appearance::background).as_bool() ? backgrounds : others)
          .push_back(thing);
    }
    const auto priority = [&](Entity thing) {
      return world_.peek(thing, &Appearance::priority).as_int();
    };
    const auto is_icon = [&](Entity thing) {
      return world_.peek(thing, &Appearance::icon).as_bool();
    };
    std::ranges::stable_sort(backgrounds, std::greater{}, priority);
    for (const Entity thing : backgrounds) {
      add(thing, thing == backgrounds.front() ? Layer::background : Layer::middle);
    }
    if (others.empty()) return;
    std::ranges::stable_sort(others, std::less{}, priority);
    std::vector<Entity> middle;
    std::vector<Entity> icons;
    for (const Entity thing : std::span(others).subspan(1)) {
      (is_icon(thing) ? icons : middle).push_back(thing);
    }
    std::ranges::stable_sort(middle, std::greater{}, priority);
    for (const Entity thing : middle) add(thing, Layer::middle);
    add(others.front(), Layer::main);
    for (std::size_t i = 0; i < std::min(icons.size(), kIconCorners.size()); ++i) {
      Sprite& icon = add(icons[i], Layer::icon);
      icon.side = kIconSide;
      icon.x += static_cast<double>(kIconCorners[i].x) * (1 - kIconSide);
      icon.y += static_cast<double>(kIconCorners[i].y) * (1 - kIconSide);
    }
  }

  [[nodiscard]] std::vector<Sprite> take() && { return std::move(sprites_); }

 private:
  Sprite& add(Entity thing, Layer layer) {
    Sprite sprite{thing, cell_of(world_, thing), layer};
    sprite.name =
        world_.has<Appearance>(thing) ? world_.peek(thing, &Appearance::name).as_string() : "none";
    sprite.variant = variant_of(thing, sprite.name);
    sprite.x = static_cast<double>(sprite.cell.x);
    sprite.y = static_cast<double>(sprite.cell.y);
    sprite.group = group_of(thing);
    if (!sprite.group.empty()) sprite.hue = hue_of_group(sprite.group);
    if (world_.has<Moving>(thing)) {
      sprite.triangles = std::max<std::int64_t>(world_.peek(thing, &Moving::speed).as_int(), 0);
      sprite.heading = heading_of(world_, thing);
    }
    return sprites_.emplace_back(std::move(sprite));
  }

  // The plain picture lists no traits, so it scores 0 and wins ties.
  [[nodiscard]] std::string_view variant_of(Entity thing, std::string_view appearance) const {
    std::string_view best;
    int best_fit = 0;
    for (const Variant& variant : variants_) {
      if (variant.appearance != appearance) continue;
      int fit = 0;
      for (const std::string& trait : variant.traits) fit += world_.has(thing, trait) ? 1 : -1;
      if (fit <= best_fit) continue;
      best = variant.name;
      best_fit = fit;
    }
    return best;
  }

  [[nodiscard]] std::string group_of(Entity thing) const {
    for (const Value* id :
         {&world_.peek(thing, &Key::key_id), &world_.peek(thing, &Locked::key_id)}) {
      if (!id->is_null()) return fmt::format("key:{}", id->as_string());
    }
    if (const Entity pair = world_.peek(thing, &Portal::pair_entity).as_entity()) {
      return fmt::format("portal:{}-{}", world_.id(std::min(thing, pair)),
                         world_.id(std::max(thing, pair)));
    }
    for (const GroupRule& rule : groups_) {
      if (std::string group = must(rule(world_, thing)); !group.empty()) return group;
    }
    return {};
  }

  const WorldModel& world_;
  std::vector<GroupRule> groups_;
  std::vector<Variant> variants_{{"human", "dead", {"grid:dead"}},
                                 {"door", "locked", {"grid:locked"}},
                                 {"box", "pushable", {"grid:pushable"}},
                                 {"monster", "pathfinding", {"grid:pathfinding"}}};
  std::vector<Sprite> sprites_;
};

Value sprite_value(const Sprite& sprite) {
  const auto pair = [](Cell cell) { return Value::list({cell.x, cell.y}); };
  return Value::map({{"thing", sprite.thing},
                     {"cell", pair(sprite.cell)},
                     {"layer", to_string(sprite.layer)},
                     {"name", sprite.name},
                     {"variant", sprite.variant},
                     {"x", sprite.x},
                     {"y", sprite.y},
                     {"side", sprite.side},
                     {"group", sprite.group},
                     {"hue", sprite.hue ? Value(*sprite.hue) : Value()},
                     {"triangles", sprite.triangles},
                     {"heading", pair(sprite.heading)}});
}

}  // namespace

std::string_view to_string(Layer layer) noexcept {
  constexpr std::array<std::string_view, 4> kNames{"background", "middle", "main", "icon"};
  return layer <= Layer::icon ? kNames[static_cast<std::size_t>(layer)] : "";
}

Result<std::vector<Sprite>> draw_list(const WorldModel& world, Entity level) {
  return guarded([&] {
    const Board board(world, level);
    std::map<std::size_t, std::vector<Entity>> cells;
    for (const Entity thing : board.with<Position>()) {
      const Cell cell = cell_of(world, thing);
      if (board.within(cell)) cells[board.number(cell)].push_back(thing);
    }
    Arranger arranger(world);
    for (const auto& cell : cells) arranger.arrange(cell.second);
    return std::move(arranger).take();
  });
}

Result<Value> draw_list_value(const WorldModel& world, Entity level) {
  return guarded([&] {
    std::vector<Value> items;
    for (const Sprite& sprite : must(draw_list(world, level)))
      items.push_back(sprite_value(sprite));
    return Value::list(std::move(items));
  });
}

}  // namespace diorama::grid
