#include "check.h"

static const char source[] =
    "{\"diorama\": 1, \"entities\": [ // all of them\n"
    "  {\"name\": \"safe\", \"traits\": {\"lockable\": {\"keys\": [\"kye\"]}}},\n"
    "  {\"name\": \"key\"}\n"
    "]}";

static const dio_value* first(const dio_value* findings, const char* member) {
  return dio_value_member(dio_value_at(findings, 0), member);
}

static void check_text_of(const dio_document* document, dio_node node, const char* path,
                          const char* expected) {
  char* json = NULL;
  CHECK_OK(dio_document_get(document, node, path, &json));
  CHECK_TEXT(json, expected);
  dio_free(json);
}

static void edit(dio_document* document, dio_node safe) {
  dio_node key = 0;
  dio_node tag = 0;
  dio_node nodes[2] = {0};
  size_t total = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  dio_value* findings = NULL;
  CHECK_OK(dio_document_set(document, safe, "traits/lockable/keys/0", "\"key\""));
  CHECK_OK(dio_document_find(document, "key", &key));
  CHECK_OK(dio_document_rename(document, key, "iron key"));
  check_text_of(document, safe, "traits/lockable/keys", "[\"iron key\"]");
  CHECK_OK(dio_document_add(document, "{\"name\": \"tag\"}", key, 0, &tag));
  CHECK_STATUS(dio_document_move(document, key, tag, 0), DIO_CYCLE);
  CHECK_OK(dio_document_move(document, tag, safe, 0));
  CHECK_OK(dio_document_parent(document, tag, nodes));
  CHECK(nodes[0] == safe);
  CHECK_OK(dio_document_set_key(document, tag, "label"));
  CHECK(dio_document_node(document, the(dio_document_world(document), "label")) == tag);
  CHECK_OK(dio_document_erase(document, tag, "name"));
  CHECK_OK(dio_document_position(document, tag, &line, &column));
  CHECK(line == 3 && column == 5);
  CHECK_OK(dio_document_remove(document, key));
  CHECK(dio_document_entity(document, key) == 0);
  CHECK_OK(dio_document_children(document, 0, nodes, COUNT_OF(nodes), &total));
  CHECK(total == 1 && nodes[0] == safe);
  CHECK_OK(dio_check_world(dio_document_world(document), &findings));
  CHECK_TEXT(dio_value_string(first(findings, "code")), "no_key");
  dio_value_free(findings);
}

int main(void) {
  dio_world_def def;
  dio_document* document = NULL;
  dio_value* findings = NULL;
  char* bytes = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.source = source;
  CHECK_OK(dio_document_open(&def, &document));
  CHECK_OK(dio_document_findings(document, &findings));
  CHECK(dio_value_count(findings) == 1 && dio_value_int(first(findings, "line")) == 2);
  edit(document, (dio_node)dio_value_int(first(findings, "node")));
  dio_value_free(findings);

  CHECK_OK(dio_document_set(document, 0, "prototypes", "{\"a\": {}, \"b\": {\"extends\": \"a\"}}"));
  CHECK_STATUS(dio_document_rename_definition(document, "prototypes/a", "b"), DIO_CONFLICT);
  CHECK_OK(dio_document_rename_definition(document, "prototypes/a", "c"));
  check_text_of(document, 0, "prototypes/b/extends", "\"c\"");

  CHECK_OK(dio_document_declare_renames(document, true));
  CHECK_OK(dio_document_rename_definition(document, "prototypes/c", "d"));
  check_text_of(document, 0, "renamed/prototypes/c", "\"d\"");
  CHECK_OK(dio_document_add_keys(document));
  CHECK_OK(dio_document_save_memory(document, &bytes, NULL));
  CHECK(strstr(bytes, "{\"key\": \"safe\"") != NULL);
  dio_free(bytes);

  const size_t steps = dio_document_undo_depth(document);
  dio_node rooms[2] = {0, 0};
  CHECK_OK(dio_document_begin(document));
  for (size_t i = 0; i < 2; ++i) {
    CHECK_OK(dio_document_add(document, "{\"name\": \"Maze\", \"traits\": {\"room\": {}}}", 0, 0,
                              &rooms[i]));
  }
  CHECK_OK(dio_document_connect(document, rooms[0], "up", rooms[1], 0, false, NULL));
  CHECK_OK(dio_document_commit(document));
  CHECK(dio_document_undo_depth(document) == steps + 1);
  CHECK_OK(dio_document_reference(document, rooms[1], &bytes));
  CHECK(strcmp(bytes, "maze") == 0);
  dio_free(bytes);
  check_text_of(document, rooms[0], "traits/room/exits/up/to", "\"maze\"");
  CHECK_STATUS(dio_document_rollback(document), DIO_BAD_REQUEST);

  CHECK_OK(dio_document_replace(document, "{", 1));
  CHECK(dio_document_world(document) == NULL);
  while (dio_document_undo_depth(document) != 0) CHECK_OK(dio_document_undo(document));
  CHECK_OK(dio_document_save_memory(document, &bytes, NULL));
  CHECK_TEXT(bytes, source);
  dio_free(bytes);
  CHECK(dio_document_redo_depth(document) == 13);
  CHECK_OK(dio_document_redo(document));
  CHECK_OK(dio_document_save(document, "mended.world.json"));
  dio_document_free(document);

  def.source = NULL;
  def.file = "mended.world.json";
  CHECK_OK(dio_check(&def, &findings));
  CHECK(dio_value_kind(findings) == DIO_KIND_LIST && dio_value_count(findings) == 0);
  dio_value_free(findings);
  return EXIT_SUCCESS;
}
