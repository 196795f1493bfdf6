#include <fmt/format.h>

#include <fstream>

#include "diorama/grid.hpp"
#include "diorama/json.hpp"
#include "diorama/mud.hpp"
#include "diorama/progress.hpp"
#include "diorama/store.hpp"
#include "readers.hpp"

#ifdef DIORAMA_CAP_RESOURCES
#include <sys/resource.h>

#include "../crash/child.hpp"
#endif
#ifdef DIORAMA_WITH_ZLIB
#include <zlib.h>
#endif

namespace diorama::test {
namespace {

template <class T>
bool names_limit(const Result<T>& result, std::string_view words) {
  const bool named =
      code_of(result) == "limit" && message_of(result).find(words) != std::string::npos;
  if (!named) fmt::print(stderr, "wanted {}, not: {:.300}\n", words, message_of(result));
  return named;
}

// On Linux it runs in a process of its own, which may take 128 MiB more than this one has and is
// killed after ten seconds of CPU time.
template <class Test>
bool holds_within_caps(const Test& test) {
#ifdef DIORAMA_CAP_RESOURCES
  const Child child([&](const Child::Send& send) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * static_cast<rlim_t>(::getpagesize()) + (rlim_t{128} << 20U);
    const rlimit memory{bytes, bytes};
    const rlimit seconds{10, 10};
    if (::setrlimit(RLIMIT_AS, &memory) != 0 || ::setrlimit(RLIMIT_CPU, &seconds) != 0) return;
    send(test() ? 1 : 0);
  });
  return child.receive() == 1;
#else
  return test();
#endif
}

template <class Read>
bool refused_within_caps(std::string_view words, const Read& read) {
  return holds_within_caps([&] { return names_limit(read(), words); });
}

struct Lowered {
  std::string_view name;
  std::size_t Limits::*member;

