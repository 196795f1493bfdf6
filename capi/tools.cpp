#include "diorama/c/tools.h"

#include <memory>

#include "defs.hpp"
#include "diorama/c/values.h"
#include "diorama/comparison.hpp"
#include "diorama/map_layout.hpp"
#include "diorama/source_schema.hpp"
#include "diorama/starter.hpp"
#include "diorama/trizbort.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

dio_status dio_map_layout(const dio_world* world, dio_value** layout) {
  return reading(world, layout, map_to_value);
}

dio_status dio_map_json(const dio_world* world, char** json) {
  return reading(world, json, map_to_json);
}

dio_status dio_map_svg(const dio_world* world, char** svg) {
  return reading(world, svg, map_to_svg);
}

dio_status dio_import_trizbort(const void* bytes, size_t size, const dio_limits* limits,
                               char** source, dio_value** report) {
  return attempt([&] {
    require_output(source);
    const ImportedStory story =
        must(import_trizbort(bytes_of(bytes, size, "bytes"), {.limits = limits_of(limits)}));
    deliver(source, story.source, report, must(import_report(story)));
  });
}

dio_status dio_compare_stories(const dio_world* before, const dio_world* after,
                               dio_value** differences) {
  return reading(after, differences, [&](const WorldModel& w) {
    return differences_to_value(must(compare_stories(model(before), w)));
  });
}

dio_status dio_starter_story(const char* title, char** source) {
  return attempt(source, [&] { return starter_story(utf8_or_empty(title, "title")); });
}

dio_status dio_write_starter_story(const char* file, const char* title) {
  return attempt(
      [&] { return write_starter_story(utf8(file, "file"), utf8_or_empty(title, "title")); });
}

dio_status dio_source_schema(const dio_world* world, char** json) {
  return attempt(json, [&] {
    return world != nullptr ? source_schema(model(world).registry()) : source_schema();
  });
}
