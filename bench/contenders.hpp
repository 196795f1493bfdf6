#pragma once

#include <benchmark/benchmark.h>

#include <entt/entity/registry.hpp>
#include <unordered_map>

#include "diorama/diorama.h"
#include "diorama/open.hpp"
#include "workload.hpp"

// Worlds with one interface, so that one loop times them all.

namespace diorama::bench {

struct Mass {
  static constexpr std::string_view trait = "mass";
  std::int64_t grams = 0;
  static constexpr auto fields() { return std::tuple{view("grams", &Mass::grams)}; }
};
struct Lid {
  static constexpr std::string_view trait = "lid";
  bool open = false;
  static constexpr auto fields() { return std::tuple{view("open", &Lid::open)}; }
};
struct Place {
  static constexpr std::string_view trait = "place";
  bool dark = false;
  static constexpr auto fields() { return std::tuple{view("dark", &Place::dark)}; }
};

/// EnTT with intrusive links and a map of lower-cased names. It has no undo, validation or hash.
class Peer {
 public:
  using Handle = entt::entity;

  void next_turn() {}
  void forget_history() {}

  Handle create(const Workload::Entry& entry) {
    const Handle entity = registry_.create();
    registry_.emplace<Name>(entity, entry.name);
    registry_.emplace<Links>(entity);
    by_name_.emplace(lowered(entry.name), entity);
    if (entry.room) {
      registry_.emplace<Place>(entity);
    } else {
      registry_.emplace<Mass>(entity, std::ssize(entry.name));
    }
    if (entry.openable) registry_.emplace<Lid>(entity);
    return entity;
  }

  bool move(Handle thing, Handle dest) {
    auto& links = registry_.storage<Links>();
    for (Handle above = dest; above != entt::null; above = links.get(above).parent) {
      if (above == thing) return false;
    }
    Links& node = links.get(thing);
    if (node.parent != entt::null) {
      Links& old = links.get(node.parent);
      (node.previous != entt::null ? links.get(node.previous).next : old.first) = node.next;
      (node.next != entt::null ? links.get(node.next).previous : old.last) = node.previous;
    }
    Links& parent = links.get(dest);
    node.parent = dest;
    node.previous = parent.last;
    node.next = entt::null;
    (parent.last != entt::null ? links.get(parent.last).next : parent.first) = thing;
    parent.last = thing;
    return true;
  }

  Handle find(const std::string& name) { return by_name_.find(lowered(name))->second; }

  template <class Visit>
  void for_each_content(Handle room, Visit&& visit) {
    const auto& links = registry_.storage<Links>();
    for (Handle thing = links.get(room).first; thing != entt::null; thing = links.get(thing).next) {
      visit(thing);
    }
  }

  std::int64_t read(Handle thing) { return registry_.get<Mass>(thing).grams; }
  bool write(Handle thing, std::int64_t grams) {
    registry_.replace<Mass>(thing, grams);
    return true;
  }

  template <class Visit>
  void for_each_match(Visit&& visit) {
    for (const Handle entity : registry_.view<Mass, Lid>()) visit(entity);
  }

  [[nodiscard]] Peer copy() const {
    Peer other;
    for (const auto [entity] : registry_.storage<Handle>()->reach()) {
      (void)other.registry_.create(entity);
    }
    copy_pools<Name, Links, Mass, Lid, Place>(other.registry_);
    other.by_name_ = by_name_;
    return other;
  }

 private:
  struct Name {
    std::string text;
  };
  struct Links {
    Handle parent = entt::null;
    Handle first = entt::null;
    Handle last = entt::null;
    Handle previous = entt::null;
    Handle next = entt::null;
  };

  const std::string& lowered(const std::string& name) {
    scratch_ = name;
    for (char& c : scratch_) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return scratch_;
  }

  template <class... Components>
  void copy_pools(entt::registry& target) const {
    const auto copy_pool = [&]<class Component>(const entt::storage_for_t<Component>* pool) {
      const entt::sparse_set& entities = *pool;
      target.storage<Component>().reserve(pool->size());
      target.insert<Component>(entities.rbegin(), entities.rend(), pool->rbegin());
    };
    (copy_pool.template operator()<Components>(registry_.storage<Components>()), ...);
  }

  entt::registry registry_;
  std::unordered_map<std::string, Handle> by_name_;
  std::string scratch_;
};

/// Diorama's C++ API, with the fiction pack installed and a checkpoint open.
class Ours {
 public:
  using Handle = Entity;

  Ours() : world_(must(new_world({.ids = IdStyle::wide}))) {
    must(world_.install(
        {.traits = {
             {.name = "mass", .fields = {{.name = "grams", .type = FieldType::integer, .min = 0}}},
             {.name = "lid", .fields = {{"open", FieldType::boolean}}},
             {.name = "place", .fields = {{"dark", FieldType::boolean}}}}}));
    must(world_.limit_history({.turns = kTurnsKept}));
    next_turn();
  }

  static constexpr std::size_t kTurnsKept = 10;
  void next_turn() { must(world_.checkpoint()); }
  void forget_history() { must(world_.clear_history()); }

