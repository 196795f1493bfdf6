#include "diorama/text.hpp"
#include "map.hpp"

namespace diorama::trizbort {
namespace {

std::vector<std::string> list_entries(std::string_view list) {
  std::vector<std::string> entries(1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list.substr(i, 2) == "\\|") {
      entries.back() += list[++i];
    } else if (list[i] == '|' || list[i] == '\n' || list[i] == '\r') {
      entries.emplace_back();
    } else {
      entries.back() += list[i];
    }
  }
  return entries;
}

Thing read_thing(std::string_view entry) {
  Thing thing;
  std::string name;
  while (true) {
    const std::size_t open = entry.find('[');
    const std::size_t close = entry.find(']', open);
    if (close == std::string_view::npos) break;
    name += entry.substr(0, open);
    thing.flags = fold(entry.substr(open + 1, close - open - 1));
    entry.remove_prefix(close + 1);
  }
  thing.name = trim(name += entry);
  return thing;
}

}  // namespace

std::string tidied(std::string_view text) {
  text = trim(text);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

std::vector<Thing> read_things(std::string_view list) {
  std::vector<Thing> things;
  // Those of the entries that the next could be inside.
  std::vector<std::size_t> indents;
  for (const std::string& entry : list_entries(list)) {
    Thing thing = read_thing(entry);
    if (thing.name.empty()) continue;
    const std::size_t indent = entry.find_first_not_of(' ');
    while (!indents.empty() && indents.back() >= indent) indents.pop_back();
    thing.depth = indents.size();
    indents.push_back(indent);
    things.push_back(std::move(thing));
  }
  return things;
}

}  // namespace diorama::trizbort
