#include "manor.hpp"

#include <algorithm>

#include "diorama/loader.hpp"

namespace diorama::test {

std::string containment(const WorldModel& world) {
  std::vector<std::string> lines;
  for (const Entity entity : must(world.entities())) {
    std::string& line = lines.emplace_back(world.id(entity));
    for (const Entity thing : world.contents(entity)) line += ' ' + std::string(world.id(thing));
    std::vector<std::string> overrides;
    for (const Field field : must(world.overrides(entity))) {
      const FieldSchema& schema = *world.registry().info(field)->schema;
      // A move or a removal may leave an override that says nothing.
      if (*world.peek(entity, field) != schema.default_value) overrides.push_back(schema.name);
    }
    std::ranges::sort(overrides);
    for (const std::string& name : overrides) line += " ." + name;
  }
  std::ranges::sort(lines);
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  for (char prefix = 'a'; prefix <= 'z'; ++prefix) {
    text += std::to_string(Loader::counter(world, prefix)) + ' ';
  }
  return text;
}

}  // namespace diorama::test
