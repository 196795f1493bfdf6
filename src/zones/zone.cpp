#include <algorithm>
#include <atomic>

#include "core/expansion_budget.hpp"
#include "core/trait_union.hpp"
#include "diorama/loader.hpp"
#include "diorama/references.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "ledger.hpp"
#include "parcel.hpp"

namespace diorama {
namespace zones {
namespace {

void check_label_text(std::string_view name, std::string_view what) {
  if (name.empty() || name.find('\0') != std::string_view::npos ||
      find_invalid_utf8(name) != std::string_view::npos) {
    fail(ErrorCode::invalid_value, "{} must be UTF-8 and not empty, with no NUL", what);
  }
}

// Microseconds, which every JSON reader can hold exactly.
std::int64_t run_from_clock() noexcept {
  static std::atomic<std::int64_t> last{0};
  const std::int64_t now = std::chrono::duration_cast<std::chrono::microseconds>(
                               std::chrono::system_clock::now().time_since_epoch())
                               .count();
  std::int64_t before = last.load();
  while (!last.compare_exchange_weak(before, std::max(now, before + 1))) {
  }
  return std::max(now, before + 1);
}

std::vector<Entity> with_descendants(const WorldModel& world, Entity root) {
  std::vector<Entity> all = must(world.descendants(root));
  all.insert(all.begin(), root);
  return all;
}

template <class Hook>
void tell_packs(WorldModel& world, Entity root, Hook Pack::*hook) {
  const Registry::Ptr pinned = must(world.options()).registry;
  for (const auto& pack : pinned->packs()) {
    if (!((*pack).*hook)) continue;
    for (const Entity entity : with_descendants(world, root)) {
      if (world.exists(entity)) must(((*pack).*hook)(world, entity));
    }
  }
}

void require_addressee(const ParcelLabel& label, std::string_view zone) {
  if (label.to == zone) return;
  fail(ErrorCode::invalid_value, "the parcel is for the zone \"{}\", and this is \"{}\"", label.to,
       zone);
}

bool enter_as_delivered(WorldModel& world, const ParcelLabel& label) {
  return enter_in_ledger(world, "zone:from:" + label.from, label);
}

// Runs `body` and clears the history, since another world will rely on the result. `body` returns
// whether it changed anything, or the entity that arrived.
template <class Body>
auto irrevocably(WorldModel& world, Body&& body) {
  return guarded([&] {
    if (world.transaction_depth() != 0) {
      fail(ErrorCode::busy,
           "a parcel cannot be handled inside a transaction, since a rollback would double or lose "
           "what it holds");
    }
    const auto outcome = must(world.transact(body));
    if (outcome) must(world.clear_history());
    return outcome;
  });
}

// Copies a parcel's entities into a world, whose definitions may differ from the sender's.
class Arrival {
 public:
  Arrival(WorldModel& world, const Parcel& parcel)
      : world_(world),
        loader_(world),
        origin_(parcel.document.root()["origin"]),
        unpacked_(parcel, senders_registry(world, parcel), world.limits()),
        from_(unpacked_.world()) {}

  Entity adopt(Entity parent) {
    const Entity root = create_all(false);
    fill_all([&](Entity entity) { return counterpart(entity); });
    if (parent) must(world_.move(root, parent));
    return root;
  }

  // It is placed before it is filled, so that no field is reset as a move would have it.
  Entity put_back() {
    origin_.allow_only({"parent", "before", "links"});
    const Entity parent = world_.by_id(origin_["parent"].text());
    const Entity sibling = world_.by_id(origin_["before"].text());
    const Entity root = create_all(true);
    const bool beside = parent && world_.location(sibling) == parent;
    must(beside ? world_.move_before(root, sibling) : world_.move(root, parent));
    const Replace rehome = [&](Entity entity) {
      return made_.contains(entity) ? counterpart(entity) : world_.by_id(from_.id(entity));
    };
    fill_all(rehome);
    restore_links(world_, origin_["links"], unpacked_, made_, rehome);
    return root;
  }

 private:
  [[nodiscard]] Entity counterpart(Entity entity) const {
    const auto found = made_.find(entity);
    return found != made_.end() ? found->second : Entity{};
  }

  Entity create_all(bool keep_ids) {
    for (const Entity old : unpacked_.travellers()) must(loader_.reserve_key(from_.key(old)));
    for (const Entity old : unpacked_.travellers()) {
      const std::string_view id = from_.id(old);
      const bool keep = keep_ids && !world_.by_id(id) && !world_.by_key(id);
      const EntityDef def{.type = from_.type(old), .parent = counterpart(from_.location(old))};
      const Entity entity = must(loader_.create(def, keep ? id : ""));
      made_.emplace(old, entity);
      if (const Prototype* version = from_.prototype(old)) {
        must(loader_.set_prototype(entity, version_here(*version)));
      }
    }
    return counterpart(unpacked_.travellers().front());
  }

  std::shared_ptr<const Prototype> version_here(const Prototype& theirs) {
    std::shared_ptr<const Prototype>& ours = versions_[&theirs];
    if (ours) return ours;
    ours = world_.registry().find_prototype(theirs.ref);
    if (ours.get() != &theirs) {
      ours = must(world_.registry().version_of(formats::flattened(from_.registry(), theirs)));
    }
    return ours;
  }

