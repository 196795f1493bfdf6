// What the binding must know that C's types do not say. Each entry is `DECLARATION` or
// `DECLARATION.PARAMETER`, and one that the headers no longer have stops the generator.

import { api, type CFunction } from "./model.js";

/** Entities that are never none. Any other, outside a list, may be null. */
export const ALWAYS_AN_ENTITY = [
  "dio_action.actor",
  "dio_clone.copy",
  "dio_create.entity",
  "dio_create_from.entity",
  "dio_create_with_id.entity",
  "dio_entity_from_json.entity",
  "dio_find.entity",
  "dio_find_by_name.entity",
  "dio_grid_group_fn.thing",
  "dio_grid_movement_fn.agent",
  "dio_grid_objective_fn.agent",
  "dio_grid_objective_fn.level",
  "dio_key_fn.key",
  "dio_key_fn.lock",
  "dio_mud_deliver.held",
  "dio_mud_event.subject",
  "dio_mud_split_stack.piece",
  "dio_noun_match.thing",
  "dio_scope_fn.actor",
  "dio_sighting.thing",
  "dio_spawn.entity",
  "dio_test_expect.entity",
  "dio_test_pick.entity",
  "dio_weight_fn.thing",
];

/** Bytes that a call may have none of. */
export const MAYBE_NO_BYTES = ["dio_inbox_take.parcel"];

/** Outputs of callbacks that start with something worth reading, and so are arguments too. */
export const STARTING_VALUES = ["dio_weight_fn.weight"];

/** Values whose form src/reports.ts describes. */
export const REPORTS: Readonly<Record<string, string>> = {
  "dio_check.findings": "Finding[]",
  "dio_check_world.findings": "Finding[]",
  "dio_diff.changes": "Change[]",
  "dio_document_findings.findings": "Finding[]",
  "dio_field_info.info": "FieldInfo",
  "dio_file_info.info": "FileInfo",
  "dio_grid_draw_list.sprites": "Sprite[]",
  "dio_import_trizbort.report": "ImportReport",
  "dio_map_layout.layout": "MapLayout",
  "dio_read_feed.changes": "Change[]",
  "dio_restore_def.report": "RestoreReport",
  "dio_trait_info.info": "TraitInfo",
  "dio_world_def.report": "OpenReport",
};

/** Functions whose work the binding does itself: memory, errors and reading values. */
export function isPlumbing({ name, header }: CFunction): boolean {
  if (name === "dio_version") return false;
  return ["base.h", "values.h"].includes(header) || /_(free|init)$|^dio_actions_/.test(name);
}

const declared = new Set([
  ...[...api.functions, ...api.callbacks].flatMap(({ name, parameters }) => [
    name,
    ...parameters.map((each) => `${name}.${each.name}`),
  ]),
  ...api.structs.flatMap(({ name, members }) =>
    (members ?? []).map((each) => `${name}.${each.name}`),
  ),
]);
for (const entry of [
  ALWAYS_AN_ENTITY,
  MAYBE_NO_BYTES,
  STARTING_VALUES,
  Object.keys(REPORTS),
].flat()) {
  if (!declared.has(entry))
    throw new Error(`tools/notes.ts names ${entry}, which the headers lack`);
}
