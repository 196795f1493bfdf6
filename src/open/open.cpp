#include "diorama/open.hpp"

#include <algorithm>

#include "catalog/catalog.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "formats/formats.hpp"
#include "formats/story_codec.hpp"
#include "open/read_options.hpp"
#include "sharpee/sharpee.hpp"

namespace diorama {
namespace {

// Only JavaScript writes half of a surrogate pair on purpose, so only Sharpee's saves may have one.
Format detect_format(const JsonDocument& document) {
  const Json root = document.root();
  const auto ours = [&](Format format) {
    if (document.half_pairs().empty()) return format;
    document.reject(document.half_pairs().front(), ErrorCode::bad_save,
                    "this escape is half of a surrogate pair, and so no character");
  };
  if (root[formats::kSaveMark]) return ours(Format::save);
  if (root[formats::kProgressMark]) return ours(Format::progress);
  if (root[formats::kSourceMark]) return ours(Format::source);
  if (const auto legacy = sharpee::detect(root)) return *legacy;
  if (root["elements"]) root.reject("this looks like a map from trizbort.io: import it first");
  root.reject("this is not a world source (which has \"diorama\": 1), a save or a Sharpee save");
}

// Bytes alone cannot open a store: it may need its journal, and its writer may be half way.
void refuse_database(std::string_view bytes, std::string_view name) {
  constexpr std::size_t kApplicationIdOffset = 68;
  if (!bytes.starts_with(formats::kDatabaseStart) || bytes.size() < kApplicationIdOffset) return;
  const bool ours = bytes.substr(kApplicationIdOffset).starts_with(formats::kStoreMark);
  fail(ErrorCode::bad_save, "{} is {}", name.empty() ? "this" : name,
       ours ? "a Diorama store (an SQLite database), not a source or a save: open it with "
              "Store::open, dio_store_open or the request open_store"
            : "an SQLite database, but not a Diorama store, a source or a save");
}

JsonDocument parse_any(std::string_view bytes, std::string_view name, const Limits& limits) {
  refuse_database(bytes, name);
  return JsonDocument(bytes, {.name = name, .limits = limits, .takes_half_pairs = true});
}

WorldModel open_document(std::string_view bytes, std::string_view name, const OpenOptions& options,
                         OpenReport& report) {
  JsonDocument document = parse_any(bytes, name, options.limits);
  report.format = detect_format(document);
  if (report.format == Format::progress) {
    document.root().reject(
        "this is a progress save, which holds only what play changed: open its story, and then "
        "restore this");
  }
  const ReadOptions reading = opening::read_options(name, options);
  if (report.format == Format::source) return formats::read_source(document, reading);
  if (report.format == Format::save) return formats::read_save(document, reading);
  WorldModel world =
      must(new_world({.packs = options.packs, .limits = options.limits, .log = options.log}));
  sharpee::read(document, world, report);
  return world;
}

// The host need not name again what the open world already has.
OpenOptions inherited_options(const WorldModel& world, OpenOptions options) {
  options.limits = world.limits();
  for (const auto& pack : world.registry().packs().subspan(1)) {
    const bool given = std::ranges::count(options.packs, pack->name, &Pack::name) != 0;
    if (given || pack->name.empty() || pack->stand_in || catalog::is_shared(*pack)) continue;
    options.packs.push_back(*pack);
  }
  return options;
}

Result<WorldModel> open_named(std::string_view bytes, std::string_view name,
                              const OpenOptions& options) {
  return guarded([&] {
    OpenReport report;
    WorldModel world = open_document(bytes, name, options, report);
    if (options.report != nullptr) *options.report = std::move(report);
    return world;
  });
}

}  // namespace

std::string_view to_string(Format format) noexcept {
  switch (format) {
    case Format::source:
      return "source";
    case Format::save:
      return "save";
    case Format::sharpee:
      return "sharpee";
    case Format::progress:
      return "progress";
    default:
      return "sharpee-engine";
  }
}

Result<WorldModel> new_world(const OpenOptions& options) {
  return guarded([&] {
    Registry::Ptr registry = catalog::add_pack(must(Registry::core()), "fiction", options.packs);
    for (const Pack& pack : options.packs)
      registry = catalog::add_pack(registry, pack.name, options.packs);
    return must(WorldModel::make({registry, options.ids, options.limits, options.log}));
  });
}

Result<WorldModel> open(std::string_view path, const OpenOptions& options) {
  return guarded([&] { return must(open_named(opening::bytes_of(path, options), path, options)); });
}

Result<WorldModel> open_memory(std::string_view bytes, const OpenOptions& options) {
  return open_named(bytes, "", options);
}

Result<> load(WorldModel& world, std::string_view path, const OpenOptions& options) {
  return guarded([&] {
    must(Loader(world).replace_with(must(open(path, inherited_options(world, options)))));
  });
}

Result<> load_memory(WorldModel& world, std::string_view bytes, const OpenOptions& options) {
  return guarded([&] {
    must(Loader(world).replace_with(must(open_memory(bytes, inherited_options(world, options)))));
  });
}

Result<FileInfo> read_info(std::string_view bytes, const Limits& limits) {
  return guarded([&] {
    const JsonDocument document = parse_any(bytes, "", limits);
    const Json root = document.root();
    const Format format = detect_format(document);
    if (format == Format::sharpee || format == Format::sharpee_engine)
      return sharpee::read_info(document, limits);
    // A newer format still says which story it holds.
    const std::string_view mark = format == Format::source ? formats::kSourceMark
                                  : format == Format::save ? formats::kSaveMark
                                                           : formats::kProgressMark;
    return FileInfo{format, formats::read_format(root, mark, to_string(format), INT32_MAX),
                    formats::read_story(root)};
  });
}

}  // namespace diorama
