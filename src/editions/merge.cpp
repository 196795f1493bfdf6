#include "merge.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "diorama/references.hpp"
#include "fail.hpp"

namespace diorama::editions {
namespace {

using formats::part_schema;

class Translator {
 public:
  Translator(const Restoration& restoration, const TraitInfo* trait) noexcept
      : r_(restoration), trait_(trait) {}

  // `names` is the path of field names that leads here, without keys or positions.
  Value translate(const FieldSchema& schema, const Value& value, const NoteSubject& subject,
                  const std::string& names) {
    if (const Entity label = value.as_entity()) return r_.entity(label) ? r_.entity(label) : label;
    if (value.kind() == Value::Kind::list) {
      std::vector<Value> items;
      for (const Value& item : value.items()) {
        items.push_back(translate(part_schema(schema), item, subject, names));
      }
      return Value::list(std::move(items));
    }
    if (value.kind() != Value::Kind::map) return scalar(schema, value, names);
    if (schema.type == FieldType::record) return record(schema, value, subject, names);
    std::vector<Member> entries;
    for (const Member& entry : value.members()) {
      entries.push_back({entry.key, translate(part_schema(schema), entry.value,
                                              subject.inner(entry.name()), names)});
    }
    return Value::map(std::move(entries));
  }

  /// The fields of records that this edition lacks, by path.
  std::map<std::string, Value> shed;

 private:
  [[nodiscard]] Value scalar(const FieldSchema& schema, const Value& value,
                             const std::string& names) const {
    const bool text = value.kind() == Value::Kind::string;
    if (text && schema.type == FieldType::enumeration) {
      return r_.renames.value(*trait_, names, schema, value.as_string());
    }
    if (text && schema.type == FieldType::proto) return r_.renames.prototype(value.as_string());
    const bool widened = value.kind() == Value::Kind::integer && schema.type == FieldType::real;
    return widened ? Value(value.as_float()) : value;
  }

  Value record(const FieldSchema& schema, const Value& value, const NoteSubject& subject,
               const std::string& names) {
    std::vector<Member> fields;
    for (const FieldSchema& field : schema.fields)
      fields.push_back({field.name, field.default_value});
    for (const Member& member : value.members()) {
      const std::string name = r_.renames.field(*trait_, names, schema.fields, member.name());
      const FieldSchema* field = schema.field(name);
      const NoteSubject inner = subject.inner(name);
      const Value part = translate(part_schema(schema, name), member.value, inner,
                                   fmt::format("{}/{}", names, name));
      if (field != nullptr) {
        fields.push_back({name, part});
      } else {
        shed[inner.path] = part;
      }
    }
    return Value::map(std::move(fields));
  }