  void fill_all(const Replace& rehome) {
    for (const Entity old : unpacked_.travellers()) {
      fill(old, intrinsic::trait, rehome);
      for (const Trait trait : must(from_.traits(old))) fill(old, trait, rehome);
      must(loader_.check_traits(counterpart(old)));
    }
  }

  void fill(Entity old, Trait key, const Replace& rehome) {
    const Registry& registry = world_.registry();
    const TraitInfo& theirs = *from_.registry().info(key);
    const TraitInfo* ours = trait_in_full(registry, theirs.full_name);
    if (ours == nullptr) fail(ErrorCode::unknown_trait, "there is no trait {}", theirs.full_name);
    std::vector<FieldValue> values;
    for (const Field field : formats::fields_of(theirs)) {
      const FieldInfo& info = *from_.registry().info(field);
      const Field here = formats::field_named(registry, *ours, info.schema->name);
      const Value& value = *from_.peek(old, field);
      // A default that differs here becomes the entity's own, so that it reads as it did.
      const bool reads_the_same = formats::inherits(from_, old, field) ||
                                  value == registry.info(here)->schema->default_value;
      if (from_.peek_own(old, field) == nullptr && reads_the_same) continue;
      values.push_back({here, info.refers ? replace_entities(*info.schema, value, rehome) : value});
    }
    must(loader_.put(counterpart(old), ours->key, values, Loader::Checking::as_stored));
  }

  WorldModel& world_;
  Loader loader_;
  Json origin_;
  Unpacked unpacked_;
  const WorldModel& from_;
  Counterparts made_;
  std::unordered_map<const Prototype*, std::shared_ptr<const Prototype>> versions_;
};

}  // namespace
}  // namespace zones

Result<Zone> Zone::make(std::string_view name, std::int64_t run) {
  return guarded([&] {
    zones::check_label_text(name, "a zone's name");
    if (run < 0) fail(ErrorCode::invalid_value, "a zone's run cannot be negative");
    return Zone(name, run != 0 ? run : zones::run_from_clock());
  });
}

Result<std::string> Zone::send(WorldModel& world, Entity entity, const Address& to) {
  std::string parcel;
  return guarded([&] {
    must(send(world, entity, to, [&](std::string& bytes) { parcel = std::move(bytes); }));
    return std::move(parcel);
  });
}

Result<> Zone::send(WorldModel& world, Entity entity, const Address& to,
                    const std::function<void(std::string& parcel)>& accept) {
  const Result<bool> outcome = zones::irrevocably(world, [&] {
    zones::check_label_text(to.zone, "a zone's name");
    if (!to.room.empty()) zones::check_label_text(to.room, "a room's ref");
    // The address may be borrowed from the world, which is about to change.
    ParcelLabel label{name_, std::string(to.zone), std::string(to.room), {}, run_};
    zones::tell_packs(world, entity, &Pack::depart);
    const std::vector<Entity> travellers = zones::with_descendants(world, entity);
    for (const Entity traveller : travellers) must(world.ensure_uuid(traveller));
    std::int64_t& sent = sent_[label.to];
    label.number = sent + 1;
    std::string bytes = zones::write_parcel(world, travellers, label);
    must(world.remove(entity));
    accept(bytes);
    ++sent;
    return true;
  });
  return outcome.map([](bool) {});
}

Result<Entity> Zone::receive(WorldModel& world, std::string_view parcel, Entity parent) const {
  return zones::irrevocably(world, [&] {
    const ExpansionBudget budget(parcel.size(), world.limits(), ExpansionBudget::For::saved_game);
    if (parent) must(world.check(parent));
    const zones::Parcel opened(parcel, world.limits());
    const ParcelLabel& label = opened.label;
    zones::require_addressee(label, name_);
    if (!zones::enter_as_delivered(world, label)) return Entity{};
    const Entity place = parent || label.room.empty() ? parent : world.instance_of(label.room);
    if (!place && !label.room.empty()) {
      fail(ErrorCode::not_found, "the zone \"{}\" has no instance of the room \"{}\"", name_,
           label.room);
    }
    const Entity root = zones::Arrival(world, opened).adopt(place);
    zones::tell_packs(world, root, &Pack::arrive);
    return root;
  });
}

Result<bool> Zone::refuse(WorldModel& world, std::string_view parcel) const {
  return zones::irrevocably(world, [&] {
    const zones::Parcel opened(parcel, world.limits());
    zones::require_addressee(opened.label, name_);
    return zones::enter_as_delivered(world, opened.label);
  });
}

Result<Entity> Zone::put_back(WorldModel& world, std::string_view parcel) const {
  const Result<Entity> returned = zones::irrevocably(world, [&] {
    const ExpansionBudget budget(parcel.size(), world.limits(), ExpansionBudget::For::saved_game);
    const zones::Parcel opened(parcel, world.limits());
    const ParcelLabel& label = opened.label;
    if (label.from != name_) {
      fail(ErrorCode::invalid_value, "the parcel is from the zone \"{}\", and this is \"{}\"",
           label.from, name_);
    }
    if (!zones::enter_in_ledger(world, "zone:returned:" + label.to, label)) return Entity{};
    const Entity root = zones::Arrival(world, opened).put_back();
    zones::tell_packs(world, root, &Pack::arrive);
    return root;
  });
  Loader(world).widen_ids_if_exceeded();
  return returned;
}

}  // namespace diorama
