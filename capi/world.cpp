#include "diorama/c/world.h"

#include "defs.hpp"
#include "diorama/json.hpp"
#include "diorama/loader.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

constexpr dio_limits c_limits(const Limits& limits) {
  return {sizeof(dio_limits), limits.file_bytes,    limits.unpacked_bytes,
          limits.nesting,     limits.entities,      limits.text_bytes,
          limits.board_cells, limits.formula_depth, limits.expansion};
}

constexpr dio_world_def kDefaultWorldDef = [] {
  dio_world_def def{};
  def.source_size = SIZE_MAX;
  return def;
}();

LogCallback log_callback(dio_log_fn log, void* user) {
  if (log == nullptr) return {};
  return [log, held = UserPointer(user)](std::string_view message) {
    // A warning that cannot be given must not fail a call that has already made its change.
    (void)call_back([&] { log(std::string(message).c_str(), held.get()); });
  };
}

Result<std::string> read_through(dio_read_file_fn read, const UserPointer& user,
                                 std::string_view file) {
  return guarded([&] {
    const void* bytes = nullptr;
    std::size_t size = 0;
    must(call_back([&] { return read(std::string(file).c_str(), user.get(), &bytes, &size); }));
    return std::string(bytes_of(bytes, size, "what read_file gave"));
  });
}

// A world def, checked, with the file or the bytes that it names.
struct Opening {
  explicit Opening(const dio_world_def* given)
      : def(completed(given, kDefaultWorldDef)), options(open_options(given)) {
    if (def.file != nullptr && def.source != nullptr) {
      fail(ErrorCode::bad_request, "the def has both a file and a source; give one");
    }
    file = utf8_or_empty(def.file, "file");
    source = given_source(def.source, def.source_size).value_or("");
    options.report = &report;
  }
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;

  [[nodiscard]] bool has_content() const noexcept {
    return def.file != nullptr || def.source != nullptr || def.source_size != SIZE_MAX;
  }
  void require_content() const {
    if (!has_content()) fail(ErrorCode::bad_request, "the def has neither a file nor a source");
  }

  dio_world_def def;
  OpenReport report;
  OpenOptions options;
  std::string_view file;
  std::string_view source;
};

Value describe_report(const OpenReport& report) {
  std::vector<Value> new_ids;
  new_ids.reserve(report.new_ids.size());
  for (const auto& [old_id, new_id] : report.new_ids) {
    new_ids.push_back(Value::map({{"old", old_id}, {"new", new_id}}));
  }
  return Value::map({{"format", to_string(report.format)},
                     {"new_ids", Value::list(std::move(new_ids))},
                     {"repairs", string_list(report.repairs)}});
}

// Gives the report only if `last_step` succeeds, and can fail only before it.
template <class Step>
void report_after(const Opening& opening, Step last_step) {
  dio_value* made = nullptr;
  if (opening.def.report != nullptr) deliver(&made, describe_report(opening.report));
  std::unique_ptr<Value> report(reinterpret_cast<Value*>(made));
  last_step();
  if (report) *opening.def.report = reinterpret_cast<dio_value*>(report.release());
}

Result<WorldModel> core_only_world(const OpenOptions& options) {
  Registry::Ptr registry = must(Registry::core());
  for (const Pack& pack : options.packs) registry = must(registry->with(pack));
  return WorldModel::make({registry, options.ids, options.limits, options.log});
}

Result<WorldModel> opened(const Opening& opening) {
  if (opening.def.file != nullptr) return diorama::open(opening.file, opening.options);
  if (opening.has_content()) return open_memory(opening.source, opening.options);
  return opening.def.core_only ? core_only_world(opening.options) : new_world(opening.options);
}

Value describe_file(const FileInfo& info) {
  const Value story = Value::map({{"id", info.story.id},
                                  {"title", info.story.title},
                                  {"edition", info.story.edition},
                                  {"metadata", info.story.metadata}});
  return Value::map(
      {{"format", to_string(info.format)}, {"version", info.version}, {"story", story}});
}

}  // namespace

Limits capi::limits_of(const dio_limits* limits) {
  if (limits == nullptr) return {};
  const dio_limits given = completed(limits, c_limits({}));
  return {.file_bytes = given.file_bytes,
          .unpacked_bytes = given.unpacked_bytes,
          .nesting = given.nesting,
          .entities = given.entities,
          .text_bytes = given.text_bytes,
          .board_cells = given.board_cells,
          .formula_depth = given.formula_depth,
          .expansion = given.expansion};
}

OpenOptions capi::open_options(const dio_world_def* def) {
  const dio_world_def given = completed(def, kDefaultWorldDef);
  OpenOptions options{.ids = given.wide_ids ? IdStyle::wide : IdStyle::classic,
                      .limits = limits_of(given.limits),
                      .log = log_callback(given.log, given.log_user)};
  for (const dio_pack* pack : array_of(given.packs, given.pack_count, "packs")) {
    options.packs.push_back(pack_of(pack));
  }
  if (given.read_file != nullptr) {
    options.read_file =
        std::bind_front(read_through, given.read_file, UserPointer(given.read_file_user));
  }
  return options;
}

Content capi::content_of(const dio_world_def* def) {
  const Opening opening(def);
  opening.require_content();
  OpenOptions options = opening.options;
  options.report = nullptr;
  if (opening.def.file == nullptr) return {{}, std::string(opening.source), std::move(options)};
  std::string bytes = must(options.read_file ? options.read_file(opening.file)
                                             : read_file(opening.file, options.limits));
  return {opening.file, std::move(bytes), std::move(options)};
}

