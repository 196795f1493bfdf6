#include "pack_files.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>

#include "core/trait_union.hpp"
#include "diorama/json.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "formats/formats.hpp"
#include "formats/rule_codec.hpp"
#include "formats/story_codec.hpp"
#include "io/files.hpp"

namespace diorama {
namespace formats {
namespace {

bool names_a_file(std::string_view entry) noexcept { return entry.ends_with(".json"); }

Pack read_stated_pack(Json object) {
  Pack pack = read_pack(object);
  if (pack.name.empty()) object.reject("a pack needs a name");
  pack.from_json = true;
  return pack;
}

Pack read_pack_file(Json root) {
  read_format(root, kPackMark, "pack", kPackFormat);
  return read_stated_pack(root);
}

// The path from the source's folder to what the file `from` calls `path`.
std::string path_within_folder(std::string_view from, std::string_view path) {
  const auto refuse = [&] {
    fail(ErrorCode::invalid_value,
         "the pack \"{}\" must be in the source's folder or below it, with / between its steps",
         path);
  };
  constexpr std::string_view kForbidden("\\:\0", 3);
  if (path.starts_with('/') || path.find_first_of(kForbidden) != std::string_view::npos) refuse();
  std::string whole(from.substr(0, from.rfind('/') + 1));
  for (std::string_view rest = path; !rest.empty();) {
    const std::string_view step = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(step.size() + 1, rest.size()));
    if (step == "..") {
      if (whole.empty()) refuse();
      whole.pop_back();
      whole.erase(whole.rfind('/') + 1);
    } else if (!step.empty() && step != ".") {
      whole.append(step).append(rest.empty() ? "" : "/");
    }
  }
  return whole;
}

// The packs of a source that are JSON. They are installed together, so that they can be listed in
// any order and their prototypes can name each other's.
class JsonPacks {
 public:
  JsonPacks(const ReadOptions& options, PackFiles& files) : options_(options), files_(files) {}

  [[nodiscard]] bool empty() const noexcept { return packs_.empty(); }

  void add_stated(Json object) { add(read_stated_pack(object), object, ""); }

  /// Gives the pack's name.
  std::string add_file(std::string_view from, std::string_view written) {
    const std::string path = path_within_folder(from, written);
    if (const auto known = names_.find(path); known != names_.end()) return known->second;
    if (!options_.read_beside) {
      fail(ErrorCode::not_found,
           "a source in memory has no folder to find \"{}\" in; give it a way to read files", path);
    }
    const std::string& text = files_.texts.emplace_back(must(options_.read_beside(path)));
    // Messages give the path by which the file can be opened, as they do for the source.
    const std::string name = std::string(io::folder_of(options_.name)) + path;
    const Json root =
        files_.documents.emplace_back(text, JsonOptions{name, options_.world.limits}).root();
    return names_[path] = add(read_pack_file(root), root, path);
  }

  Registry::Ptr install(Registry::Ptr registry) {
    // Following a dependency may add to the end.
    for (std::size_t i = 0; i < packs_.size(); ++i) registry = with_dependencies(registry, i);
    std::vector<Pack> packs;
    for (const Stated& stated : packs_) {
      packs.push_back(stated.pack);
      if (!stated.path.empty()) continue;
      // An export states a pack that its writer knew only from a save. This program may have it.
      auto with_code = stated.object.locate(
          [&] { return with_named_pack(registry, stated.pack.name, options_); });
      if (!with_code) continue;
      registry = std::move(with_code);
      keep_what_is_installed(*registry, packs.back());
    }
    const auto grown = guarded([&] {
      Registry::Ptr whole = must(registry->with_all(std::move(packs)));
      require_room_for_code(whole, options_);
      return whole;
    });
    if (grown) return *grown;
    return place_of(grown.error().message()).locate([&] { return must(grown); });
  }

 private:
  struct Stated {
    Pack pack;
    Json object;
    std::string path;
  };

  [[nodiscard]] const Stated* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
  }

  std::string add(Pack pack, Json object, const std::string& path) {
    if (const Stated* other = find(pack.name)) {
      object.reject(ErrorCode::conflict,
                    fmt::format("the pack \"{}\" is already given by {}", pack.name,
                                other->path.empty() ? "the source" : other->path));
    }
    const Stated& added = packs_.emplace_back(Stated{std::move(pack), object, path});
    by_name_.emplace(added.pack.name, &added);
    return added.pack.name;
  }

  Registry::Ptr with_dependencies(Registry::Ptr registry, std::size_t position) {
    Stated& stated = packs_[position];
    stated.object["dependencies"].locate([&] {
      for (std::string& needed : stated.pack.dependencies) {
        if (names_a_file(needed)) needed = add_file(stated.path, needed);
        if (find(needed) != nullptr) continue;
        // A missing one is left for the registry to report.
        if (auto grown = with_named_pack(registry, needed, options_)) registry = std::move(grown);
      }
    });
    return registry;
  }

  // The definition that a message is about, else the pack that it names first.
  [[nodiscard]] Json place_of(std::string_view message) const {
    for (const Stated& stated : packs_) {
      if (const Json place = rule_at_fault(stated.object, message).place) return place;
    }
    const auto mention = [&](const Stated& stated) {
      return message.find(fmt::format("pack \"{}\"", stated.pack.name));
    };
    const Stated& named = *std::ranges::min_element(packs_, {}, mention);
    if (mention(named) != std::string_view::npos) return definition_in(named.object, message);
    for (const Stated& stated : packs_) {
      const Json place = definition_in(stated.object, message);
      if (place.offset() != stated.object.offset()) return place;
    }
    return named.object;
  }

  const ReadOptions& options_;
  PackFiles& files_;
  std::deque<Stated> packs_;
  std::map<std::string_view, const Stated*> by_name_;
  /// By path.
  std::map<std::string, std::string> names_;
};

Registry::Ptr with_required_pack(const Registry::Ptr& registry, Json name,
                                 const ReadOptions& options) {
  auto grown = name.locate([&] { return with_named_pack(registry, trim(name.string()), options); });
  if (!grown) {
    name.reject(ErrorCode::not_found, fmt::format("there is no pack \"{}\"", name.string()));
  }
  return grown;
}

}  // namespace

Registry::Ptr with_listed_packs(Registry::Ptr registry, Json list, const ReadOptions& options,
                                PackFiles& files) {
  JsonPacks json_packs(options, files);
  std::vector<Json> later;
  for (const Json entry : list.items()) {
    if (entry.is(JsonKind::object)) {
      json_packs.add_stated(entry);
    } else if (const std::string_view name = trim(entry.string()); names_a_file(name)) {
      entry.locate([&] { json_packs.add_file("", name); });
    } else if (json_packs.empty()) {
      registry = with_required_pack(registry, entry, options);
    } else {
      later.push_back(entry);
    }
  }
  if (!json_packs.empty()) registry = json_packs.install(registry);
  for (const Json name : later) registry = with_required_pack(registry, name, options);
  return registry;
}

}  // namespace formats

Result<Pack> parse_pack(std::string_view json, std::string_view name, const Limits& limits) {
  return guarded([&] {
    return formats::read_pack_file(JsonDocument(json, {name, limits}).root());
  });
}

}  // namespace diorama
