#include <algorithm>
#include <unordered_set>

#include "core/trait_union.hpp"
#include "diorama/references.hpp"
#include "parcel.hpp"

// The world goes on while a parcel is away. So a reference is not put back by writing the old
// value: what the removal took out is merged into the value of now, and a newer write wins.

namespace diorama::zones {
namespace {

class LinkMerger {
 public:
  explicit LinkMerger(const Counterparts& made) {
    for (const auto& pair : made) returned_.insert(pair.second);
  }

  [[nodiscard]] Value merged(const FieldSchema& schema, const Value& was, const Value& now) const {
    const Value left = cleared(schema, was);
    if (left == was) return now;
    if (left == now) return was;
    if (was.kind() != now.kind()) return now;
    if (was.kind() == Value::Kind::list) return merged_list(schema, was, now);
    return was.kind() == Value::Kind::map ? merged_map(schema, was, left, now) : now;
  }

 private:
  [[nodiscard]] Value cleared(const FieldSchema& schema, const Value& value) const {
    return replace_entities(schema, value, [&](Entity entity) {
      return returned_.contains(entity) ? Entity{} : entity;
    });
  }

  [[nodiscard]] Value merged_list(const FieldSchema& schema, const Value& was,
                                  const Value& now) const {
    std::vector<Value> stayed(now.items().begin(), now.items().end());
    // What comes back before each of those, and after the last.
    std::vector<std::vector<Value>> before(stayed.size() + 1);
    auto next = stayed.begin();
    for (const Value& item : was.items()) {
      const Value left = cleared(schema, Value::list({item}));
      if (left.items().empty()) {
        before[static_cast<std::size_t>(next - stayed.begin())].push_back(item);
        continue;
      }
      // Unless the list has been reordered, it is the next.
      auto kept = std::find(next, stayed.end(), left.items().front());
      if (kept == stayed.end()) kept = std::ranges::find(stayed, left.items().front());
      if (kept == stayed.end()) continue;
      *kept = item;
      next = kept + 1;
    }
    std::vector<Value> items;
    for (std::size_t i = 0; i < before.size(); ++i) {
      items.insert(items.end(), before[i].begin(), before[i].end());
      if (i < stayed.size()) items.push_back(stayed[i]);
    }
    return Value::list(std::move(items));
  }

  [[nodiscard]] Value merged_map(const FieldSchema& schema, const Value& was, const Value& left,
                                 const Value& now) const {
    // Of two entries with one key, a map keeps the later.
    std::vector<Member> entries(now.members().begin(), now.members().end());
    for (const Member& member : was.members()) {
      const Value* after_removal = left.find(member.name());
      const Value* present = now.find(member.name());
      if (present != nullptr && after_removal != nullptr) {
        const FieldSchema& part = formats::part_schema(schema, member.name());
        entries.push_back({member.key, merged(part, member.value, *present)});
      } else if (present == nullptr && went_with_removal(member.value, after_removal)) {
        entries.push_back(member);
      }
    }
    return Value::map(std::move(entries));
  }

  // A relation goes when its last target does.
  static bool went_with_removal(const Value& was, const Value* left) noexcept {
    return left == nullptr || (!was.items().empty() && left->items().empty());
  }

  std::unordered_set<Entity> returned_;
};

// A list that has since been filled to its limit, or a variable that has since been made lasting,
// is a newer write like any other.
void unless_refused(const Result<>& outcome) {
  if (!outcome && outcome.error().code() != ErrorCode::invalid_value) must(outcome);
}

}  // namespace

void restore_links(WorldModel& world, Json links, Unpacked& unpacked, const Counterparts& made,
                   const Replace& rehome) {
  const LinkMerger merger(made);
  for (const Json link : links.items()) {
    link.allow_only({"holder", "trait", "field", "variable", "was"});
    const auto merged = [&](const FieldSchema& schema, const Value& now) {
      const Value was = formats::decode(schema, link.required("was"), unpacked.resolver());
      return merger.merged(schema, replace_entities(schema, was, rehome), now);
    };
    if (link["variable"]) {
      const std::string_view name = link["variable"].string();
      unless_refused(world.set_variable(name, merged(formats::any_value(), world.variable(name))));
      continue;
    }
    const Registry& registry = world.registry();
    const Entity holder = world.by_id(link.required("holder").string());
    const TraitInfo* trait = trait_in_full(registry, link.required("trait").string());
    if (trait == nullptr) continue;
    const Field field = formats::field_named(registry, *trait, link.required("field").string());
    if (const Value* now = world.peek(holder, field)) {
      const FieldInfo& info = *registry.info(field);
      unless_refused(formats::put_field(world, holder, info, merged(*info.schema, *now)));
    }
  }
}

}  // namespace diorama::zones
