// What the binding must know that C's types do not say. Each entry is `DECLARATION` or
// `DECLARATION.PARAMETER`, and one that the headers no longer have stops the generator.

import { api, type CFunction } from "./model.js";

/** Values whose form src/reports.ts describes. */
export const REPORTS: Readonly<Record<string, string>> = {
  "dio_begin_story.turn": "Turn",
  "dio_check.findings": "Finding[]",
  "dio_check_world.findings": "Finding[]",
  "dio_describe_rules.description": "RulesInfo",
  "dio_diff.changes": "Change[]",
  "dio_document_findings.findings": "Finding[]",
  "dio_explore.report": "Exploration",
  "dio_field_info.info": "FieldInfo",
  "dio_file_info.info": "FileInfo",
  "dio_grid_draw_list.sprites": "Sprite[]",
  "dio_import_trizbort.report": "ImportReport",
  "dio_map_layout.layout": "MapLayout",
  "dio_play_turn.turn": "Turn",
  "dio_read_feed.changes": "Change[]",
  "dio_restore_def.report": "RestoreReport",
  "dio_trait_info.info": "TraitInfo",
  "dio_try_patch.report": "PatchReport",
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
for (const entry of Object.keys(REPORTS)) {
  if (!declared.has(entry))
    throw new Error(`tools/notes.ts names ${entry}, which the headers lack`);
}
