#include "flush.hpp"

#include <algorithm>

#include "fail.hpp"
#include "formats/save_parts.hpp"

namespace diorama::storing {
namespace {

template <class Subject>
std::string object_of(void (*write_members)(JsonWriter&, const Subject&), const Subject& subject) {
  JsonWriter out;
  out.begin_object();
  write_members(out, subject);
  out.end_object();
  return std::move(out).take();
}

// Whether an entity that has not changed is written under `now` as it was under `then`.
bool only_added_to(const Registry& then, const Registry& now) {
  if (&then == &now) return true;
  const auto same_trait = [&](const TraitInfo& trait) {
    const TraitInfo* kept = now.info(trait.key);
    return kept != nullptr && kept->schema == trait.schema && kept->name == trait.name;
  };
  const auto same_prototype = [&](const std::shared_ptr<const Prototype>& prototype) {
    return now.find_prototype(prototype->ref) == prototype;
  };
  return std::ranges::all_of(then.traits(), same_trait) &&
         std::ranges::all_of(then.prototypes(), same_prototype);
}

bool can_build_on(const Flushed& last, const WorldModel& world) {
  return last.exact && only_added_to(last.world.registry(), world.registry()) &&
         must(Loader::touched(must(Loader::stored_baseline(last.world)),
                              must(Loader::stored_baseline(world))))
             .empty();
}

// Writes the entities' rows into `rows`, and notes in `next` what they then hold.
class EntityRows {
 public:
  EntityRows(Rows& rows, Flushed& next)
      : rows_(rows),
        next_(next),
        world_(next.world),
        opened_(*next.opened),
        versions_(rows.all(part::version)),
        versions_stored_(versions_.texts().size()),
        entities_(opened_, world_, versions_) {}

  void write_opened() {
    std::int64_t position = 0;
    formats::for_each_opened(world_, versions_, [&](std::string_view id, std::string_view json) {
      rows_.put(part::opened, id, json, ++position);
    });
  }

  void write_played_since(const WorldModel& before) {
    const std::vector<Entity> touched = must(Loader::touched(before, world_));
    // These go first, since an undo lets a new entity have the ID of one that is gone.
    for (const Entity entity : touched) {
      if (!world_.exists(entity)) write_gone(entity, before.id(entity));
    }
    std::vector<Entity> returned;
    for (const Entity entity : touched) {
      if (!world_.exists(entity)) continue;
      const std::string_view id = world_.id(entity);
      const bool arrived = !before.exists(entity);
      std::optional<std::int64_t> position;
      if (arrived && opened_.exists(entity)) {
        rows_.erase(part::removed, id);
      } else if (arrived && entity > next_.newest) {
        next_.newest = entity;
        position = ++next_.last_position;
      } else if (arrived) {
        returned.push_back(entity);
      }
      const std::string_view json = entities_.as_played(entity);
      json.empty() ? rows_.erase(part::played, id) : rows_.put(part::played, id, json, position);
    }
    if (!returned.empty()) restore_order(returned);
  }

  void write_new_versions() {
    for (std::size_t i = versions_stored_; i < versions_.texts().size(); ++i) {
      rows_.put(part::version, std::to_string(i), versions_.texts()[i],
                static_cast<std::int64_t>(i));
    }
  }

 private:
  void write_gone(Entity entity, std::string_view id) {
    rows_.erase(part::played, id);
    if (opened_.exists(entity)) rows_.put(part::removed, id, fmt::format(R"("{}")", id));
  }

  // The baseline's entities come before all that play made, whose positions start from 1.
  [[nodiscard]] Row played_row(Entity entity) const {
    return rows_.find(part::played, world_.id(entity)).value_or(Row{});
  }

  // An undo has brought these back among later entities. Each takes the position after the one
  // before it, and pushes the following ones along as far as the next gap, usually its own.
  void restore_order(const std::vector<Entity>& returned) {
    const std::vector<Entity> all = must(world_.entities());
    for (const Entity entity : returned) {
      auto at = std::ranges::lower_bound(all, entity);
      std::int64_t position = at == all.begin() ? 0 : played_row(*(at - 1)).position;
      for (; at != all.end(); ++at) {
        const Row row = played_row(*at);
        if (row.position > position) break;
        rows_.put(part::played, world_.id(*at), row.json, ++position);
      }
      next_.last_position = std::max(next_.last_position, position);
    }
  }

  Rows& rows_;
  Flushed& next_;
  const WorldModel& world_;
  const WorldModel& opened_;
  formats::Versions versions_;
  std::size_t versions_stored_;
  formats::SaveEntityWriter entities_;
};

std::shared_ptr<const WorldModel> shared_baseline(const WorldModel& world) {
  return std::make_shared<const WorldModel>(formats::as_opened(world));
}

}  // namespace

Flushed as_read(const Rows& rows, const WorldModel& world) {
  const std::vector<Entity> entities = must(world.entities());
  const auto holds = [&](std::string_view name, const std::string& json) {
    return rows.find(part::world, name).value_or(Row{}).json == json;
  };
  // A newer pack or save format may have read the rows as something else than they say.
  const bool exact = rows.checksum() &&
                     holds(kHeadingRow, object_of(formats::write_heading, world)) &&
                     holds(kDefinitionsRow, object_of(formats::write_registry, world.registry()));
  return {must(world.fork()), shared_baseline(world), entities.empty() ? Entity{} : entities.back(),
          rows.last_position(part::played), exact};
}

bool differs(const WorldModel& flushed, const WorldModel& world) {
  const auto differs_in = [&](auto write) {
    return object_of(write, flushed) != object_of(write, world);
  };
  return &flushed.registry() != &world.registry() ||
         !must(Loader::touched(flushed, world)).empty() ||
         !must(Loader::touched(must(Loader::stored_baseline(flushed)),
                               must(Loader::stored_baseline(world))))
              .empty() ||
         differs_in(formats::write_heading) || differs_in(formats::write_globals) ||
         differs_in(formats::write_opened_globals);
}

Flushed write_rows(Rows& rows, const Flushed* last, const WorldModel& world) {
  const bool afresh = last == nullptr || !can_build_on(*last, world);
  const bool redefined = afresh || &last->world.registry() != &world.registry();
  Flushed next{must(world.fork()), redefined ? shared_baseline(world) : last->opened,
               afresh ? Entity{} : last->newest, afresh ? 0 : last->last_position};
  if (afresh) rows.clear();
  rows.put(part::world, kHeadingRow, object_of(formats::write_heading, world));
  if (redefined) {
    rows.put(part::world, kDefinitionsRow, object_of(formats::write_registry, world.registry()));
  }
  rows.put(part::world, part::opened, object_of(formats::write_opened_globals, world));
  rows.put(part::world, part::played, object_of(formats::write_globals, world));
  EntityRows entities(rows, next);
  if (afresh) entities.write_opened();
  entities.write_played_since(afresh ? *next.opened : last->world);
  entities.write_new_versions();
  rows.seal();
  return next;
}

}  // namespace diorama::storing