  Handle create(const Workload::Entry& entry) {
    const Entity entity = must(world_.create(entry.name, entry.room ? types::room : types::item));
    must(entry.room ? world_.attach(entity, Place{})
                    : world_.attach(entity, Mass{std::ssize(entry.name)}));
    if (entry.openable) must(world_.attach(entity, Lid{}));
    return entity;
  }
  bool move(Handle thing, Handle dest) { return world_.move(thing, dest).has_value(); }
  Handle find(const std::string& name) { return *world_.find_by_name(name); }
  template <class Visit>
  void for_each_content(Handle room, Visit&& visit) {
    for (const Entity thing : world_.contents(room)) visit(thing);
  }
  std::int64_t read(Handle thing) { return world_.peek(thing, &Mass::grams).as_int(); }
  bool write(Handle thing, std::int64_t grams) {
    return world_.set(thing, &Mass::grams, grams).has_value();
  }
  template <class Visit>
  void for_each_match(Visit&& visit) {
    must(world_.query({.with = {trait_of<Mass>, trait_of<Lid>}}, matches_));
    for (const Entity entity : matches_) visit(entity);
  }
  [[nodiscard]] Ours copy() const { return Ours(must(world_.fork())); }

  [[nodiscard]] std::uint64_t hash() const { return world_.hash(); }

 private:
  explicit Ours(WorldModel world) : world_(std::move(world)) {}

  WorldModel world_;
  std::vector<Entity> matches_;
};

/// A host that asks for the hash in each turn, so that every write keeps it up to date.
class OursHashed : public Ours {
 public:
  void next_turn() {
    Ours::next_turn();
    benchmark::DoNotOptimize(hash());
  }
};

/// The same calls through the shared library.
class OursInC {
 public:
  using Handle = dio_entity;

  OursInC() {
    dio_world_def def;
    dio_world_def_init(&def, sizeof def);
    def.source = R"({"diorama": 1, "ids": "wide", "entities": [], "traits": {
        "mass": {"fields": {"grams": {"type": "int", "min": 0}}},
        "lid": {"fields": {"open": "bool"}}, "place": {"fields": {"dark": "bool"}}}})";
    dio_world* opened = nullptr;
    check(dio_world_open(&def, &opened));
    world_.reset(opened);
    check(dio_resolve_trait(opened, "mass", &mass_));
    check(dio_resolve_trait(opened, "lid", &lid_));
    check(dio_resolve_trait(opened, "place", &place_));
    check(dio_resolve_field(opened, "mass", "grams", &grams_));
    check(dio_limit_history(opened, Ours::kTurnsKept, 0));
    next_turn();
  }

  void next_turn() { check(dio_checkpoint(world_.get())); }

  Handle create(const Workload::Entry& entry) {
    dio_entity entity = 0;
    check(dio_create(world_.get(), entry.name.c_str(), entry.room ? "room" : "item", &entity));
    check(dio_attach_trait(world_.get(), entity, entry.room ? place_ : mass_));
    if (!entry.room) check(dio_write_int(world_.get(), entity, grams_, std::ssize(entry.name)));
    if (entry.openable) check(dio_attach_trait(world_.get(), entity, lid_));
    return entity;
  }
  bool move(Handle thing, Handle dest) { return dio_move(world_.get(), thing, dest) == DIO_OK; }
  Handle find(const std::string& name) {
    dio_entity entity = 0;
    check(dio_find_by_name(world_.get(), name.c_str(), &entity));
    return entity;
  }
  template <class Visit>
  void for_each_content(Handle room, Visit&& visit) {
    visit_list(visit, [&](std::size_t* total) {
      return dio_contents(world_.get(), room, list_.data(), list_.size(), total);
    });
  }
  std::int64_t read(Handle thing) {
    std::int64_t grams = 0;
    check(dio_read_int(world_.get(), thing, grams_, &grams));
    return grams;
  }
  bool write(Handle thing, std::int64_t grams) {
    return dio_write_int(world_.get(), thing, grams_, grams) == DIO_OK;
  }
  template <class Visit>
  void for_each_match(Visit&& visit) {
    const std::array with{"mass", "lid"};
    dio_query_def def;
    dio_query_def_init(&def, sizeof def);
    def.with = with.data();
    def.with_count = with.size();
    visit_list(visit, [&](std::size_t* total) {
      return dio_query(world_.get(), &def, list_.data(), list_.size(), total);
    });
  }

 private:
  static void check(dio_status status) {
    if (status != DIO_OK) throw Error(static_cast<ErrorCode>(status), dio_error_message());
  }
  template <class Visit, class Fill>
  void visit_list(Visit& visit, Fill&& fill) {
    std::size_t total = 0;
    for (check(fill(&total)); total > list_.size(); check(fill(&total))) list_.resize(total);
    for (std::size_t i = 0; i < total; ++i) visit(list_[i]);
  }

  std::unique_ptr<dio_world, decltype(&dio_world_free)> world_{nullptr, dio_world_free};
  dio_trait mass_ = 0;
  dio_trait lid_ = 0;
  dio_trait place_ = 0;
  dio_field grams_ = 0;
  std::vector<dio_entity> list_;
};

}  // namespace diorama::bench