  const Restoration& r_;
  const TraitInfo* trait_;
};

// Tags are text, and the targets of a relation are entities.
Value merged_set(const Value& was, const Value& now, const Value& authors) {
  using Item = std::pair<std::string_view, Entity>;
  const auto item_of = [](const Value& value) {
    return Item(value.as_string(), value.as_entity());
  };
  const auto set_of = [&](const Value& list) {
    std::set<Item> items;
    for (const Value& value : list.items()) items.insert(item_of(value));
    return items;
  };
  const std::set<Item> old = set_of(was);
  const std::set<Item> played = set_of(now);
  const std::set<Item> written = set_of(authors);
  std::vector<Value> items;
  for (const Value& value : authors.items()) {
    if (!old.contains(item_of(value)) || played.contains(item_of(value))) items.push_back(value);
  }
  for (const Value& value : now.items()) {
    if (!old.contains(item_of(value)) && !written.contains(item_of(value))) items.push_back(value);
  }
  return Value::list(std::move(items));
}

// The author's number, changed by as much as play changed the old one.
Value merged_sum(const FieldSchema& schema, const Value& was, const Value& now,
                 const Value& authors) {
  Value sum = std::clamp(authors.as_float() + (now.as_float() - was.as_float()),
                         std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
  if (schema.type == FieldType::integer) {
    // The float has shown roughly where it lies, and unsigned arithmetic gives it exactly.
    using Limits = std::numeric_limits<std::int64_t>;
    const auto bits = [](const Value& number) {
      return static_cast<std::uint64_t>(number.as_int());
    };
    const auto exact = static_cast<std::int64_t>(bits(authors) + bits(now) - bits(was));
    const double rough = sum.as_float();
    const bool wrapped =
        std::abs(rough - static_cast<double>(exact)) > static_cast<double>(Limits::max());
    const std::int64_t limit = rough < 0 ? Limits::min() : Limits::max();
    sum = wrapped ? limit : exact;
  }
  return sum;
}

Value within_bounds(const FieldSchema& schema, const Value& number) {
  if (!schema.min.is_null() && number.as_float() < schema.min.as_float()) return schema.min;
  if (!schema.max.is_null() && number.as_float() > schema.max.as_float()) return schema.max;
  return number;
}

bool can_add(const FieldSchema& schema, const Entry& entry) noexcept {
  const Value::Kind kind =
      schema.type == FieldType::integer ? Value::Kind::integer : Value::Kind::real;
  return schema.additive && entry && entry->kind() == kind;
}

// As with a thing that play removed, it does not matter how the author has reworded it since.
bool is_erased(const Entry& was, const Entry& now, const Entry& authors) {
  if (!was || !now) return was.has_value();
  const auto is_text = [](const Entry& entry) {
    return entry && entry->kind() == Value::Kind::string;
  };
  return is_text(was) && is_text(authors) && (now->is_null() || *now == Value(""));
}

class Merger {
 public:
  Merger(Restoration& restoration, bool as_sets) noexcept : r_(restoration), as_sets_(as_sets) {}

  Entry merge(const NoteSubject& subject, const FieldSchema& schema, const Entry& was,
              const Entry& now, const Entry& authors) {
    if (was != now && was != authors && can_add(schema, was) && can_add(schema, now) &&
        can_add(schema, authors))
      return bounded(subject, schema, merged_sum(schema, *was, *now, *authors), *now);
    if (was == now || authors == now) return authors;
    if (is_map(was) && is_map(now) && is_map(authors)) {
      return merge_entries(subject, schema, *was, *now, *authors);
    }
    Entry played = now;
    const bool as_set = as_sets_ && schema.type == FieldType::list;
    if (as_set && authors != was) {
      played = merged_set(was.value_or(Value()), now.value_or(Value()), authors.value_or(Value()));
    }
    if (played && !drop_the_gone(subject, schema, *played)) return authors;
    if (!as_set && authors != was && authors != played && !is_erased(was, now, authors)) {
      r_.note(Kind::conflict, subject, "play and this edition both change it; play's change stays",
              played.value_or(Value()));
    }
    return played;
  }

 private:
  Value bounded(const NoteSubject& subject, const FieldSchema& schema, const Value& sum,
                const Value& played) {
    Value bound = within_bounds(schema, sum);
    if (bound != sum) {
      r_.note(Kind::conflict, subject,
              fmt::format("play's change and this edition's add up to {}, so it stops at {}",
                          sum.as_float(), bound.as_float()),
              played);
    }
    return bound;
  }

  Value merge_entries(const NoteSubject& subject, const FieldSchema& schema, const Value& was,
                      const Value& now, const Value& authors) {
    std::set<std::string_view> keys;
    for (const Value* map : {&was, &now, &authors}) {
      for (const Member& entry : map->members()) keys.insert(entry.name());
    }
    std::vector<Member> entries;
    for (const std::string_view key : keys) {
      const Entry entry =
          merge(subject.inner(key), part_schema(schema, key), entry_of(was.find(key)),
                entry_of(now.find(key)), entry_of(authors.find(key)));
      if (entry) entries.push_back({key, *entry});
    }
    return Value::map(std::move(entries));
  }

  // Takes out the entities that this edition lacks, as a removal would. False if nothing is left.
  bool drop_the_gone(const NoteSubject& subject, const FieldSchema& schema, Value& value) {
    std::set<Entity> gone;
    for_each_entity(value, [&](Entity entity) {
      if (!r_.world.exists(entity)) gone.insert(entity);
    });
    if (gone.empty()) return true;
    for (const Entity label : gone) {
      r_.note(Kind::dropped, subject,
              fmt::format("it referred to {}, which is not in this edition", r_.describe(label)),
              value);
    }
    const Value kept =
        replace_entities({.type = FieldType::list, .fields = {schema}}, Value::list({value}),
                         [&](Entity entity) { return gone.contains(entity) ? Entity{} : entity; });
    if (kept.items().empty()) return false;
    value = kept.items().front();
    return true;
  }

  Restoration& r_;
  bool as_sets_;
};

}  // namespace

Edit translated(Restoration& restoration, const NoteSubject& subject, const TraitInfo* trait,
                const FieldSchema& schema, const Edit& edit) {
  Edit result = edit;
  Translator before(restoration, trait);
  Translator after(restoration, trait);
  if (edit.was) result.was = before.translate(schema, *edit.was, subject, schema.name);
  if (edit.now) result.now = after.translate(schema, *edit.now, subject, schema.name);
  for (const auto& [path, value] : after.shed) {
    if (before.shed[path] == value) continue;
    restoration.note(Kind::dropped, {subject.entity, subject.trait, path},
                     "this edition has no such field", value);
  }
  return result;
}

Entry merged(Restoration& restoration, const NoteSubject& subject, const FieldSchema& schema,
             const Edit& edit, const Entry& authors, bool as_sets) {
  return Merger(restoration, as_sets).merge(subject, schema, edit.was, edit.now, authors);
}

}  // namespace diorama::editions