dio_status dio_limits_init(dio_limits* limits, size_t size) {
  return attempt([&] { fill(&required(limits, "limits"), size, c_limits({})); });
}

dio_status dio_world_def_init(dio_world_def* def, size_t size) {
  return attempt([&] { fill(def, size, kDefaultWorldDef); });
}

dio_status dio_world_open(const dio_world_def* def, dio_world** world) {
  return attempt([&] {
    require_output(world);
    const Opening opening(def);
    WorldModel made = must(opened(opening));
    report_after(opening, [&] { deliver(world, std::move(made)); });
  });
}

dio_status dio_world_new_like(const dio_world* world, dio_world** empty) {
  return reading(world, empty,
                 [&](const WorldModel& w) { return w.options().and_then(WorldModel::make); });
}

dio_status dio_world_free(dio_world* world) {
  if (world == nullptr) return DIO_OK;
  return managing(world, [](WorldModel& w) { delete &w; });
}

dio_status dio_load(dio_world* world, const dio_world_def* def) {
  return managing(world, [&](WorldModel& w) {
    const Opening opening(def);
    opening.require_content();
    if (w.transaction_depth() != 0) fail(ErrorCode::busy, "cannot load inside a transaction");
    // Into a fork, since the report has yet to be made when the file has been read.
    const Restriction while_packs_finish(w, Access::read);
    WorldModel loaded = must(w.fork());
    must(opening.def.file != nullptr ? load(loaded, opening.file, opening.options)
                                     : load_memory(loaded, opening.source, opening.options));
    report_after(opening, [&] { must(Loader(w).replace_with(std::move(loaded))); });
  });
}

dio_status dio_save(const dio_world* world, const char* file) {
  return reading(world, [&](const WorldModel& w) { return save(w, utf8(file, "file")); });
}

dio_status dio_save_memory(const dio_world* world, char** bytes, size_t* size) {
  return reading(world, Bytes{bytes, size}, [&](const WorldModel& w) { return write_save(w); });
}

dio_status dio_export(const dio_world* world, const char* file) {
  return reading(world, [&](const WorldModel& w) { return export_source(w, utf8(file, "file")); });
}

dio_status dio_export_memory(const dio_world* world, char** bytes, size_t* size) {
  return reading(world, Bytes{bytes, size}, [&](const WorldModel& w) { return write_source(w); });
}

int32_t dio_source_format() { return kSourceFormat; }

int32_t dio_save_format() { return kSaveFormat; }

dio_status dio_file_info(const dio_world_def* def, dio_value** info) {
  return attempt(info, [&] {
    const Content content = content_of(def);
    return describe_file(must(read_info(content.bytes, content.options.limits)));
  });
}

dio_status dio_file_read(const char* file, const dio_limits* limits, char** bytes, size_t* size) {
  return attempt(Bytes{bytes, size},
                 [&] { return read_file(utf8(file, "file"), limits_of(limits)); });
}

dio_status dio_file_write(const char* file, const void* bytes, size_t size) {
  return attempt([&] { return write_file(utf8(file, "file"), bytes_of(bytes, size, "bytes")); });
}

dio_status dio_story_def_init(dio_story_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_set_story(dio_world* world, const dio_story_def* def) {
  return writing(world, [&](WorldModel& w) {
    const dio_story_def given = completed(def);
    Story story = w.story();
    if (given.id != nullptr) story.id = utf8(given.id, "id");
    if (given.title != nullptr) story.title = utf8(given.title, "title");
    if (given.edition != nullptr) story.edition = utf8(given.edition, "edition");
    if (given.metadata_json != nullptr) {
      story.metadata = must(parse_json(utf8(given.metadata_json, "metadata_json")));
    }
    if (given.declarations_json != nullptr) {
      story.declarations = must(parse_json(utf8(given.declarations_json, "declarations_json")));
    }
    return w.set_story(std::move(story));
  });
}

const char* dio_story_id(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return std::string_view(w.story().id); });
}

const char* dio_story_title(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return std::string_view(w.story().title); });
}

const char* dio_story_edition(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return std::string_view(w.story().edition); });
}

const char* dio_story_identity(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return w.story().identity(); });
}

const dio_value* dio_story_metadata(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return &w.story().metadata; });
}

const dio_value* dio_story_declarations(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return &w.story().declarations; });
}

bool dio_has_wide_ids(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return w.id_style() == IdStyle::wide; });
}

dio_status dio_widen_ids(dio_world* world) {
  return writing(world, [&](WorldModel& w) { w.widen_ids(); });
}

dio_status dio_world_limits(const dio_world* world, dio_limits* limits) {
  return reading(world, [&](const WorldModel& w) {
    fill(limits, required(limits, "limits").size, c_limits(w.limits()));
  });
}

dio_status dio_set_log(dio_world* world, dio_log_fn log, void* user) {
  return managing(world, [&](WorldModel& w) { return w.set_log(log_callback(log, user)); });
}

namespace {

// Apart from the names that packs keep their rules under.
std::string user_data_name(const char* name) { return "user:" + std::string(utf8(name, "name")); }

}  // namespace

dio_status dio_set_user_data(dio_world* world, const char* name, void* user) {
  return writing(world, [&](WorldModel& w) {
    return w.set_rules(user_data_name(name), UserPointer(user).shared());
  });
}

void* dio_user_data(const dio_world* world, const char* name) {
  return asking(world, [&](const WorldModel& w) {
    return const_cast<void*>(w.rules(user_data_name(name)).get());
  });
}
