#ifndef DIORAMA_C_CHECK_H
#define DIORAMA_C_CHECK_H

// What is wrong with a story, all at once and in an author's terms. docs/findings.md has the codes.
//
// A finding is a map of `severity` ("error" or "warning"), `code`, `file`, `line` and `column` (0
// where there is no place), `name` (of the entity that it is about, or ""), `message` and `fix`.
// Where the caller has the world, `entity` is that entity.

#include "diorama/c/world.h"

/// Lists the findings in the def's `file` or `source`: a source, a save or a legacy save. Whatever
/// is wrong inside it is a finding, and no failure. The def's `report` is left alone.
DIO_API dio_status dio_check(const dio_world_def* def, dio_value** findings);
/// Lists the warnings about a world as it now stands.
DIO_API dio_status dio_check_world(const dio_world* world, dio_value** findings);

#endif