  [[nodiscard]] Limits limits() const {
    Limits lowered;
    lowered.*member = kLowLimits.*member;
    return lowered;
  }
  [[nodiscard]] std::string words() const {
    return fmt::format("the limit {} ({})", name, kLowLimits.*member);
  }
};

constexpr std::array<Lowered, 4> kLowered{{{"file_bytes", &Limits::file_bytes},
                                           {"nesting", &Limits::nesting},
                                           {"entities", &Limits::entities},
                                           {"text_bytes", &Limits::text_bytes}}};

TEST_CASE("every reader keeps to the host's limits, and names the one that is passed") {
  for (const Lowered& limit : kLowered) {
    CAPTURE(limit.name);
    for (const Reader& reader : readers()) {
      CAPTURE(reader.name);
      if (limit.name == "entities" && !reader.makes_entities) continue;
      if (limit.name == "nesting" && reader.name == "Trizbort") continue;
      CHECK(refused_within_caps(limit.words(),
                                [&] { return reader.read(reader.sample, limit.limits()); }));
    }
    if (!Store::available()) continue;
    const ScratchFolder folder;
    must(Store::create(folder.file("world.db"), sample_game()));
    CHECK(refused_within_caps(limit.words(), [&] {
      return Store::read(folder.file("world.db"), {.limits = limit.limits()});
    }));
  }
}

TEST_CASE("under the default limits, every reader of JSON refuses a bomb within the caps") {
  const std::string deep(Limits().nesting + 1, '[');
  const std::string wordy = "[\"" + std::string(Limits().text_bytes + 1, 'x') + "\"]";
  for (const Reader& reader : readers()) {
    CAPTURE(reader.name);
    if (!reader.is_json && reader.name != "exec") continue;
    CHECK(refused_within_caps("the limit nesting (1000000)", [&] { return reader.read(deep); }));
    CHECK(
        refused_within_caps("the limit text_bytes (16777216)", [&] { return reader.read(wordy); }));
  }
}

// A source of these definitions, and of `count` entities that are all alike.
std::string crowd(const std::string& definitions, std::string_view entity, std::size_t count) {
  return R"({"diorama": 1, "ids": "wide", )" + definitions + R"(, "entities": [)" +
         repeated(entity, count) + "]}";
}

TEST_CASE("what instances inherit costs once for each prototype") {
  const std::string numbers = repeated("{},", 20'000);
  const std::string definitions =
      GENERATE_COPY(R"("prototypes": {"p": {"tags": [)" + repeated(R"("t{}",)", 4000) + "]}}",
                    R"("prototypes": {"p": {"name": ")" + repeated("é", 50'000) + "\"}}",
                    R"("traits": {"t": {"fields": {"f": "json"}, "index": {"fields": ["f"]}}},
         "prototypes": {"p": {"traits": {"t": {"f": [)" +
                        numbers + "]}}}}",
                    R"("prototypes": {"p": {"traits": {"t": {}}}},
         "traits": {"t": {"fields": {"f": {"type": "json", "default": [)" +
                        numbers + "]}}}}");
  CAPTURE(definitions.substr(0, 100));
  CHECK(holds_within_caps([&] {
    const WorldModel world = must(open_memory(crowd(definitions, R"({{"proto": "p"}},)", 50'000)));
    return must(world.named(world.name(world.by_id("o01")))).front() == world.by_id("o01");
  }));
}

TEST_CASE("what cannot be shared is refused by the limit expansion") {
  const std::string fields = repeated(R"("f{}": "int",)", 1000);
  const std::string source = GENERATE_COPY(
      crowd(R"("prototypes": {"p": {"traits": {"t": {}}}}, "traits": {"t": {"fields": {)" + fields +
                "}}}",
            R"({{"proto": "p"}},)", 3000),
      crowd(
          R"("traits": {"t": {"fields": {"f": {"type": "list", "of": {"type": "record", "fields": {)" +
              fields + "}}}}}}",
          R"({{"traits": {{"t": {{"f": [{{"f1": 1}}]}}}}}},)", 4000),
      crowd(R"("prototypes": {"p": {"tags": [)" + repeated(R"("t{}",)", 4000) + "]}," +
                repeated(R"("h{}": {{"extends": "p", "tags": ["x"]}},)", 1000) + "}",
            "", 0),
      crowd(R"("packs": ["clock"], "prototypes": {"p": {"traits": {"timers": {"pending": {)" +
                repeated(R"("t{}": {{"after": 5}},)", 1000) + "}}}}}",
            R"({{"proto": "p"}},)", 3000));
  CAPTURE(source.substr(0, 100));
  CHECK(refused_within_caps("the limit expansion (8", [&] { return open_memory(source); }));
}

TEST_CASE("a saved game opens though a source of its size would pass the limit expansion") {
  const std::string story = crowd(R"("story": "s", "prototypes": {"p": {"traits": {"t": {}}}},
    "traits": {"t": {"fields": {)" + repeated(R"("f{}": "int",)", 1000) +
                                      "}}}",
                                  "", 0);
  WorldModel played = must(open_memory(story));
  for (int i = 0; i < 3000; ++i) must(played.spawn("p"));
  CHECK(must(open_memory(must(write_save(played)))).hash() == played.hash());
  WorldModel world = must(open_memory(story));
  must(restore_memory(world, must(write_progress(played)), {.strict = true}));
  CHECK(world.hash() == played.hash());
}

TEST_CASE("a file that is too large is refused without being read") {
#ifdef __linux__
  const ScratchFolder folder;
  const std::string sparse = folder.file("huge.json");
  must(write_file(sparse, ""));
  std::filesystem::resize_file(sparse, Limits().file_bytes + 1);
  WorldModel world = bare_story();
  CHECK(refused_within_caps("the limit file_bytes (1073741824)", [&] { return open(sparse); }));
  CHECK(refused_within_caps("the limit file_bytes", [&] { return restore(world, sparse); }));
  CHECK(refused_within_caps("the limit file_bytes (1000000)", [] {
    return open("/dev/zero", {.limits = {.file_bytes = 1'000'000}});
  }));
#endif
}

#ifdef DIORAMA_WITH_ZLIB
// Gzipped spaces in base64. A block after a full flush stands alone, so it can be repeated. The
// stream has no end, which a reader that keeps to its limit never finds out.
std::string gzip_bomb(std::size_t megabytes) {
  std::vector<Bytef> spaces(std::size_t{1} << 20U, ' ');
  std::vector<Bytef> block(spaces.size());
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, 9, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  stream.next_in = spaces.data();
  stream.next_out = block.data();
  stream.avail_in = stream.avail_out = static_cast<uInt>(spaces.size());
  REQUIRE(deflate(&stream, Z_FULL_FLUSH) == Z_OK);
  block.resize(stream.total_out);
  deflateEnd(&stream);
  std::vector<Bytef> packed{0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0};
  for (std::size_t i = 0; i < megabytes; ++i)
    packed.insert(packed.end(), block.begin(), block.end());
  std::string text;
  for (std::size_t bit = 0; bit + 16 <= packed.size() * 8; bit += 6) {
    const unsigned pair = packed[bit / 8] * 256U + packed[bit / 8 + 1];
    text +=
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) &
                                                                           63U];
  }
  return text;
}

TEST_CASE("a gigabyte in a small gzip stream is refused within the caps") {
  const std::string save =
      R"({"version": "3.0.0", "engineState": {"worldSnapshot": ")" + gzip_bomb(1024) + "\"}}";
  const Limits limits{.unpacked_bytes = 8'000'000};
  CHECK(refused_within_caps("the limit unpacked_bytes (8000000)",
                            [&] { return open_memory(save, {.limits = limits}); }));
  CHECK(refused_within_caps("the limit unpacked_bytes (8000000)",
                            [&] { return read_info(save, limits); }));
}
#endif

TEST_CASE("a few bytes cannot ask for a huge board, or for countless entities") {
  const std::string level = R"({"diorama": 1, "packs": ["grid"], "entities": [{"key": "level",
      "traits": {"grid": {"width": 1000000, "height": 1000000}}}]})";
  constexpr std::string_view kWords = "the limit board_cells (4194304)";
  for (const char* reader : {"source", "document"}) {
    CHECK(refused_within_caps(kWords, [&] { return reader_named(reader).read(level); }));
  }
  // A save holds what a host made, so it loads, and what would use the board is refused.
  const std::string saved =
      must(write_save(must(open_memory(level, {.limits = {.board_cells = SIZE_MAX}}))));
  const WorldModel world = must(open_memory(saved));
  CHECK(
      refused_within_caps(kWords, [&] { return grid::render_text(world, world.by_key("level")); }));
  CHECK(
      refused_within_caps(kWords, [&] { return grid::render_svg(world, world.by_key("level")); }));

  const std::string twins =
      with_each(unsealed(must(read_file(project_file("fixtures/progress-1.json")))), R"(["9Vq",2])",
                R"(["9Vq",2000000000])");
  CHECK(refused_within_caps("the limit entities (8000000)",
                            [&] { return reader_named("progress").read(twins); }));
}

TEST_CASE("a formula that is too deep is refused, unless the host allows it") {
  const std::string source = R"({"diorama": 1, "packs": ["mud"], "prototypes": {"a:attribute:hp":
      {"traits": {"attribute_def": {"formula": ")" +
                             std::string(100'000, '-') + R"(7"}}}},
      "entities": [{"key": "orc", "traits": {"actor": {}, "living": {}}}]})";
  constexpr std::string_view kWords = "the limit formula_depth (100)";
  for (const char* reader : {"source", "document"}) {
    CHECK(refused_within_caps(kWords, [&] { return reader_named(reader).read(source); }));
  }
  const WorldModel allowed = must(open_memory(source, {.limits = {.formula_depth = 100'000}}));
  CHECK(must(mud::attribute(allowed, allowed.by_key("orc"), "hp")) == 7);
  const WorldModel loaded = must(open_memory(must(write_save(allowed))));
  CHECK(refused_within_caps(kWords,
                            [&] { return mud::attribute(loaded, loaded.by_key("orc"), "hp"); }));
}

TEST_CASE("definitions have fixed caps") {
  const auto refused = [](std::string_view words, std::string_view before, std::string_view item,
                          std::string_view after) {
    const std::string source = fmt::format(R"({{"diorama": 1, "entities": [], {}{}{}}})", before,
                                           repeated(item, 5000), after);
    return refused_within_caps(words, [&] { return open_memory(source); });
  };
  CHECK(refused("more than 4096 packs", R"("packs": [)", R"({{"pack": "p{}"}},)", "]"));
  CHECK(refused("more than 4096 traits", R"("traits": {)", R"("t{}": {{}},)", "}"));
  CHECK(refused("more than 4096 types", R"("types": {)", R"("t{}": "t",)", "}"));
  CHECK(refused("more than 4096 lasting variables", R"("lasting": [)", R"("v{}",)", "]"));
  CHECK(refused("more than 4096 tags", R"("prototypes": {"p": {"tags": [)", R"("t{}",)", "]}}"));
  CHECK(refused("more than 1024 fields", R"("traits": {"t": {"fields": {)", R"("f{}": "int",)",
                "}}}"));
  CHECK(refused("more than 1024 values",
                R"("traits": {"t": {"fields": {"e": {"type": "enum", "values": [)", R"("v{}",)",
                "]}}}}"));
  constexpr std::string_view kTooLong = "cannot have more than 255 bytes";
  CHECK(refused(kTooLong, R"("packs": [{"pack": ")", "p", R"("}])"));
  CHECK(refused(kTooLong, R"("traits": {")", "t", R"(": {}})"));
  CHECK(refused(kTooLong, R"("traits": {"t": {"fields": {")", "f", R"(": "int"}}})"));
  CHECK(refused(kTooLong, R"("types": {")", "t", R"(": "t"})"));
  CHECK(refused(kTooLong, R"("prototypes": {")", "p", R"(": {}})"));
}

}  // namespace
}  // namespace diorama::test
