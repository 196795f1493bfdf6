#include <array>
#include <map>

#include "characters.hpp"
#include "diorama/json.hpp"
#include "levels.hpp"
#include "stock.hpp"

// Rows of characters and a legend, into things.

namespace diorama::grid {
namespace {

using Glyphs = std::vector<std::string_view>;

Glyphs glyphs_of(std::string_view row) {
  Glyphs glyphs;
  for (; !row.empty(); row.remove_prefix(glyphs.back().size())) {
    glyphs.push_back(first_character(row));
  }
  return glyphs;
}

// One entry of a legend is a thing or a list of things.
std::span<const Value> one_or_many(const Value& entry) {
  if (entry.is_null() || entry.kind() == Value::Kind::list) return entry.items();
  return {&entry, 1};
}

void check_description(const Value& thing) {
  using Kind = Value::Kind;
  using Part = std::pair<std::string_view, Kind>;
  constexpr std::array kParts{Part{"proto", Kind::string}, Part{"name", Kind::string},
                              Part{"key", Kind::string},   Part{"type", Kind::string},
                              Part{"tags", Kind::list},    Part{"traits", Kind::map},
                              Part{"contents", Kind::list}};
  if (thing.kind() != Kind::map) {
    fail(ErrorCode::invalid_value, "a thing is a prototype's name or an object");
  }
  for (const Member& part : thing.members()) {
    if (std::ranges::count(kParts, Part{part.name(), part.value.kind()}) != 0) continue;
    fail(ErrorCode::invalid_value,
         "bad \"{}\": a thing has proto, name, key and type (strings), tags and contents (lists), "
         "and traits (an object)",
         part.name());
  }
}

class LayoutExpander {
 public:
  LayoutExpander(WorldModel& world, Entity level)
      : world_(world), level_(level), layout_(must(world.get<Layout>(level))) {}

  std::vector<Entity> expand() {
    fit_grid();
    complete_legend();
    for (std::size_t y = 0; y < layout_.rows.size(); ++y) {
      Cell cell{0, static_cast<std::int64_t>(y)};
      for (const std::string_view glyph : glyphs_of(layout_.rows[y])) {
        about(glyph, cell, [&] { fill(glyph, cell); });
        ++cell.x;
      }
    }
    for (const Waiting& trait : waiting_) about(trait.glyph, trait.cell, [&] { attach(trait); });
    pair_portals();
    must(world_.detach(level_, trait_of<Layout>));
    return std::move(placed_);
  }

 private:
  /// A trait that may refer to a thing further on in the rows.
  struct Waiting {
    std::string_view glyph;
    Cell cell;
    Entity thing;
    Member trait;
  };

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    fail(ErrorCode::invalid_value, "{}: layout: {}", world_.describe(level_),
         fmt::format(format, std::forward<Args>(args)...));
  }

  template <class Body>
  void about(std::string_view glyph, Cell cell, Body&& body) const {
    const Result<> outcome = guarded(body);
    if (outcome) return;
    fail(outcome.error().code(), "{}: layout: \"{}\" at ({}, {}): {}", world_.describe(level_),
         glyph, cell.x, cell.y, outcome.error().message());
  }

  void fit_grid() {
    const std::int64_t height = std::ssize(layout_.rows);
    const std::int64_t width = height > 0 ? std::ssize(glyphs_of(layout_.rows.front())) : 0;
    if (width == 0) refuse("its first row is empty");
    require_board_size(world_, level_, width, height);
    for (const std::string& row : layout_.rows) {
      if (std::ssize(glyphs_of(row)) == width) continue;
      refuse("the row \"{}\" has {} characters, but the first has {}", row, glyphs_of(row).size(),
             width);
    }
    if (!world_.has<Grid>(level_)) must(world_.attach(level_, Grid{width, height}));
    const Board board(world_, level_);
    if (board.width != width || board.height != height) {
      refuse("its rows are {} by {}, but its grid is {} by {}", width, height, board.width,
             board.height);
    }
  }

  void complete_legend() {
    for (const auto& entry : layout_.legend) {
      if (glyphs_of(entry.first).size() == 1) continue;
      refuse("the legend's key \"{}\" must be one character", entry.first);
    }
    for (const Stock& stock : stock_things()) {
      layout_.legend.emplace(std::string(1, stock.glyph),
                             std::string(kStockPrefix).append(stock.name));
    }
    layout_.legend.emplace(" ", Value::list());
  }

