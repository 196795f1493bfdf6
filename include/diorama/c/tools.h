#ifndef DIORAMA_C_TOOLS_H
#define DIORAMA_C_TOOLS_H

// Tools for authors: maps, Trizbort's files, comparisons, a starter story and a JSON Schema.
// docs/tools.md has the members of each report.

#include "diorama/c/world.h"

/// Gives each room a cell of a grid, by its compass exits, and each exit a line that crosses no
/// room: a map of `columns`, `rows`, `box`, `rooms` and `links`. It is the same for the same world.
DIO_API dio_status dio_map_layout(const dio_world* world, dio_value** layout);
/// As `dio_map_layout`, but gives JSON, without the entities. Free the text with `dio_free`.
DIO_API dio_status dio_map_json(const dio_world* world, char** json);
/// Draws the map as an SVG picture. No name can become markup in it. Free the text with `dio_free`.
DIO_API dio_status dio_map_svg(const dio_world* world, char** svg);

/// Turns a Trizbort map, XML or JSON, into a world source. `report` is a map of `rooms`, `exits`,
/// `objects` and `notes`, which says what could not be used. DIO_BAD_SAVE, with a line and a
/// column, if it is no such map; DIO_UNSUPPORTED in a build without pugixml.
DIO_API dio_status dio_import_trizbort(const void* bytes, size_t size,
                                       DIO_NULLABLE const dio_limits* limits, char** source,
                                       DIO_NULLABLE dio_value** report);

/// How two stories differ, for an author and so without IDs: a list of maps of `kind`, `subject`
/// and `text`. It has what `dio_diff` finds, and differences of title, goal and definitions.
DIO_API dio_status dio_compare_stories(const dio_world* before, const dio_world* after,
                                       dio_value** differences);

/// Gives the source of a small story that can be won, with an IFID of its own. Free the text with
/// `dio_free`.
DIO_API dio_status dio_starter_story(DIO_NULLABLE const char* title, char** source);
/// Writes what `dio_starter_story` gives to a new file. DIO_CONFLICT if anything is there already.
DIO_API dio_status dio_write_starter_story(const char* file, DIO_NULLABLE const char* title);

/// A JSON Schema (draft 7) of world sources, with the traits of the built-in packs. Given a world,
/// it has that story's traits too, and refuses unknown ones.
DIO_API dio_status dio_source_schema(DIO_NULLABLE const dio_world* world, char** json);

#endif
