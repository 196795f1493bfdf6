// The C API of Diorama 1.1, written by `./dev freeze`. Once that is
// released, this file never changes.
// clang-format off
#ifndef DIORAMA_DIORAMA_H
#define DIORAMA_DIORAMA_H
#ifndef DIORAMA_C_ACTIONS_H
#define DIORAMA_C_ACTIONS_H
#ifndef DIORAMA_C_PERCEPTION_H
#define DIORAMA_C_PERCEPTION_H
#ifndef DIORAMA_C_BASE_H
#define DIORAMA_C_BASE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if defined(_WIN32) && defined(DIORAMA_EXPORTING)
#define DIO_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define DIO_VISIBLE __attribute__((visibility("default")))
#else
#define DIO_VISIBLE
#endif
#ifdef __cplusplus
#define DIO_API extern "C" DIO_VISIBLE
#else
#define DIO_API DIO_VISIBLE
#endif
#ifdef __GNUC__
#define DIO_DEPRECATED __attribute__((deprecated))
#else
#define DIO_DEPRECATED
#endif
#define DIO_NULLABLE
#define DIO_MAYBE_NONE
#define DIO_IN_OUT
typedef struct dio_world dio_world;
typedef struct dio_value dio_value;
typedef struct dio_pack dio_pack;
typedef uint64_t dio_entity;
typedef uint64_t dio_trait;
typedef uint64_t dio_field;
typedef int32_t dio_status;
enum {
  DIO_OK = 0,
  DIO_NOT_FOUND = 1,
  DIO_AMBIGUOUS = 2,
  DIO_CYCLE = 3,
  DIO_ID_OVERFLOW = 4,
  DIO_INVALID_VALUE = 5,
  DIO_UNKNOWN_TRAIT = 6,
  DIO_UNKNOWN_FIELD = 7,
  DIO_BAD_SAVE = 8,
  DIO_NO_HISTORY = 9,
  DIO_BAD_REQUEST = 10,
  DIO_OUT_OF_MEMORY = 11,
  DIO_IO = 12,
  DIO_LIMIT = 13,
  DIO_BUSY = 14,
  DIO_CONFLICT = 15,
  DIO_UNSUPPORTED = 16,
  DIO_CORRUPT = 17,
  DIO_EXPECTATION = 18,
  DIO_FEED_LOST = 19,
  DIO_CANCELLED = 20
};
typedef dio_status (*dio_change_fn)(dio_world* world, void* user);
typedef void (*dio_release_fn)(void* user);
DIO_API dio_status dio_on_release(dio_release_fn release, void* user);
DIO_API const char* dio_version(void);
DIO_API const char* dio_status_name(dio_status status);
DIO_API dio_status dio_error_status(void);
DIO_API const char* dio_error_message(void);
DIO_API uint32_t dio_error_line(void);
DIO_API uint32_t dio_error_column(void);
DIO_API dio_status dio_fail(dio_status status, const char* message);
DIO_API void dio_free(DIO_NULLABLE void* memory);
#endif
enum { DIO_REASON_SIZE = 32 };
typedef struct dio_verdict {
  bool allowed;
  char reason[DIO_REASON_SIZE];
  DIO_MAYBE_NONE dio_entity subject;
  DIO_MAYBE_NONE dio_entity other;
} dio_verdict;
DIO_API bool dio_is_shut(const dio_world* world, dio_entity thing);
DIO_API bool dio_gives_light(const dio_world* world, dio_entity thing);
DIO_API bool dio_is_lit(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_scope(const dio_world* world, dio_entity actor, dio_entity* things,
                             size_t capacity, size_t* total);
DIO_API dio_status dio_reachable(const dio_world* world, dio_entity actor, dio_entity* things,
                                 size_t capacity, size_t* total);
DIO_API dio_status dio_check_sight(const dio_world* world, dio_entity actor, dio_entity thing,
                                   dio_verdict* verdict);
DIO_API dio_status dio_check_reach(const dio_world* world, dio_entity actor, dio_entity thing,
                                   dio_verdict* verdict);
typedef int32_t dio_placement;
enum {
  DIO_PLACED_IN = 0,
  DIO_PLACED_ON = 1,
  DIO_PLACED_CARRIED = 2,
  DIO_PLACED_WORN = 3,
  DIO_PLACED_PART = 4,
  DIO_PLACED_UNDER = 5,
  DIO_PLACED_BEHIND = 6
};
typedef struct dio_sighting {
  dio_entity thing;
  DIO_MAYBE_NONE dio_entity holder;
  size_t depth;
  size_t count;
  dio_placement placement;
  bool scenery;
} dio_sighting;
DIO_API dio_status dio_survey(const dio_world* world, dio_entity actor,
                              DIO_NULLABLE DIO_MAYBE_NONE dio_entity* place, dio_sighting* things,
                              size_t capacity, size_t* total);
DIO_API bool dio_are_identical(const dio_world* world, dio_entity a, dio_entity b);
typedef struct dio_noun_def {
  size_t size;
  const char* const* articles;
  size_t article_count;
  const char* const* plural_endings;
  size_t plural_ending_count;
} dio_noun_def;
DIO_API dio_status dio_noun_def_init(dio_noun_def* def, size_t size);
typedef int32_t dio_fit;
enum {
  DIO_FIT_PARTIAL = 1,
  DIO_FIT_NOUN = 2,
  DIO_FIT_NAME = 3,
  DIO_FIT_PLURAL = 4
};
typedef struct dio_noun_match {
  dio_entity thing;
  dio_fit fit;
} dio_noun_match;
DIO_API dio_status dio_match_noun(const dio_world* world, dio_entity actor, const char* phrase,
                                  DIO_NULLABLE const dio_noun_def* def, dio_noun_match* matches,
                                  size_t capacity, size_t* total);
DIO_API dio_status dio_match_noun_among(const dio_world* world, const dio_entity* candidates,
                                        size_t count, const char* phrase,
                                        DIO_NULLABLE const dio_noun_def* def,
                                        dio_noun_match* matches, size_t capacity, size_t* total);
DIO_API dio_status dio_resolve_noun(const dio_world* world, dio_entity actor, const char* phrase,
                                    DIO_NULLABLE const dio_noun_def* def, dio_entity* things,
                                    size_t capacity, size_t* total);
#endif
typedef struct dio_action {
  const char* verb;
  dio_entity actor;
  DIO_MAYBE_NONE dio_entity thing;
  DIO_MAYBE_NONE dio_entity other;
  const char* word;
} dio_action;
DIO_API dio_status dio_check_action(const dio_world* world, const dio_action* action,
                                    dio_verdict* verdict);
DIO_API dio_status dio_perform(dio_world* world, const dio_action* action, dio_verdict* verdict);
typedef struct dio_actions dio_actions;
DIO_API size_t dio_actions_count(const dio_actions* actions);
DIO_API const dio_action* dio_actions_at(const dio_actions* actions, size_t index);
DIO_API void dio_actions_free(DIO_NULLABLE dio_actions* actions);
DIO_API dio_status dio_possible_actions(const dio_world* world, dio_entity actor,
                                        dio_actions** actions);
DIO_API dio_status dio_format_action(const dio_world* world, const dio_action* action, char** text);
DIO_API dio_status dio_parse_actions(const dio_world* world, const char* lines,
                                     dio_actions** actions);
DIO_API dio_status dio_total_weight(const dio_world* world, dio_entity thing, double* weight);
DIO_API dio_status dio_carried_weight(const dio_world* world, dio_entity holder, double* weight);
DIO_API dio_status dio_key_fits(const dio_world* world, dio_entity key, dio_entity lock,
                                bool* fits);
#endif
#ifndef DIORAMA_C_CHANGES_H
#define DIORAMA_C_CHANGES_H
typedef struct dio_feed_cursor {
  uint64_t feed;
  uint64_t position;
} dio_feed_cursor;
DIO_API dio_status dio_open_feed(dio_world* world, size_t steps, dio_feed_cursor* cursor);
DIO_API dio_status dio_read_feed(const dio_world* world, DIO_IN_OUT dio_feed_cursor* cursor,
                                 dio_value** changes);
DIO_API dio_status dio_read_feed_json(const dio_world* world, DIO_IN_OUT dio_feed_cursor* cursor,
                                      char** json);
DIO_API dio_status dio_read_feed_text(const dio_world* world, DIO_IN_OUT dio_feed_cursor* cursor,
                                      char** text);
DIO_API dio_status dio_close_feed(dio_world* world);
DIO_API dio_status dio_diff(const dio_world* before, const dio_world* after, dio_value** changes);
DIO_API dio_status dio_diff_json(const dio_world* before, const dio_world* after, char** json);
DIO_API dio_status dio_diff_text(const dio_world* before, const dio_world* after, char** text);
#endif
#ifndef DIORAMA_C_CHECK_H
#define DIORAMA_C_CHECK_H
#ifndef DIORAMA_C_WORLD_H
#define DIORAMA_C_WORLD_H
typedef struct dio_limits {
  size_t size;
  size_t file_bytes;
  size_t unpacked_bytes;
  size_t nesting;
  size_t entities;
  size_t text_bytes;
  size_t board_cells;
  size_t formula_depth;
  size_t expansion;
} dio_limits;
DIO_API dio_status dio_limits_init(dio_limits* limits, size_t size);
typedef void (*dio_log_fn)(const char* message, void* user);
typedef dio_status (*dio_read_file_fn)(const char* file, void* user, const void** bytes,
                                       size_t* size);
typedef struct dio_world_def {
  size_t size;
  const char* file;
  const void* source;
  size_t source_size;
  const dio_pack* const* packs;
  size_t pack_count;
  const dio_limits* limits;
  dio_log_fn log;
  void* log_user;
  dio_read_file_fn read_file;
  void* read_file_user;
  dio_value** report;
  bool wide_ids;
  bool core_only;
} dio_world_def;
DIO_API dio_status dio_world_def_init(dio_world_def* def, size_t size);
DIO_API dio_status dio_world_open(const dio_world_def* def, dio_world** world);
DIO_API dio_status dio_world_new_like(const dio_world* world, dio_world** empty);
DIO_API dio_status dio_world_free(DIO_NULLABLE dio_world* world);
DIO_API dio_status dio_load(dio_world* world, const dio_world_def* def);
DIO_API dio_status dio_save(const dio_world* world, const char* file);
DIO_API dio_status dio_save_memory(const dio_world* world, char** bytes, DIO_NULLABLE size_t* size);
DIO_API dio_status dio_export(const dio_world* world, const char* file);
DIO_API dio_status dio_export_memory(const dio_world* world, char** bytes,
                                     DIO_NULLABLE size_t* size);
DIO_API int32_t dio_source_format(void);
DIO_API int32_t dio_save_format(void);
DIO_API dio_status dio_file_info(const dio_world_def* def, dio_value** info);
DIO_API dio_status dio_file_read(const char* file, DIO_NULLABLE const dio_limits* limits,
                                 char** bytes, DIO_NULLABLE size_t* size);
DIO_API dio_status dio_file_write(const char* file, const void* bytes, size_t size);
typedef struct dio_story_def {
  size_t size;
  const char* id;
  const char* title;
  const char* edition;
  const char* metadata_json;
  const char* declarations_json;
} dio_story_def;
DIO_API dio_status dio_story_def_init(dio_story_def* def, size_t size);
DIO_API dio_status dio_set_story(dio_world* world, const dio_story_def* def);
DIO_API const char* dio_story_id(const dio_world* world);
DIO_API const char* dio_story_title(const dio_world* world);
DIO_API const char* dio_story_edition(const dio_world* world);
DIO_API const char* dio_story_identity(const dio_world* world);
DIO_API const dio_value* dio_story_metadata(const dio_world* world);
DIO_API const dio_value* dio_story_declarations(const dio_world* world);
DIO_API bool dio_has_wide_ids(const dio_world* world);
DIO_API dio_status dio_widen_ids(dio_world* world);
DIO_API dio_status dio_world_limits(const dio_world* world, dio_limits* limits);
DIO_API dio_status dio_set_log(dio_world* world, DIO_NULLABLE dio_log_fn log, void* user);
DIO_API dio_status dio_set_user_data(dio_world* world, const char* name, void* user);
DIO_API void* dio_user_data(const dio_world* world, const char* name);
#endif
DIO_API dio_status dio_check(const dio_world_def* def, dio_value** findings);
DIO_API dio_status dio_check_world(const dio_world* world, dio_value** findings);
#endif
#ifndef DIORAMA_C_DEFINITIONS_H
#define DIORAMA_C_DEFINITIONS_H
DIO_API dio_status dio_define_trait(dio_world* world, const char* name, const char* schema_json);
DIO_API dio_status dio_define_type(dio_world* world, const char* name, char prefix);
DIO_API dio_status dio_define_prototype(dio_world* world, const char* proto, const char* json);
DIO_API dio_status dio_pack_new(const char* name, const char* version, dio_pack** pack);
DIO_API void dio_pack_free(DIO_NULLABLE dio_pack* pack);
DIO_API dio_status dio_pack_add_dependency(dio_pack* pack, const char* name);
DIO_API dio_status dio_pack_add_trait(dio_pack* pack, const char* name, const char* schema_json);
DIO_API dio_status dio_pack_add_type(dio_pack* pack, const char* name, char prefix);
DIO_API dio_status dio_pack_add_prototype(dio_pack* pack, const char* proto, const char* json);
DIO_API dio_status dio_pack_set_finish_source(dio_pack* pack, DIO_NULLABLE dio_change_fn finish,
                                              void* user);
DIO_API dio_status dio_install(dio_world* world, const dio_pack* pack);
DIO_API dio_status dio_use_pack(dio_world* world, const char* pack);
DIO_API dio_status dio_all_traits(const dio_world* world, dio_trait* traits, size_t capacity,
                                  size_t* total);
DIO_API const char* dio_trait_name(const dio_world* world, dio_trait trait);
DIO_API dio_status dio_trait_fields(const dio_world* world, dio_trait trait, dio_field* fields,
                                    size_t capacity, size_t* total);
DIO_API dio_status dio_trait_info(const dio_world* world, dio_trait trait, dio_value** info);
DIO_API dio_status dio_trait_to_json(const dio_world* world, dio_trait trait, char** json);
DIO_API dio_trait dio_field_trait(const dio_world* world, dio_field field);
DIO_API const char* dio_field_name(const dio_world* world, dio_field field);
DIO_API const char* dio_field_type(const dio_world* world, dio_field field);
DIO_API dio_status dio_field_info(const dio_world* world, dio_field field, dio_value** info);
DIO_API char dio_type_prefix(const dio_world* world, const char* type);
DIO_API dio_status dio_prototypes(const dio_world* world, const char** protos, size_t capacity,
                                  size_t* total);
DIO_API dio_status dio_prototype_info(const dio_world* world, const char* proto, dio_value** info);
DIO_API dio_status dio_packs(const dio_world* world, const char** names, size_t capacity,
                             size_t* total);
DIO_API dio_status dio_pack_info(const dio_world* world, const char* pack, dio_value** info);
#endif
#ifndef DIORAMA_C_DOCUMENT_H
#define DIORAMA_C_DOCUMENT_H
typedef struct dio_document dio_document;
typedef uint32_t dio_node;
DIO_API dio_status dio_document_open(const dio_world_def* def, dio_document** document);
DIO_API dio_status dio_document_free(DIO_NULLABLE dio_document* document);
DIO_API dio_status dio_document_save(const dio_document* document, const char* file);
DIO_API dio_status dio_document_save_memory(const dio_document* document, char** bytes,
                                            DIO_NULLABLE size_t* size);
DIO_API dio_status dio_document_findings(const dio_document* document, dio_value** findings);
DIO_API const dio_world* dio_document_world(const dio_document* document);
DIO_API dio_entity dio_document_entity(const dio_document* document, dio_node node);
DIO_API dio_node dio_document_node(const dio_document* document, dio_entity entity);
DIO_API dio_status dio_document_children(const dio_document* document, dio_node node,
                                         dio_node* children, size_t capacity, size_t* total);
DIO_API dio_status dio_document_parent(const dio_document* document, dio_node node,
                                       dio_node* parent);
DIO_API dio_status dio_document_position(const dio_document* document, dio_node node,
                                         uint32_t* line, uint32_t* column);
DIO_API dio_status dio_document_find(const dio_document* document, const char* reference,
                                     dio_node* node);
DIO_API dio_status dio_document_get(const dio_document* document, dio_node node, const char* path,
                                    char** json);
DIO_API dio_status dio_document_add(dio_document* document, const char* json, dio_node parent,
                                    dio_node before, DIO_NULLABLE dio_node* node);
DIO_API dio_status dio_document_move(dio_document* document, dio_node node, dio_node parent,
                                     dio_node before);
DIO_API dio_status dio_document_remove(dio_document* document, dio_node node);
DIO_API dio_status dio_document_connect(dio_document* document, dio_node from,
                                        const char* direction, dio_node to, dio_node door,
                                        bool one_way, DIO_NULLABLE const char* back);
DIO_API dio_status dio_document_reference(dio_document* document, dio_node node, char** reference);
DIO_API dio_status dio_document_rename(dio_document* document, dio_node node, const char* name);
DIO_API dio_status dio_document_set_key(dio_document* document, dio_node node, const char* key);
DIO_API dio_status dio_document_add_keys(dio_document* document);
DIO_API dio_status dio_document_set(dio_document* document, dio_node node, const char* path,
                                    const char* json);
DIO_API dio_status dio_document_erase(dio_document* document, dio_node node, const char* path);
DIO_API dio_status dio_document_rename_definition(dio_document* document, const char* path,
                                                  const char* name);
DIO_API dio_status dio_document_declare_renames(dio_document* document, bool on);
DIO_API dio_status dio_document_replace(dio_document* document, const void* bytes, size_t size);
DIO_API dio_status dio_document_begin(dio_document* document);
DIO_API dio_status dio_document_commit(dio_document* document);
DIO_API dio_status dio_document_rollback(dio_document* document);
DIO_API dio_status dio_document_undo(dio_document* document);
DIO_API dio_status dio_document_redo(dio_document* document);
DIO_API size_t dio_document_undo_depth(const dio_document* document);
DIO_API size_t dio_document_redo_depth(const dio_document* document);
#endif
#ifndef DIORAMA_C_EDITIONS_H
#define DIORAMA_C_EDITIONS_H
DIO_API dio_status dio_mark_opened(dio_world* world);
DIO_API dio_status dio_save_progress(const dio_world* world, const char* file);
DIO_API dio_status dio_save_progress_memory(const dio_world* world, char** bytes,
                                            DIO_NULLABLE size_t* size);
DIO_API int32_t dio_progress_format(void);
typedef dio_status (*dio_migrate_fn)(dio_world* world, const dio_value* report, void* user);
typedef struct dio_restore_def {
  size_t size;
  const char* file;
  const void* source;
  size_t source_size;
  dio_migrate_fn migrate;
  void* migrate_user;
  dio_value** report;
  bool strict;
  bool keep_order;
} dio_restore_def;
DIO_API dio_status dio_restore_def_init(dio_restore_def* def, size_t size);
DIO_API dio_status dio_restore(dio_world* world, const dio_restore_def* def);
#endif
#ifndef DIORAMA_C_ENTITIES_H
#define DIORAMA_C_ENTITIES_H
typedef struct dio_entity_def {
  size_t size;
  const char* name;
  const char* type;
  const char* key;
  const char* proto;
  DIO_MAYBE_NONE dio_entity parent;
  const char* traits_json;
} dio_entity_def;
DIO_API dio_status dio_entity_def_init(dio_entity_def* def, size_t size);
DIO_API dio_status dio_create(dio_world* world, const char* name, DIO_NULLABLE const char* type,
                              dio_entity* entity);
DIO_API dio_status dio_create_from(dio_world* world, const dio_entity_def* def, dio_entity* entity);
DIO_API DIO_DEPRECATED dio_status dio_create_with_id(dio_world* world, const char* id,
                                                     const char* name, dio_entity* entity);
DIO_API dio_status dio_spawn(dio_world* world, const char* proto, dio_entity* entity);
DIO_API dio_status dio_clone(dio_world* world, dio_entity entity, dio_entity* copy);
typedef int32_t dio_removal;
enum {
  DIO_REMOVE_CONTENTS = 0,
  DIO_SPILL_CONTENTS = 1
};
DIO_API dio_status dio_remove(dio_world* world, dio_entity entity, dio_removal removal);
DIO_API bool dio_exists(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_check_entity(const dio_world* world, dio_entity entity);
DIO_API size_t dio_count(const dio_world* world);
DIO_API dio_status dio_entities(const dio_world* world, dio_entity* entities, size_t capacity,
                                size_t* total);
DIO_API const char* dio_id(const dio_world* world, dio_entity entity);
DIO_API const char* dio_type(const dio_world* world, dio_entity entity);
DIO_API const char* dio_proto(const dio_world* world, dio_entity entity);
DIO_API const char* dio_name(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_describe(const dio_world* world, dio_entity entity, char** text);
DIO_API dio_status dio_rename(dio_world* world, dio_entity entity, const char* name);
DIO_API const char* dio_key(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_set_key(dio_world* world, dio_entity entity, const char* key);
DIO_API const char* dio_uuid(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_ensure_uuid(dio_world* world, dio_entity entity, const char** uuid);
DIO_API dio_status dio_find(const dio_world* world, const char* reference, dio_entity* entity);
DIO_API dio_status dio_find_by_name(const dio_world* world, const char* name, dio_entity* entity);
DIO_API dio_status dio_named(const dio_world* world, const char* name, dio_entity* entities,
                             size_t capacity, size_t* total);
DIO_API dio_entity dio_by_id(const dio_world* world, const char* id);
DIO_API dio_entity dio_by_key(const dio_world* world, const char* key);
DIO_API dio_entity dio_by_uuid(const dio_world* world, const char* uuid);
DIO_API dio_status dio_move(dio_world* world, dio_entity thing, dio_entity dest);
DIO_API dio_status dio_move_before(dio_world* world, dio_entity thing, dio_entity sibling);
DIO_API dio_entity dio_location(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_contents(const dio_world* world, dio_entity holder, dio_entity* entities,
                                size_t capacity, size_t* total);
DIO_API dio_entity dio_first_content(const dio_world* world, dio_entity holder);
DIO_API dio_entity dio_next_sibling(const dio_world* world, dio_entity entity);
DIO_API bool dio_encloses(const dio_world* world, dio_entity holder, dio_entity thing);
DIO_API dio_status dio_descendants(const dio_world* world, dio_entity holder, dio_entity* entities,
                                   size_t capacity, size_t* total);
#endif
#ifndef DIORAMA_C_EXPLORE_H
#define DIORAMA_C_EXPLORE_H
DIO_API dio_status dio_goal_met(const dio_world* world, bool* met);
typedef dio_status (*dio_won_fn)(const dio_world* world, void* user, bool* won);
typedef dio_status (*dio_moves_fn)(const dio_world* world, void* user, const char** lines);
typedef dio_status (*dio_play_fn)(dio_world* world, const char* move, void* user);
typedef dio_status (*dio_state_key_fn)(const dio_world* world, void* user, uint64_t* key);
typedef bool (*dio_search_progress_fn)(size_t states, double seconds, void* user);
typedef struct dio_explore_def {
  size_t size;
  DIO_MAYBE_NONE dio_entity actor;
  dio_won_fn won;
  dio_moves_fn moves;
  dio_play_fn play;
  dio_state_key_fn key;
  dio_search_progress_fn progress;
  void* user;
  size_t max_states;
  size_t max_bytes;
  double max_seconds;
  size_t extra_states;
  size_t max_dead_ends;
  bool prune;
  bool order_matters;
  uint64_t seed;
  const char* guide;
  bool first_win;
} dio_explore_def;
DIO_API dio_status dio_explore_def_init(dio_explore_def* def, size_t size);
DIO_API dio_status dio_explore(const dio_world* world, DIO_NULLABLE const dio_explore_def* def,
                               dio_value** report, DIO_NULLABLE char** walkthrough);
DIO_API dio_status dio_replay(const dio_world* world, const char* walkthrough,
                              DIO_NULLABLE const dio_explore_def* def, DIO_NULLABLE size_t* moves);
DIO_API dio_status dio_try_patch(const dio_world* before, const dio_world* after,
                                 const char* const* walkthroughs, size_t count,
                                 DIO_NULLABLE const dio_explore_def* def, dio_value** report,
                                 DIO_NULLABLE char** text);
#endif
#ifndef DIORAMA_C_FIELDS_H
#define DIORAMA_C_FIELDS_H
DIO_API dio_status dio_attach(dio_world* world, dio_entity entity, const char* trait);
DIO_API dio_status dio_detach(dio_world* world, dio_entity entity, const char* trait);
DIO_API bool dio_has(const dio_world* world, dio_entity entity, const char* trait);
DIO_API dio_status dio_traits(const dio_world* world, dio_entity entity, dio_trait* traits,
                              size_t capacity, size_t* total);
DIO_API dio_status dio_get_bool(const dio_world* world, dio_entity entity, const char* trait,
                                const char* path, bool* value);
DIO_API dio_status dio_get_int(const dio_world* world, dio_entity entity, const char* trait,
                               const char* path, int64_t* value);
DIO_API dio_status dio_get_float(const dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, double* value);
DIO_API dio_status dio_get_string(const dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, const char** value);
DIO_API dio_status dio_get_entity(const dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, DIO_MAYBE_NONE dio_entity* value);
DIO_API dio_status dio_get_value(const dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, dio_value** value);
DIO_API dio_status dio_peek(const dio_world* world, dio_entity entity, const char* trait,
                            const char* path, const dio_value** value);
DIO_API dio_status dio_set_bool(dio_world* world, dio_entity entity, const char* trait,
                                const char* path, bool value);
DIO_API dio_status dio_set_int(dio_world* world, dio_entity entity, const char* trait,
                               const char* path, int64_t value);
DIO_API dio_status dio_set_float(dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, double value);
DIO_API dio_status dio_set_string(dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, const char* value);
DIO_API dio_status dio_set_entity(dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, dio_entity value);
DIO_API dio_status dio_set_value(dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, DIO_NULLABLE const dio_value* value);
DIO_API dio_status dio_erase(dio_world* world, dio_entity entity, const char* trait,
                             const char* path);
DIO_API dio_status dio_resolve_trait(const dio_world* world, const char* trait, dio_trait* key);
DIO_API dio_status dio_resolve_field(const dio_world* world, const char* trait, const char* field,
                                     dio_field* key);
DIO_API dio_status dio_attach_trait(dio_world* world, dio_entity entity, dio_trait trait);
DIO_API dio_status dio_detach_trait(dio_world* world, dio_entity entity, dio_trait trait);
DIO_API bool dio_has_trait(const dio_world* world, dio_entity entity, dio_trait trait);
DIO_API dio_status dio_read_bool(const dio_world* world, dio_entity entity, dio_field field,
                                 bool* value);
DIO_API dio_status dio_read_int(const dio_world* world, dio_entity entity, dio_field field,
                                int64_t* value);
DIO_API dio_status dio_read_float(const dio_world* world, dio_entity entity, dio_field field,
                                  double* value);
DIO_API dio_status dio_read_string(const dio_world* world, dio_entity entity, dio_field field,
                                   const char** value);
DIO_API dio_status dio_read_entity(const dio_world* world, dio_entity entity, dio_field field,
                                   DIO_MAYBE_NONE dio_entity* value);
DIO_API const dio_value* dio_peek_field(const dio_world* world, dio_entity entity, dio_field field);
DIO_API bool dio_owns_field(const dio_world* world, dio_entity entity, dio_field field);
DIO_API dio_status dio_write_bool(dio_world* world, dio_entity entity, dio_field field, bool value);
DIO_API dio_status dio_write_int(dio_world* world, dio_entity entity, dio_field field,
                                 int64_t value);
DIO_API dio_status dio_write_float(dio_world* world, dio_entity entity, dio_field field,
                                   double value);
DIO_API dio_status dio_write_string(dio_world* world, dio_entity entity, dio_field field,
                                    const char* value);
DIO_API dio_status dio_write_entity(dio_world* world, dio_entity entity, dio_field field,
                                    dio_entity value);
DIO_API dio_status dio_write_value(dio_world* world, dio_entity entity, dio_field field,
                                   DIO_NULLABLE const dio_value* value);
DIO_API dio_status dio_reset_field(dio_world* world, dio_entity entity, dio_field field);
#endif
#ifndef DIORAMA_C_GRID_H
#define DIORAMA_C_GRID_H
typedef int32_t dio_grid_action;
enum {
  DIO_GRID_UP = 0,
  DIO_GRID_DOWN = 1,
  DIO_GRID_LEFT = 2,
  DIO_GRID_RIGHT = 3,
  DIO_GRID_USE_KEY = 4,
  DIO_GRID_PICK_UP = 5,
  DIO_GRID_WAIT = 6
};
DIO_API const char* dio_grid_action_name(dio_grid_action action);
DIO_API dio_status dio_grid_parse_action(const char* word, dio_grid_action* action);
DIO_API dio_status dio_grid_step(dio_world* world, dio_entity agent, dio_grid_action action);
typedef int32_t dio_grid_outcome;
enum { DIO_GRID_PLAYING = 0, DIO_GRID_WON = 1, DIO_GRID_LOST = 2 };
DIO_API dio_grid_outcome dio_grid_outcome_of(const dio_world* world, dio_entity level);
DIO_API dio_status dio_grid_state_key(dio_world* world, dio_entity level, uint64_t* key);
DIO_API dio_entity dio_grid_level_of(const dio_world* world, dio_entity thing);
DIO_API dio_status dio_grid_things_at(const dio_world* world, dio_entity level, int64_t x,
                                      int64_t y, dio_entity* things, size_t capacity,
                                      size_t* total);
DIO_API dio_status dio_grid_is_solid(const dio_world* world, dio_entity level, int64_t x, int64_t y,
                                     bool* solid);
DIO_API dio_status dio_grid_is_crowded(const dio_world* world, dio_entity level, int64_t x,
                                       int64_t y, bool* crowded);
DIO_API dio_status dio_grid_place(dio_world* world, dio_entity thing, dio_entity level, int64_t x,
                                  int64_t y);
DIO_API dio_status dio_grid_lay_out(dio_world* world, dio_entity level);
DIO_API dio_status dio_grid_export_level(const dio_world* world, dio_entity level, char** source);
DIO_API dio_status dio_grid_sweep(dio_world* world, DIO_NULLABLE size_t* removed);
DIO_API dio_status dio_grid_draw_list(const dio_world* world, dio_entity level,
                                      dio_value** sprites);
DIO_API dio_status dio_grid_render_svg(const dio_world* world, dio_entity level, char** svg);
DIO_API dio_status dio_grid_render_text(const dio_world* world, dio_entity level, char** text);
typedef struct dio_grid_cell {
  int64_t x;
  int64_t y;
} dio_grid_cell;
typedef dio_status (*dio_grid_movement_fn)(const dio_world* world, dio_entity agent,
                                           const dio_grid_cell* from, const dio_grid_cell* heading,
                                           void* user, dio_grid_cell* path, size_t capacity,
                                           size_t* total);
typedef dio_status (*dio_grid_objective_fn)(const dio_world* world, dio_entity level,
                                            dio_entity agent, void* user, bool* holds);
typedef dio_status (*dio_grid_group_fn)(const dio_world* world, dio_entity thing, void* user,
                                        const char** group);
DIO_API dio_status dio_grid_add_movement(dio_world* world, const char* name, bool wraps,
                                         dio_grid_movement_fn rule, void* user);
DIO_API dio_status dio_grid_add_objective(dio_world* world, const char* name,
                                          dio_grid_objective_fn rule, void* user);
DIO_API dio_status dio_grid_add_group_rule(dio_world* world, dio_grid_group_fn rule, void* user);
DIO_API dio_status dio_grid_add_variant(dio_world* world, const char* appearance,
                                        const char* variant, const char* const* traits,
                                        size_t count);
#endif
#ifndef DIORAMA_C_JSON_H
#define DIORAMA_C_JSON_H
DIO_API dio_status dio_value_from_json(DIO_NULLABLE const dio_world* world, const char* json,
                                       dio_value** value);
DIO_API dio_status dio_value_to_json(DIO_NULLABLE const dio_world* world,
                                     DIO_NULLABLE const dio_value* value, char** json);
DIO_API dio_status dio_get_json(const dio_world* world, dio_entity entity, const char* trait,
                                const char* path, char** json);
DIO_API dio_status dio_set_json(dio_world* world, dio_entity entity, const char* trait,
                                const char* path, const char* json);
DIO_API dio_status dio_attach_json(dio_world* world, dio_entity entity, const char* trait,
                                   const char* json);
DIO_API dio_status dio_set_attribute_json(dio_world* world, dio_entity entity, const char* name,
                                          const char* json);
DIO_API dio_status dio_set_variable_json(dio_world* world, const char* name, const char* json);
DIO_API dio_status dio_entity_to_json(const dio_world* world, dio_entity entity, char** json);
DIO_API dio_status dio_entity_from_json(dio_world* world, const char* json, dio_entity* entity);
DIO_API dio_status dio_update_from_json(dio_world* world, dio_entity entity, const char* json);
#endif
#ifndef DIORAMA_C_MAP_H
#define DIORAMA_C_MAP_H
DIO_API dio_status dio_standard_directions(const char** directions, size_t capacity, size_t* total);
DIO_API dio_status dio_direction_word(const char* direction, char** word);
DIO_API const char* dio_opposite_direction(const char* direction);
DIO_API dio_entity dio_room_of(const dio_world* world, dio_entity entity);
typedef struct dio_connect_def {
  size_t size;
  DIO_MAYBE_NONE dio_entity door;
  const char* back;
  bool one_way;
} dio_connect_def;
DIO_API dio_status dio_connect_def_init(dio_connect_def* def, size_t size);
DIO_API dio_status dio_connect(dio_world* world, dio_entity from, const char* direction,
                               dio_entity to, DIO_NULLABLE const dio_connect_def* def);
DIO_API dio_status dio_disconnect(dio_world* world, dio_entity room, const char* direction);
DIO_API dio_status dio_block_exit(dio_world* world, dio_entity room, const char* direction,
                                  const char* message);
DIO_API dio_status dio_unblock_exit(dio_world* world, dio_entity room, const char* direction);
typedef struct dio_way {
  DIO_MAYBE_NONE dio_entity to;
  DIO_MAYBE_NONE dio_entity door;
  const char* proto;
  const char* message;
  bool blocked;
} dio_way;
DIO_API dio_status dio_way_from(const dio_world* world, dio_entity room, const char* direction,
                                dio_way* way);
DIO_API dio_status dio_door_rooms(const dio_world* world, dio_entity door, dio_entity* rooms,
                                  size_t capacity, size_t* total);
DIO_API bool dio_is_in_region(const dio_world* world, dio_entity entity, dio_entity region);
DIO_API dio_status dio_region_rooms(const dio_world* world, dio_entity region, dio_entity* rooms,
                                    size_t capacity, size_t* total);
typedef int32_t dio_doors;
enum {
  DIO_DOORS_ANY = 0,
  DIO_DOORS_OPEN = 1,
  DIO_DOORS_UNLOCKED = 2,
  DIO_DOORS_WITH_KEYS = 3
};
typedef struct dio_route_def {
  size_t size;
  DIO_MAYBE_NONE dio_entity actor;
  dio_doors doors;
  bool avoid_blocked;
} dio_route_def;
DIO_API dio_status dio_route_def_init(dio_route_def* def, size_t size);
DIO_API dio_status dio_route(const dio_world* world, dio_entity from, dio_entity to,
                             DIO_NULLABLE const dio_route_def* def, dio_entity* rooms,
                             size_t capacity, size_t* total);
#endif
#ifndef DIORAMA_C_MUD_H
#define DIORAMA_C_MUD_H
DIO_API dio_status dio_mud_attribute(const dio_world* world, dio_entity entity, const char* name,
                                     double* value);
DIO_API dio_status dio_mud_set_base(dio_world* world, dio_entity entity, const char* name,
                                    double base);
DIO_API dio_status dio_mud_resource(const dio_world* world, dio_entity entity, const char* name,
                                    int64_t* amount);
DIO_API dio_status dio_mud_max_resource(const dio_world* world, dio_entity entity, const char* name,
                                        int64_t* amount);
DIO_API dio_status dio_mud_set_resource(dio_world* world, dio_entity entity, const char* name,
                                        int64_t amount, DIO_NULLABLE int64_t* written);
DIO_API dio_status dio_mud_spend(dio_world* world, dio_entity entity, const char* name,
                                 int64_t amount, bool* spent);
enum { DIO_MUD_INDEFINITE = -1 };
DIO_API dio_status dio_mud_apply_affect(dio_world* world, dio_entity target, const char* affect,
                                        dio_entity source, double magnitude, int64_t duration,
                                        DIO_NULLABLE bool* applied);
DIO_API dio_status dio_mud_remove_affect(dio_world* world, dio_entity target, const char* affect,
                                         dio_entity source, DIO_NULLABLE size_t* removed);
DIO_API dio_status dio_mud_has_affect(const dio_world* world, dio_entity target, const char* affect,
                                      bool* has);
DIO_API dio_status dio_mud_is_prevented(const dio_world* world, dio_entity target, const char* tag,
                                        bool* prevented);
DIO_API dio_status dio_mud_slots(const dio_world* world, const char** names, size_t capacity,
                                 size_t* total);
DIO_API dio_entity dio_mud_equipped(const dio_world* world, dio_entity wearer, const char* slot);
DIO_API dio_status dio_mud_roll_damage(dio_world* world, dio_entity weapon, int64_t* sum);
DIO_API int64_t dio_mud_stack_count(const dio_world* world, dio_entity item);
DIO_API dio_status dio_mud_split_stack(dio_world* world, dio_entity stack, int64_t count,
                                       dio_entity* piece);
DIO_API dio_status dio_mud_roll_quality(dio_world* world, dio_entity item);
DIO_API dio_status dio_mud_deliver(dio_world* world, dio_entity item, dio_entity receiver,
                                   DIO_NULLABLE dio_entity* held);
DIO_API dio_status dio_mud_start_cooldown(dio_world* world, dio_entity entity, const char* ability,
                                          int64_t duration);
DIO_API int64_t dio_mud_cooldown_left(const dio_world* world, dio_entity entity,
                                      const char* ability);
DIO_API dio_status dio_mud_start_fight(dio_world* world, dio_entity attacker, dio_entity target);
DIO_API dio_status dio_mud_stop_fight(dio_world* world, dio_entity fighter);
DIO_API dio_entity dio_mud_target_of(const dio_world* world, dio_entity fighter);
DIO_API const char* dio_mud_position_of(const dio_world* world, dio_entity entity);
DIO_API int64_t dio_mud_threat(const dio_world* world, dio_entity victim, dio_entity attacker);
DIO_API dio_status dio_mud_damage(dio_world* world, dio_entity victim, const char* resource,
                                  int64_t amount, dio_entity attacker, DIO_NULLABLE bool* killed);
DIO_API dio_status dio_mud_kill(dio_world* world, dio_entity victim, dio_entity killer,
                                DIO_NULLABLE DIO_MAYBE_NONE dio_entity* corpse);
DIO_API dio_status dio_mud_remove_room(dio_world* world, dio_entity room);
typedef int32_t dio_mud_event_kind;
enum {
  DIO_MUD_AFFECT_TICK = 0,
  DIO_MUD_AFFECT_EXPIRY = 1,
  DIO_MUD_DEATH = 2,
  DIO_MUD_LOOT = 3
};
typedef struct dio_mud_event {
  dio_mud_event_kind kind;
  dio_entity subject;
  DIO_MAYBE_NONE dio_entity other;
  const char* name;
  int64_t strength;
} dio_mud_event;
typedef dio_status (*dio_mud_listener_fn)(dio_world* world, const dio_mud_event* event, void* user);
DIO_API dio_status dio_mud_set_listener(dio_world* world, DIO_NULLABLE dio_mud_listener_fn listener,
                                        void* user);
#endif
#ifndef DIORAMA_C_PROTOTYPES_H
#define DIORAMA_C_PROTOTYPES_H
DIO_API dio_entity dio_instance_of(const dio_world* world, const char* proto);
DIO_API dio_status dio_overrides(const dio_world* world, dio_entity entity, dio_field* fields,
                                 size_t capacity, size_t* total);
DIO_API dio_status dio_refresh(dio_world* world, dio_entity entity, DIO_NULLABLE size_t* changed);
DIO_API dio_trait dio_provider(const dio_world* world, dio_entity entity, const char* protocol);
DIO_API dio_status dio_pack_from_json(const char* pack_json, DIO_NULLABLE const dio_limits* limits,
                                      dio_pack** pack);
DIO_API int32_t dio_pack_format(void);
typedef struct dio_reloader dio_reloader;
DIO_API dio_status dio_reloader_new(const dio_world* world, dio_reloader** reloader);
DIO_API dio_status dio_reloader_free(DIO_NULLABLE dio_reloader* reloader);
DIO_API dio_status dio_reloader_publish(dio_reloader* reloader, const dio_pack* const* packs,
                                        size_t count);
DIO_API dio_status dio_reloader_update(dio_world* world, const dio_reloader* reloader,
                                       DIO_NULLABLE bool* changed);
#endif
#ifndef DIORAMA_C_QUERIES_H
#define DIORAMA_C_QUERIES_H
typedef struct dio_query_def {
  size_t size;
  const char* const* with;
  size_t with_count;
  const char* const* without;
  size_t without_count;
  const char* const* tags;
  size_t tag_count;
  const char* type;
  const char* const* providing;
  size_t providing_count;
} dio_query_def;
DIO_API dio_status dio_query_def_init(dio_query_def* def, size_t size);
DIO_API dio_status dio_query(const dio_world* world, const dio_query_def* def, dio_entity* entities,
                             size_t capacity, size_t* total);
DIO_API dio_status dio_lookup(const dio_world* world, const char* trait, const char* values_json,
                              dio_entity parent, dio_entity* entities, size_t capacity,
                              size_t* total);
DIO_API dio_status dio_referrers(const dio_world* world, dio_entity target, dio_field field,
                                 dio_entity* entities, size_t capacity, size_t* total);
typedef struct dio_reference {
  DIO_MAYBE_NONE dio_entity holder;
  dio_field field;
  const char* variable;
} dio_reference;
DIO_API dio_status dio_references_to(const dio_world* world, dio_entity target,
                                     dio_reference* references, size_t capacity, size_t* total);
#endif
#ifndef DIORAMA_C_RULES_H
#define DIORAMA_C_RULES_H
typedef dio_status (*dio_when_fn)(const dio_world* world, const dio_action* action, void* user,
                                  bool* applies);
typedef dio_status (*dio_check_fn)(const dio_world* world, const dio_action* action, void* user,
                                   dio_verdict* verdict);
typedef dio_status (*dio_effect_fn)(dio_world* world, const dio_action* action, void* user);
DIO_API dio_status dio_refuse(const dio_world* world, const char* reason, dio_entity subject,
                              dio_entity other, dio_verdict* verdict);
typedef int32_t dio_need;
enum {
  DIO_NEED_NONE = 0,
  DIO_NEED_SEEN = 1,
  DIO_NEED_REACHED = 2,
  DIO_NEED_HELD = 3,
  DIO_NEED_ANYWHERE = 4
};
typedef int32_t dio_timing;
enum { DIO_TIMING_IF_ALLOWED = 0, DIO_TIMING_ALWAYS = 1, DIO_TIMING_NEVER = 2 };
typedef struct dio_verb_def {
  size_t size;
  const char* rulebook;
  dio_need thing;
  dio_need other;
  const char* const* words;
  size_t word_count;
  dio_check_fn check;
  dio_effect_fn effect;
  void* user;
  bool topic;
  dio_timing time;
} dio_verb_def;
DIO_API dio_status dio_verb_def_init(dio_verb_def* def, size_t size);
DIO_API dio_status dio_add_verb(dio_world* world, const char* verb, const dio_verb_def* def);
typedef int32_t dio_stage;
enum {
  DIO_STAGE_BEFORE = 0,
  DIO_STAGE_INSTEAD = 1,
  DIO_STAGE_AFTER = 2,
  DIO_STAGE_EACH_TURN = 3,
  DIO_STAGE_AT_START = 4
};
typedef int32_t dio_role;
enum {
  DIO_ROLE_THING = 0,
  DIO_ROLE_OTHER = 1,
  DIO_ROLE_ACTOR = 2,
  DIO_ROLE_ROOM = 3
};
typedef struct dio_rule_def {
  size_t size;
  const char* rulebook;
  const char* verb;
  dio_role role;
  DIO_MAYBE_NONE dio_entity entity;
  const char* trait;
  dio_when_fn when;
  dio_check_fn check;
  dio_effect_fn effect;
  void* user;
  const char* name;
  bool at_sight;
} dio_rule_def;
DIO_API dio_status dio_rule_def_init(dio_rule_def* def, size_t size);
DIO_API dio_status dio_add_rule(dio_world* world, dio_stage stage, const dio_rule_def* def);
typedef int32_t dio_scope_effect;
enum {
  DIO_SCOPE_SEEN = 0,
  DIO_SCOPE_REACHED = 1,
  DIO_SCOPE_HIDDEN = 2
};
typedef struct dio_scope_change {
  dio_entity thing;
  dio_scope_effect effect;
} dio_scope_change;
typedef dio_status (*dio_scope_fn)(const dio_world* world, dio_entity actor, void* user,
                                   dio_scope_change* changes, size_t capacity, size_t* total);
DIO_API dio_status dio_add_scope_rule(dio_world* world, DIO_NULLABLE const char* rulebook,
                                      dio_scope_fn rule, void* user);
typedef dio_status (*dio_weight_fn)(const dio_world* world, dio_entity thing, void* user,
                                    DIO_IN_OUT double* weight);
DIO_API dio_status dio_add_weight_rule(dio_world* world, DIO_NULLABLE const char* rulebook,
                                       dio_weight_fn rule, void* user);
typedef dio_status (*dio_key_fn)(const dio_world* world, dio_entity key, dio_entity lock,
                                 void* user, bool* fits);
DIO_API dio_status dio_add_key_rule(dio_world* world, DIO_NULLABLE const char* rulebook,
                                    dio_key_fn rule, void* user);
DIO_API dio_status dio_remove_rules(dio_world* world, DIO_NULLABLE const char* rulebook);
DIO_API dio_status dio_rulebooks(const dio_world* world, dio_value** names);
DIO_API dio_status dio_define_rules(dio_world* world, const char* json);
DIO_API dio_status dio_describe_rules(const dio_world* world, dio_value** description);
#endif
#ifndef DIORAMA_C_SCORE_H
#define DIORAMA_C_SCORE_H
DIO_API dio_status dio_award(dio_world* world, const char* id, int64_t points,
                             DIO_NULLABLE const char* description, DIO_NULLABLE bool* changed);
DIO_API dio_status dio_revoke_award(dio_world* world, const char* id, DIO_NULLABLE bool* changed);
DIO_API bool dio_is_awarded(const dio_world* world, const char* id);
DIO_API const dio_value* dio_ledger(const dio_world* world);
DIO_API int64_t dio_score(const dio_world* world);
DIO_API int64_t dio_max_score(const dio_world* world);
DIO_API dio_status dio_set_max_score(dio_world* world, int64_t points);
DIO_API dio_status dio_begin_scene(dio_world* world, dio_entity scene, DIO_NULLABLE bool* changed);
DIO_API dio_status dio_end_scene(dio_world* world, dio_entity scene, DIO_NULLABLE bool* changed);
DIO_API bool dio_is_happening(const dio_world* world, dio_entity scene);
#endif
#ifndef DIORAMA_C_STATE_H
#define DIORAMA_C_STATE_H
DIO_API const dio_value* dio_attribute(const dio_world* world, dio_entity entity, const char* name);
DIO_API const dio_value* dio_attributes(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_set_attribute_bool(dio_world* world, dio_entity entity, const char* name,
                                          bool value);
DIO_API dio_status dio_set_attribute_int(dio_world* world, dio_entity entity, const char* name,
                                         int64_t value);
DIO_API dio_status dio_set_attribute_float(dio_world* world, dio_entity entity, const char* name,
                                           double value);
DIO_API dio_status dio_set_attribute_string(dio_world* world, dio_entity entity, const char* name,
                                            const char* value);
DIO_API dio_status dio_set_attribute_entity(dio_world* world, dio_entity entity, const char* name,
                                            dio_entity value);
DIO_API dio_status dio_set_attribute_value(dio_world* world, dio_entity entity, const char* name,
                                           DIO_NULLABLE const dio_value* value);
DIO_API bool dio_has_tag(const dio_world* world, dio_entity entity, const char* tag);
DIO_API dio_status dio_tags(const dio_world* world, dio_entity entity, const char** tags,
                            size_t capacity, size_t* total);
DIO_API dio_status dio_tag(dio_world* world, dio_entity entity, const char* tag);
DIO_API dio_status dio_untag(dio_world* world, dio_entity entity, const char* tag);
DIO_API dio_status dio_relate(dio_world* world, dio_entity from, const char* relation,
                              dio_entity to);
DIO_API dio_status dio_unrelate(dio_world* world, dio_entity from, const char* relation,
                                dio_entity to);
DIO_API dio_status dio_related(const dio_world* world, dio_entity from, const char* relation,
                               dio_entity* entities, size_t capacity, size_t* total);
DIO_API dio_status dio_relating(const dio_world* world, const char* relation, dio_entity to,
                                dio_entity* entities, size_t capacity, size_t* total);
DIO_API const dio_value* dio_variable(const dio_world* world, const char* name);
DIO_API dio_status dio_variables(const dio_world* world, const char** names, size_t capacity,
                                 size_t* total);
DIO_API dio_status dio_set_variable_bool(dio_world* world, const char* name, bool value);
DIO_API dio_status dio_set_variable_int(dio_world* world, const char* name, int64_t value);
DIO_API dio_status dio_set_variable_float(dio_world* world, const char* name, double value);
DIO_API dio_status dio_set_variable_string(dio_world* world, const char* name, const char* value);
DIO_API dio_status dio_set_variable_entity(dio_world* world, const char* name, dio_entity value);
DIO_API dio_status dio_set_variable_value(dio_world* world, const char* name,
                                          DIO_NULLABLE const dio_value* value);
DIO_API dio_status dio_set_lasting(dio_world* world, const char* name, bool lasting);
DIO_API dio_status dio_lasting_variables(const dio_world* world, const char** names,
                                         size_t capacity, size_t* total);
DIO_API dio_entity dio_player(const dio_world* world);
DIO_API dio_status dio_set_player(dio_world* world, dio_entity entity);
DIO_API dio_status dio_seed_random(dio_world* world, uint64_t seed);
DIO_API dio_status dio_random(dio_world* world, int64_t low, int64_t high, int64_t* number);
DIO_API uint64_t dio_random_state(const dio_world* world);
#endif
#ifndef DIORAMA_C_STORE_H
#define DIORAMA_C_STORE_H
typedef struct dio_store dio_store;
DIO_API bool dio_store_available(void);
DIO_API int32_t dio_store_format(void);
DIO_API dio_status dio_store_create(const dio_world* world, const char* file, dio_store** store);
DIO_API dio_status dio_store_open(const dio_world_def* def, dio_world** world, dio_store** store);
DIO_API dio_status dio_store_read(const dio_world_def* def, dio_world** world);
DIO_API dio_status dio_store_free(DIO_NULLABLE dio_store* store);
DIO_API dio_status dio_store_discard(dio_store* store);
DIO_API dio_status dio_store_flush(const dio_world* world, dio_store* store,
                                   DIO_NULLABLE size_t* rows);
DIO_API dio_status dio_store_tick(const dio_world* world, dio_store* store,
                                  DIO_NULLABLE bool* flushed);
DIO_API dio_status dio_store_dirty(const dio_world* world, const dio_store* store, size_t* count);
DIO_API dio_status dio_store_set_policy(dio_store* store, size_t dirty, size_t ticks);
#endif
#ifndef DIORAMA_C_SYSTEMS_H
#define DIORAMA_C_SYSTEMS_H
typedef dio_status (*dio_entity_fn)(dio_world* world, DIO_MAYBE_NONE dio_entity entity, void* user);
typedef dio_status (*dio_timer_fn)(dio_world* world, DIO_MAYBE_NONE dio_entity owner,
                                   const dio_value* data, void* user);
typedef struct dio_system_def {
  size_t size;
  const char* const* with;
  size_t with_count;
  const char* const* without;
  size_t without_count;
  int32_t priority;
} dio_system_def;
DIO_API dio_status dio_system_def_init(dio_system_def* def, size_t size);
DIO_API dio_status dio_pack_add_system(dio_pack* pack, const char* name, const dio_system_def* def,
                                       dio_entity_fn run, void* user);
DIO_API dio_status dio_pack_add_timer_handler(dio_pack* pack, const char* name, dio_timer_fn run,
                                              void* user);
DIO_API dio_status dio_set_timer_handler(dio_world* world, const char* name,
                                         DIO_NULLABLE dio_timer_fn run, void* user);
DIO_API dio_status dio_tick(dio_world* world, DIO_NULLABLE dio_value** failures);
DIO_API int64_t dio_ticks(const dio_world* world);
DIO_API dio_status dio_systems(const dio_world* world, const char** names, size_t capacity,
                               size_t* total);
DIO_API dio_status dio_enable_system(dio_world* world, const char* system, bool enabled);
DIO_API bool dio_is_system_enabled(const dio_world* world, const char* system);
typedef struct dio_timer_def {
  size_t size;
  int64_t after;
  int64_t every;
  const char* handler;
  const dio_value* data;
} dio_timer_def;
DIO_API dio_status dio_timer_def_init(dio_timer_def* def, size_t size);
DIO_API dio_status dio_set_timer(dio_world* world, dio_entity owner, const char* name,
                                 const dio_timer_def* def);
DIO_API dio_status dio_cancel_timer(dio_world* world, dio_entity owner, const char* name,
                                    DIO_NULLABLE bool* cancelled);
DIO_API dio_status dio_timers(const dio_world* world, dio_entity owner, dio_value** timers);
#endif
#ifndef DIORAMA_C_TESTING_H
#define DIORAMA_C_TESTING_H
DIO_API dio_entity dio_test_get(const dio_world* world, const char* reference);
DIO_API dio_status dio_test_expect(const dio_world* world, const char* reference,
                                   dio_entity* entity);
DIO_API dio_status dio_test_move(dio_world* world, const char* thing,
                                 DIO_NULLABLE const char* place);
DIO_API dio_status dio_test_expect_location(const dio_world* world, const char* thing,
                                            DIO_NULLABLE const char* place);
typedef int32_t dio_test_order;
enum { DIO_TEST_IN_ORDER = 0, DIO_TEST_ANY_ORDER = 1 };
DIO_API dio_status dio_test_expect_contents(const dio_world* world, const char* holder,
                                            const char* const* things, size_t count,
                                            dio_test_order order);
DIO_API dio_status dio_test_pick(const dio_world* world, const char* name, const char* holder,
                                 dio_entity* entity);
DIO_API dio_status dio_test_expect_field(const dio_world* world, const char* reference,
                                         const char* trait, const char* path, const char* json);
typedef int32_t dio_test_perceived;
enum {
  DIO_TEST_UNSEEN = 0,
  DIO_TEST_SEEN = 1,
  DIO_TEST_OUT_OF_REACH = 2,
  DIO_TEST_REACHED = 3
};
DIO_API dio_status dio_test_expect_perceived(const dio_world* world, const char* actor,
                                             const char* thing, dio_test_perceived how);
DIO_API dio_status dio_test_expect_done(dio_world* world, const char* action);
DIO_API dio_status dio_test_expect_refusal(const dio_world* world, const char* action,
                                           const char* reason);
DIO_API dio_status dio_test_build(const char* outline, dio_world** world);
#endif
#ifndef DIORAMA_C_TOOLS_H
#define DIORAMA_C_TOOLS_H
DIO_API dio_status dio_map_layout(const dio_world* world, dio_value** layout);
DIO_API dio_status dio_map_json(const dio_world* world, char** json);
DIO_API dio_status dio_map_svg(const dio_world* world, char** svg);
DIO_API dio_status dio_import_trizbort(const void* bytes, size_t size,
                                       DIO_NULLABLE const dio_limits* limits, char** source,
                                       DIO_NULLABLE dio_value** report);
DIO_API dio_status dio_compare_stories(const dio_world* before, const dio_world* after,
                                       dio_value** differences);
DIO_API dio_status dio_starter_story(DIO_NULLABLE const char* title, char** source);
DIO_API dio_status dio_write_starter_story(const char* file, DIO_NULLABLE const char* title);
DIO_API dio_status dio_source_schema(DIO_NULLABLE const dio_world* world, char** json);
#endif
#ifndef DIORAMA_C_TURNS_H
#define DIORAMA_C_TURNS_H
DIO_API dio_status dio_begin_story(dio_world* world, DIO_NULLABLE const char* luck,
                                   dio_value** turn);
DIO_API dio_status dio_play_turn(dio_world* world, DIO_NULLABLE const dio_action* action,
                                 DIO_NULLABLE const char* luck, dio_value** turn);
DIO_API dio_status dio_say(const dio_world* world, const char* text,
                           DIO_NULLABLE const dio_entity* entities, size_t count);
DIO_API dio_status dio_end_story(dio_world* world, bool won, DIO_NULLABLE const char* name);
#endif
#ifndef DIORAMA_C_UNDO_H
#define DIORAMA_C_UNDO_H
DIO_API dio_status dio_begin(dio_world* world);
DIO_API dio_status dio_commit(dio_world* world);
DIO_API dio_status dio_rollback(dio_world* world);
DIO_API size_t dio_transaction_depth(const dio_world* world);
DIO_API dio_status dio_transact(dio_world* world, dio_change_fn body, void* user);
DIO_API dio_status dio_checkpoint(dio_world* world);
DIO_API dio_status dio_checkpoint_labeled(dio_world* world, const char* label);
DIO_API dio_status dio_undo(dio_world* world);
DIO_API dio_status dio_redo(dio_world* world);
DIO_API size_t dio_undo_depth(const dio_world* world);
DIO_API size_t dio_redo_depth(const dio_world* world);
DIO_API const char* dio_undo_label(const dio_world* world, size_t index);
DIO_API const char* dio_redo_label(const dio_world* world, size_t index);
DIO_API dio_status dio_limit_history(dio_world* world, size_t turns, size_t bytes);
DIO_API dio_status dio_clear_history(dio_world* world);
DIO_API dio_status dio_fork(const dio_world* world, dio_world** fork);
DIO_API dio_status dio_baseline(const dio_world* world, dio_world** baseline);
DIO_API uint64_t dio_hash(const dio_world* world);
DIO_API dio_status dio_verify(const dio_world* world);
#endif
#ifndef DIORAMA_C_VALUES_H
#define DIORAMA_C_VALUES_H
typedef int32_t dio_kind;
enum {
  DIO_KIND_NULL = 0,
  DIO_KIND_BOOL = 1,
  DIO_KIND_INT = 2,
  DIO_KIND_FLOAT = 3,
  DIO_KIND_ENTITY = 4,
  DIO_KIND_STRING = 5,
  DIO_KIND_LIST = 6,
  DIO_KIND_MAP = 7
};
DIO_API dio_kind dio_value_kind(DIO_NULLABLE const dio_value* value);
DIO_API bool dio_value_bool(DIO_NULLABLE const dio_value* value);
DIO_API int64_t dio_value_int(DIO_NULLABLE const dio_value* value);
DIO_API double dio_value_float(DIO_NULLABLE const dio_value* value);
DIO_API dio_entity dio_value_entity(DIO_NULLABLE const dio_value* value);
DIO_API const char* dio_value_string(DIO_NULLABLE const dio_value* value);
DIO_API size_t dio_value_string_size(DIO_NULLABLE const dio_value* value);
DIO_API size_t dio_value_count(DIO_NULLABLE const dio_value* value);
DIO_API const dio_value* dio_value_at(DIO_NULLABLE const dio_value* value, size_t index);
DIO_API const char* dio_value_key_at(DIO_NULLABLE const dio_value* value, size_t index);
DIO_API size_t dio_value_key_size_at(DIO_NULLABLE const dio_value* value, size_t index);
DIO_API const dio_value* dio_value_member(DIO_NULLABLE const dio_value* value, const char* key);
DIO_API bool dio_value_equal(DIO_NULLABLE const dio_value* value,
                             DIO_NULLABLE const dio_value* other);
DIO_API dio_status dio_value_copy(DIO_NULLABLE const dio_value* value, dio_value** copy);
DIO_API void dio_value_free(DIO_NULLABLE dio_value* value);
#endif
#ifndef DIORAMA_C_ZONES_H
#define DIORAMA_C_ZONES_H
typedef struct dio_zone dio_zone;
DIO_API dio_status dio_zone_new(const char* name, int64_t run, dio_zone** zone);
DIO_API dio_status dio_zone_free(DIO_NULLABLE dio_zone* zone);
DIO_API dio_status dio_zone_send(dio_world* world, dio_zone* zone, dio_entity entity,
                                 const char* to, DIO_NULLABLE const char* room, char** parcel,
                                 DIO_NULLABLE size_t* size);
DIO_API dio_status dio_zone_receive(dio_world* world, const dio_zone* zone, const void* parcel,
                                    size_t size, dio_entity parent,
                                    DIO_MAYBE_NONE dio_entity* entity);
DIO_API dio_status dio_zone_refuse(dio_world* world, const dio_zone* zone, const void* parcel,
                                   size_t size, bool* refused);
DIO_API dio_status dio_zone_put_back(dio_world* world, const dio_zone* zone, const void* parcel,
                                     size_t size, DIO_MAYBE_NONE dio_entity* entity);
DIO_API dio_status dio_parcel_label(const void* parcel, size_t size,
                                    DIO_NULLABLE const dio_limits* limits, dio_value** label);
DIO_API int32_t dio_parcel_format(void);
DIO_API dio_status dio_pack_set_transfer(dio_pack* pack, DIO_NULLABLE dio_entity_fn depart,
                                         DIO_NULLABLE dio_entity_fn arrive, void* user);
typedef struct dio_inbox dio_inbox;
DIO_API dio_status dio_inbox_new(dio_inbox** inbox);
DIO_API void dio_inbox_free(DIO_NULLABLE dio_inbox* inbox);
DIO_API dio_status dio_inbox_post(dio_inbox* inbox, const void* parcel, size_t size);
DIO_API dio_status dio_inbox_take(dio_inbox* inbox, uint32_t wait_ms, DIO_MAYBE_NONE char** parcel,
                                  DIO_NULLABLE size_t* size);
DIO_API dio_status dio_inbox_close(dio_inbox* inbox);
DIO_API size_t dio_inbox_count(const dio_inbox* inbox);
#endif
#endif
