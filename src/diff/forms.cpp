#include <algorithm>
#include <unordered_map>

#include "diorama/diff.hpp"
#include "fail.hpp"
#include "formats/story_codec.hpp"
#include "hex.hpp"

// A list of changes as a value, as JSON and in words.

namespace diorama {
namespace {

// The generator's state is text, as in a save, since a JSON number does not hold 64 bits for all.
Value shown_side(const Change& change, const Value& side) {
  if (change.kind != Change::Kind::random) return side;
  return hex(static_cast<std::uint64_t>(side.as_int()));
}

// Those that are not null.
std::vector<Member> members_of(const Change& change) {
  std::vector<Member> members{{"kind", to_string(change.kind)},
                              {"entity", change.entity},
                              {"id", change.id},
                              {"trait", change.trait},
                              {"path", change.path},
                              {"from", shown_side(change, change.from)},
                              {"to", shown_side(change, change.to)},
                              {"sibling", change.sibling}};
  std::erase_if(members, [](const Member& member) { return member.value.is_null(); });
  return members;
}

// The IDs of a world's entities, and of those that changes have taken out of it.
class KnownIds {
 public:
  KnownIds(const WorldModel& world, std::span<const Change> changes) : world_(world) {
    for (const Change& change : changes) {
      if (!world.exists(change.entity)) gone_.emplace(change.entity, change.id.as_string());
    }
  }

  /// Empty if it is not known.
  [[nodiscard]] std::string_view of(Entity entity) const {
    const auto found = gone_.find(entity);
    return found != gone_.end() ? found->second : world_.id(entity);
  }

 private:
  const WorldModel& world_;
  std::unordered_map<Entity, std::string_view> gone_;
};

class Wording {
 public:
  Wording(const WorldModel& before, const WorldModel& after, std::span<const Change> changes,
          const EntityNaming& naming)
      : before_(before),
        after_(after),
        ids_(after, changes),
        naming_(naming ? naming : EntityNaming(&WorldModel::describe)) {}

  [[nodiscard]] std::string sentence(const Change& change) const {
    using Kind = Change::Kind;
    const std::string subject = name(change.entity);
    const std::string_view trait = change.trait.as_string();
    switch (change.kind) {
      case Kind::created:
        return fmt::format("{} was created, of type {}", subject, change.to.as_string());
      case Kind::removed:
        return subject + " was removed";
      case Kind::moved:
        return subject + movement(change);
      case Kind::attached:
        return fmt::format("{} gained the trait {}", subject, trait);
      case Kind::detached:
        return fmt::format("{} lost the trait {}", subject, trait);
      case Kind::set:
        return fmt::format("{}: {}", subject, transition(field(change), change));
      case Kind::prototype:
        if (change.from != change.to) return subject + ": " + transition("its prototype", change);
        return fmt::format("{} took another version of {}", subject, change.to.as_string());
      case Kind::variable:
        return transition(fmt::format("the variable {}", change.path.as_string()), change);
      case Kind::player:
        return transition("the player", change);
      case Kind::random:
        return transition("the random generator", change);
      case Kind::lasting:
        return transition("the list of lasting variables", change);
      default:
        return "the definitions changed";
    }
  }

 private:
  [[nodiscard]] std::string name(Entity entity) const {
    if (!entity) return after_.describe(entity);
    if (after_.exists(entity)) return naming_(after_, entity);
    if (before_.exists(entity)) return naming_(before_, entity);
    return std::string(ids_.of(entity).empty() ? "a removed entity" : ids_.of(entity));
  }

  [[nodiscard]] std::string movement(const Change& change) const {
    const std::string to = name(change.to.as_entity());
    const std::string place = change.sibling ? ", before " + name(change.sibling) : "";
    if (change.from != change.to) {
      return fmt::format(" moved from {} to {}{}", name(change.from.as_entity()), to, place);
    }
    return fmt::format(" moved within {}{}", to, change.sibling ? place : ", to the end");
  }

  static std::string field(const Change& change) {
    const std::string_view trait = change.trait.as_string();
    const std::string_view path = change.path.as_string();
    if (trait == intrinsic::trait_name) return std::string(path);
    return path.empty() ? std::string(trait) : fmt::format("{}.{}", trait, path);
  }

  [[nodiscard]] std::string transition(std::string_view what, const Change& change) const {
    const Value from = shown_side(change, change.from);
    const Value to = shown_side(change, change.to);
    if (from.is_null()) return fmt::format("{} is now {}", what, words(to));
    if (to.is_null()) return fmt::format("{} is no longer {}", what, words(from));
    return fmt::format("{} changed from {} to {}", what, words(from), words(to));
  }

  [[nodiscard]] std::string words(const Value& value) const {
    if (value.as_entity()) return name(value.as_entity());
    std::string last;
    const formats::Namer namer = [&](Entity entity) -> std::string_view {
      return last = name(entity);
    };
    JsonWriter out(JsonWriter::Style::spaced);
    formats::encode(out, formats::any_value(), value, {.name = namer, .bare_references = true});
    return std::move(out).take();
  }

  const WorldModel& before_;
  const WorldModel& after_;
  KnownIds ids_;
  EntityNaming naming_;
};

}  // namespace

Result<Value> changes_to_value(std::span<const Change> changes) {
  return guarded([&] {
    std::vector<Value> maps;
    maps.reserve(changes.size());
    for (const Change& change : changes) maps.push_back(Value::map(members_of(change)));
    return Value::list(std::move(maps));
  });
}

Result<std::string> changes_to_json(const WorldModel& world, std::span<const Change> changes) {
  return guarded([&] {
    const KnownIds ids(world, changes);
    const formats::Namer namer = [&](Entity entity) {
      if (!ids.of(entity).empty()) return ids.of(entity);
      fail(ErrorCode::not_found,
           "a change names an entity that has been removed since, perhaps by an open transaction");
    };
    const formats::Encoding how{.name = namer, .bare_references = true};
    JsonWriter out;
    out.begin_array();
    for (const Change& change : changes) {
      out.begin_object();
      for (const Member& member : members_of(change)) {
        if (member.name() == "id") continue;
        formats::encode(out.key(member.name()), formats::any_value(), member.value, how);
      }
      out.end_object();
    }
    out.end_array();
    return std::move(out).take();
  });
}

Result<std::string> changes_to_text(const WorldModel& before, const WorldModel& after,
                                    std::span<const Change> changes, const EntityNaming& naming) {
  return guarded([&] {
    const Wording wording(before, after, changes, naming);
    std::string text;
    for (const Change& change : changes) {
      std::string line = wording.sentence(change);
      // A name may hold a line break or a terminal's escape.
      std::ranges::replace_if(
          line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
      text += line + '\n';
    }
    return text;
  });
}

}  // namespace diorama
