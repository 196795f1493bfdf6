#include "declared_renames.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::diffing {

DeclaredRenames::DeclaredRenames(const Story& before, const Story& after) {
  for (const Member& section : after.declarations["renamed"].members()) {
    add(std::string(section.name()), "", before.declarations["renamed"][section.name()],
        section.value);
  }
}

void DeclaredRenames::add(const std::string& section, const std::string& owner,
                          const Value& earlier, const Value& declared) {
  for (const Member& entry : declared.members()) {
    const std::string name(entry.name());
    if (entry.value.kind() == Value::Kind::map) {
      add(section, owner.empty() ? name : fmt::format("{}.{}", owner, name), earlier[name],
          entry.value);
    } else if (entry.value != earlier[name]) {
      entries_.push_back({section, owner, name, std::string(entry.value.as_string())});
      // A field inside a record is declared by its path.
      pairs_.emplace(section == "fields" ? name.substr(name.rfind('/') + 1) : name,
                     entry.value.as_string());
    }
  }
}

bool DeclaredRenames::leads(std::string_view was, std::string_view now) const {
  return pairs_.contains({std::string(was), std::string(now)});
}

void DeclaredRenames::follow(std::string& old, std::string_view fresh) const {
  if (leads(old, fresh)) old = fresh;
}

void DeclaredRenames::follow(Value& old, const Value& fresh) const {
  if (pairs_.empty() || old.kind() != fresh.kind() || old == fresh) return;
  if (old.kind() == Value::Kind::string && leads(old.as_string(), fresh.as_string())) {
    old = fresh;
  } else if (old.kind() == Value::Kind::list) {
    std::vector<Value> items(old.items().begin(), old.items().end());
    for (std::size_t i = 0; i < std::min(items.size(), fresh.items().size()); ++i)
      follow(items[i], fresh.items()[i]);
    old = Value::list(std::move(items));
  } else if (old.kind() == Value::Kind::map) {
    std::vector<Member> members(old.members().begin(), old.members().end());
    for (Member& member : members) {
      if (fresh.find(member.name()) == nullptr) {
        for (const Member& other : fresh.members()) follow(member.key, other.key);
      }
      // What a rule says is not a name, even if it is spelt as one.
      if (member.name() != "say") follow(member.value, fresh[member.name()]);
    }
    old = Value::map(std::move(members));
  }
}

void DeclaredRenames::follow(std::vector<FieldSchema>& old,
                             const std::vector<FieldSchema>& fresh) const {
  for (FieldSchema& field : old) {
    const auto now = std::ranges::find_if(fresh, [&](const FieldSchema& each) {
      return each.name == field.name || leads(field.name, each.name);
    });
    if (now == fresh.end()) continue;
    field.name = now->name;
    for (std::size_t i = 0; i < std::min(field.values.size(), now->values.size()); ++i)
      follow(field.values[i], now->values[i]);
    follow(field.unless, now->unless);
    follow(field.default_value, now->default_value);
    follow(field.fields, now->fields);
  }
  // A new name can move a field among the others.
  if (!pairs_.empty() && std::ranges::is_permutation(old, fresh)) old = fresh;
}

}  // namespace diorama::diffing