  void fill(std::string_view glyph, Cell cell) {
    const auto entry = layout_.legend.find(std::string(glyph));
    if (entry == layout_.legend.end()) fail(ErrorCode::invalid_value, "it is not in the legend");
    const auto things = one_or_many(entry->second);
    bool floored = things.empty();
    for (const Value& description : things) {
      const Entity thing = put(description, glyph, cell);
      floored = floored || world_.peek(thing, &Appearance::background).as_bool();
      by_glyph_[glyph].push_back(thing);
    }
    if (floored) return;
    for (const Value& description : one_or_many(layout_.floor)) put(description, glyph, cell);
  }

  Entity put(const Value& description, std::string_view glyph, Cell cell) {
    const Entity thing = make(description, level_, glyph, cell);
    must(world_.attach(thing, Position{cell.x, cell.y}));
    return placed_.emplace_back(thing);
  }

  // A value is at most `kMaxValueDepth` deep, which bounds the recursion.
  Entity make(const Value& given, Entity parent, std::string_view glyph, Cell cell) {
    const Value description =
        given.kind() == Value::Kind::string ? Value::map().with("proto", given) : given;
    check_description(description);
    const std::string proto = full_ref(description["proto"].as_string());
    std::vector<Member> now;
    std::vector<Member> later;
    for (const Member& trait : description["traits"].members()) {
      (may_refer(trait) ? later : now).push_back(trait);
    }
    const Entity thing = must(
        world_.create({description["name"].as_string(), description["type"].as_string(),
                       description["key"].as_string(), proto, parent, Value::map(std::move(now))}));
    for (Member& trait : later) waiting_.push_back({glyph, cell, thing, std::move(trait)});
    for (const Value& tag : description["tags"].items()) must(world_.tag(thing, tag.as_string()));
    for (const Value& held : description["contents"].items()) make(held, thing, glyph, cell);
    return thing;
  }

  // `wall` is short for `grid:stock:wall`, unless a prototype has that very ref.
  [[nodiscard]] std::string full_ref(std::string_view name) const {
    const bool whole = name.empty() || name.find(':') != std::string_view::npos ||
                       world_.registry().find_prototype(name);
    return std::string(whole ? "" : kStockPrefix).append(name);
  }

  [[nodiscard]] bool may_refer(const Member& trait) const {
    const Registry& registry = world_.registry();
    const Trait key = must(registry.trait(trait.name()));
    return std::ranges::any_of(trait.value.members(), [&](const Member& field) {
      const FieldInfo* info = registry.info(registry.find_field(key, field.name()));
      return info != nullptr && info->refers;
    });
  }

  // Through JSON, whose reader knows from the schema which strings are references.
  void attach(const Waiting& waiting) {
    const std::string_view trait = waiting.trait.name();
    const Value stated =
        must(parse_traits(world_, must(to_json(world_, Value::map({waiting.trait})))));
    if (!world_.has(waiting.thing, trait)) {
      must(world_.attach(waiting.thing, trait, stated[trait]));
      return;
    }
    for (const Member& field : stated[trait].members()) {
      must(world_.set(waiting.thing, trait, field.name(), field.value));
    }
  }

  void pair_portals() {
    for (auto& [glyph, portals] : by_glyph_) {
      std::erase_if(portals, [&](Entity thing) {
        return !world_.has<Portal>(thing) || !world_.peek(thing, &Portal::pair_entity).is_null();
      });
      if (portals.size() > 2) {
        refuse("\"{}\" makes {} portals; give each pair a character of its own", glyph,
               portals.size());
      }
      if (portals.size() == 2) must(world_.set(portals[0], &Portal::pair_entity, portals[1]));
    }
  }

  WorldModel& world_;
  Entity level_;
  Layout layout_;
  std::vector<Entity> placed_;
  std::map<std::string_view, std::vector<Entity>> by_glyph_;
  std::vector<Waiting> waiting_;
};

}  // namespace

std::vector<Entity> expand_layout(WorldModel& world, Entity level) {
  return LayoutExpander(world, level).expand();
}

}  // namespace diorama::grid
